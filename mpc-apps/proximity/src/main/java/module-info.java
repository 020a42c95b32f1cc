import org.jspecify.annotations.NullMarked;

/** Private proximity testing, and the benchmarks of floats. */
@NullMarked
module dev.tacit.mpc.proximity {
    requires com.google.common;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.gmw;
    requires dev.tacit.mpc.yao;

    opens dev.tacit.mpc.proximity.internal to
            info.picocli;

    provides dev.tacit.mpc.app.App with
            dev.tacit.mpc.proximity.internal.ProximityApp;
    provides dev.tacit.mpc.app.Benchmark with
            dev.tacit.mpc.proximity.internal.FloatBenchmark.AddOne,
            dev.tacit.mpc.proximity.internal.FloatBenchmark.AddMany,
            dev.tacit.mpc.proximity.internal.FloatBenchmark.MultiplyOne,
            dev.tacit.mpc.proximity.internal.FloatBenchmark.MultiplyMany,
            dev.tacit.mpc.proximity.internal.FloatBenchmark.DivideOne,
            dev.tacit.mpc.proximity.internal.FloatBenchmark.DivideMany,
            dev.tacit.mpc.proximity.internal.FloatBenchmark.SqrtOne,
            dev.tacit.mpc.proximity.internal.FloatBenchmark.SqrtMany,
            dev.tacit.mpc.proximity.internal.ProximityBenchmark.HaversineOne,
            dev.tacit.mpc.proximity.internal.ProximityBenchmark.HaversineMany,
            dev.tacit.mpc.proximity.internal.ProximityBenchmark.EcefOne,
            dev.tacit.mpc.proximity.internal.ProximityBenchmark.EcefMany,
            dev.tacit.mpc.proximity.internal.ProximityBenchmark.UtmOne,
            dev.tacit.mpc.proximity.internal.ProximityBenchmark.UtmMany;
}
