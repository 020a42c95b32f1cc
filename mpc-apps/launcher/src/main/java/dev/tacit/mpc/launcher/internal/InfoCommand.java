package dev.tacit.mpc.launcher.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import java.io.File;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        PluginKind.ALL.forEach(this::list);
        String version = Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
        String kernel = launch.options().kernel().name();
        List<String> lines = new ArrayList<>(
                List.of("Tacit " + version + " on Java " + Runtime.version() + ", " + kernel + " kernel", ""));
        plugins.forEach(plugin ->
                lines.add(String.format("%-10s %-16s %s", plugin.values().toArray())));
        return Report.of(ImmutableMap.of("version", version, "kernel", kernel, "plugins", plugins), lines);
    }

    private <T> void list(PluginKind<T> kind) {
        for (T plugin : kind.installed()) {
            URL source = plugin.getClass().getProtectionDomain().getCodeSource().getLocation();
            String jar = new File(URI.create(source.toString()).getPath()).getName();
            plugins.add(
                    ImmutableMap.of("kind", kind.label(), "name", kind.nameOf().apply(plugin), "jar", jar));
        }
    }
}
