import org.jspecify.annotations.NullMarked;

/** Private file retrieval on the command line. */
@NullMarked
module dev.tacit.mpc.app.pir {
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.pir;

    opens dev.tacit.mpc.app.pir.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.app.pir.internal.PirApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.app.pir.internal.PirBenchmark.Batched,
            dev.tacit.mpc.app.pir.internal.PirBenchmark.Single;
    provides dev.tacit.mpc.app.Verb with
            dev.tacit.mpc.app.pir.internal.PirCommand;
}
