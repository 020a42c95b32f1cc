package dev.tacit.mpc.launcher.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.internal.shared.Choices;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times a workload: warms it up, repeats it, and reports the median repetition. */
@Command(
        name = "bench",
        description = {
            "Time a whole protocol, with its setup, and verify its results.",
            "The parties are threads on loopback TCP. Connecting and base OTs are not timed."
        },
        footer = "%nExample:%n  " + Main.JAR + "bench gmw")
final class BenchCommand implements Task {
    // A compilation counts only once it has ended, and a large one takes over a second.
    private static final Duration WARM_UP_STEP = Duration.ofSeconds(3);
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(36);
    private static final long QUIET_COMPILER_MILLIS = 150;
    private static final Duration MEASUREMENT = Duration.ofSeconds(3);

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "The workload. Without it, they are listed.")
    private @Nullable String name;

    @Option(
            names = "--scale",
            paramLabel = "N",
            description = "Make the workload so many times as large, up to 16. Default: 1.")
    private int scale = 1;

    @Override
    public Report run(Launch launch) {
        List<Benchmark> all = PluginKind.BENCHMARK.installed();
        if (name == null) {
            return Report.of(
                    all.stream().collect(ImmutableMap.toImmutableMap(Benchmark::name, Benchmark::workload)),
                    all.stream()
                            .map(each -> String.format("%-18s %s", each.name(), each.workload()))
                            .toList());
        }
        Benchmark benchmark = Choices.named(all, Benchmark::name, "benchmark", name);
        checkArgument(scale >= 1 && scale <= 16, "--scale is from 1 to 16");
        checkArgument(scale == 1 || benchmark instanceof Benchmark.Scalable, "%s comes in one size only", name);
        List<Benchmark.Sample> samples;
        try (Benchmark.Trial trial = benchmark instanceof Benchmark.Scalable scalable
                ? scalable.start(launch.options(), scale)
                : benchmark.start(launch.options())) {
            warmUp(trial);
            samples = repeat(trial, MEASUREMENT);
        }
        samples.sort(Comparator.comparingDouble(BenchCommand::perSecond));
        Benchmark.Sample median = samples.get((samples.size() - 1) / 2);
        double bytes = (double) median.bytes() / median.units();
        String kernel = launch.options().kernel().name();
        return Report.of(
                ImmutableMap.of(
                        "name",
                        benchmark.name(),
                        "kernel",
                        kernel,
                        "unit",
                        benchmark.unit(),
                        "perSecond",
                        perSecond(median),
                        "bytesPerUnit",
                        bytes),
                List.of(
                        benchmark.name() + ": " + benchmark.workload() + (scale == 1 ? "" : ", times " + scale),
                        String.format(
                                Locale.ROOT,
                                (perSecond(median) < 100 ? "%.2f" : "%,.0f")
                                        + " per second and %,.2f bytes per %s (median of %d, %s kernel, %s)",
                                perSecond(median),
                                bytes,
                                benchmark.unit(),
                                samples.size(),
                                kernel,
                                launch.options().insecurePlaintext() ? "no TLS" : "TLS")));
    }

    /** Runs until the JIT compiler has all but stopped, since on a small machine it takes a core from the parties. */
    private static void warmUp(Benchmark.Trial trial) {
        long start = System.nanoTime();
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long compiledBefore;
        do {
            compiledBefore = compiler.getTotalCompilationTime();
            repeat(trial, WARM_UP_STEP);
        } while (compiler.getTotalCompilationTime() - compiledBefore > QUIET_COMPILER_MILLIS
                && System.nanoTime() - start < LONGEST_WARM_UP.toNanos());
    }

    private static List<Benchmark.Sample> repeat(Benchmark.Trial trial, Duration time) {
        List<Benchmark.Sample> samples = new ArrayList<>();
        for (long start = System.nanoTime(); samples.isEmpty() || System.nanoTime() - start < time.toNanos(); ) {
            samples.add(trial.run());
        }
        return samples;
    }

    private static double perSecond(Benchmark.Sample sample) {
        return sample.units() * 1e9 / sample.elapsed().toNanos();
    }
}
