package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.spi.Plugins;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Any workload of the {@code bench} command, by default those of the protocols that have no class here. Checking the results is timed too. */
public class WorkloadBenchmark extends OnEachKernel {
    /** Reports the workload's own units a second. */
    @State(Scope.Thread)
    @AuxCounters
    public static class Done {
        public long units;
    }

    @Param({"gmw13", "pfe-ec", "pfe-bfv", "pfe-djn", "dpf", "vole", "pir", "pir-batch", "contacts", "onionpir-lookup"})
    public String name;

    @Param({"true", "false"})
    public boolean tls;

    private dev.tacit.mpc.app.Benchmark.Trial trial;

    @Setup
    public void start() {
        Options options = Options.defaults().withKernel(chosenKernel());
        trial = Plugins.named(dev.tacit.mpc.app.Benchmark.class, name)
                .start(tls ? options : options.withInsecurePlaintext());
    }

    @TearDown
    public void stop() {
        trial.close();
    }

    @Benchmark
    public void run(Done done) {
        done.units += trial.run().units();
    }
}
