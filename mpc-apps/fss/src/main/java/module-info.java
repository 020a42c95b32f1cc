import org.jspecify.annotations.NullMarked;

/** Multi-point function sharing on the command line, and the benchmarks of function secret sharing. */
@NullMarked
module dev.tacit.mpc.app.fss {
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.fss;

    opens dev.tacit.mpc.app.fss.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.app.fss.internal.MpfssApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.app.fss.internal.DpfBenchmark,
            dev.tacit.mpc.app.fss.internal.MpfssBenchmark,
            dev.tacit.mpc.app.fss.internal.VoleBenchmark;
}
