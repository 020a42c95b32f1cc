package dev.tacit.mpc.launcher.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.CircuitFormat;
import dev.tacit.mpc.spi.Messaging;
import dev.tacit.mpc.spi.OtSource;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.TripleSource;
import dev.tacit.mpc.spi.WireEncryption;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import picocli.CommandLine.Command;

/** Lists what is installed. */
@Command(
        name = "info",
        description = "Show the version, the kernel and every plugin with its jar.",
        footer = "%nExample:%n  " + Main.JAR + "info --plugin-dir plugins")
final class InfoCommand implements Task {
    private final List<Map<String, String>> plugins = new ArrayList<>();

    @Override
    public Report run(Launch launch) {
        list("sharing", Plugins.all(Sharing.class), Sharing::name);
        list("ot", Plugins.all(OtSource.class), OtSource::name);
        list("triples", Plugins.all(TripleSource.class), TripleSource::name);
        list("encryption", Plugins.all(AdditiveEncryption.class), AdditiveEncryption::name);
        list("pfe", Plugins.all(WireEncryption.class), WireEncryption::name);
        list("messaging", Plugins.all(Messaging.class), Messaging::name);
        list("format", Plugins.all(CircuitFormat.class), CircuitFormat::name);
        list("app", Installed.apps(), App::name);
        list("command", Installed.verbs(), Installed::name);
        list("benchmark", Installed.benchmarks(), Benchmark::name);
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
        String kernel = launch.options().kernel().name();
        List<String> lines = new ArrayList<>(
                List.of("Tacit " + version + " on Java " + Runtime.version() + ", " + kernel + " kernel", ""));
        plugins.forEach(plugin ->
                lines.add(String.format("%-10s %-16s %s", plugin.values().toArray())));
        return Report.of(ImmutableMap.of("version", version, "kernel", kernel, "plugins", plugins), lines);
    }

    private <T> void list(String kind, List<T> found, Function<T, String> name) {
        for (T plugin : found) {
            String jar = new File(plugin.getClass()
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .getPath())
                    .getName();
            plugins.add(ImmutableMap.of("kind", kind, "name", name.apply(plugin), "jar", jar));
        }
    }
}
