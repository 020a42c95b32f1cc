import org.jspecify.annotations.NullMarked;

/** The protocol workloads of the bench command. */
@NullMarked
module dev.tacit.mpc.bench {
    requires com.google.common;
    requires dev.tacit.mpc.all;
    requires dev.tacit.mpc.app;

    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.bench.internal.AesBenchmark.AmongThirteen,
            dev.tacit.mpc.bench.internal.AesBenchmark.InGmw,
            dev.tacit.mpc.bench.internal.AesBenchmark.InYao,
            dev.tacit.mpc.bench.internal.AesBenchmark.InYaoChained,
            dev.tacit.mpc.bench.internal.AesBenchmark.InYaoOnce,
            dev.tacit.mpc.bench.internal.ConnectBenchmark,
            dev.tacit.mpc.bench.internal.RoundBenchmark,
            dev.tacit.mpc.bench.internal.MultiplyBenchmark,
            dev.tacit.mpc.bench.internal.OtBenchmark.Iknp,
            dev.tacit.mpc.bench.internal.OtBenchmark.Silent,
            dev.tacit.mpc.bench.internal.OtBenchmark.SoftSpoken;
}
