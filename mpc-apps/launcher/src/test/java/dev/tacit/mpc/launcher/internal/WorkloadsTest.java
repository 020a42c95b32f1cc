package dev.tacit.mpc.launcher.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.testkit.Jvm;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs every workload of {@code bench} once, in a JVM with room for the largest. */
@Tag("long")
class WorkloadsTest {
    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void everyWorkloadVerifiesItsOwnResult() throws Exception {
        Jvm jvm = Jvm.run(List.of("-Xmx3g"), WorkloadsTest.class);
        assertThat(jvm.status()).as(jvm.output()).isZero();
        assertThat(PluginKind.BENCHMARK.installed())
                .allSatisfy(benchmark ->
                        assertThat(jvm.output()).containsPattern("(?m)^" + benchmark.name() + " sent [1-9]"));
    }

    public static void main(String[] arguments) {
        for (Benchmark benchmark : PluginKind.BENCHMARK.installed()) {
            try (Benchmark.Trial trial = benchmark.start(Options.defaults())) {
                System.out.println(benchmark.name() + " sent " + trial.run().bytes());
            }
        }
    }
}
