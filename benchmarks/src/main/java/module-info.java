import org.jspecify.annotations.NullMarked;

/** JMH benchmarks of the kernel and every protocol. */
@NullMarked
module dev.tacit.mpc.benchmarks {
    requires dev.tacit.mpc.all;
    requires dev.tacit.mpc.app;
    requires dev.tacit.mpc.testkit;
    requires jmh.core;

    uses dev.tacit.mpc.app.Benchmark;
}
