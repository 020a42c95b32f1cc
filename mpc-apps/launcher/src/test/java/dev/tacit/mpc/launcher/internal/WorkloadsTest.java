package dev.tacit.mpc.launcher.internal;

import static com.google.common.base.Preconditions.checkState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.testkit.Jvm;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs every workload of {@code bench} in two sizes, in a JVM with room for the largest. */
@Tag("long")
class WorkloadsTest {
    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void everyWorkloadVerifiesItsOwnResultAndGrowsWithTheScale() throws Exception {
        Jvm jvm = Jvm.run(List.of("-Xmx3g"), WorkloadsTest.class);
        assertThat(jvm.status()).as(jvm.output()).isZero();
        assertThat(PluginKind.BENCHMARK.installed())
                .allSatisfy(benchmark ->
                        assertThat(jvm.output()).containsPattern("(?m)^" + benchmark.name() + " sent [1-9]"));
    }

    public static void main(String[] arguments) {
        for (Benchmark benchmark : PluginKind.BENCHMARK.installed()) {
            Benchmark.Sample small = once(benchmark.start(Options.defaults()));
            System.out.println(benchmark.name() + " sent " + small.bytes());
            if (benchmark instanceof Benchmark.Scalable scalable) {
                Benchmark.Sample large = once(scalable.start(Options.defaults(), 2));
                checkState(
                        large.units() > small.units() || large.bytes() > small.bytes(),
                        "%s did not grow: %s, then %s",
                        benchmark.name(),
                        small,
                        large);
            }
        }
    }

    private static Benchmark.Sample once(Benchmark.Trial trial) {
        try (trial) {
            return trial.run();
        }
    }
}
