package dev.tacit.mpc.launcher.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.kernel.Kernel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top command, with the options that every command takes. */
@Command(
        name = "java -jar mpc-cli.jar",
        description = "Tacit: compute on data that the parties cannot show each other.",
        footer = {
            "",
            "Example:",
            "  " + Main.JAR + "run --app sixpack",
            "",
            "Exit status: 0 done, 2 bad usage or input, 3 peer or network failure, 1 a fault of Tacit."
        },
        usageHelpWidth = 110,
        sortOptions = false,
        abbreviateSynopsis = true,
        scope = ScopeType.INHERIT)
final class GlobalOptions {
    private static final int LAST = 1000;

    private enum KernelChoice {
        AUTO,
        NATIVE,
        JAVA
    }

    @Option(names = "--json", scope = ScopeType.INHERIT, order = LAST + 2, description = "Print one JSON object.")
    boolean json;

    @Option(
            names = "--verbose",
            scope = ScopeType.INHERIT,
            order = LAST + 3,
            description = "Print a stack trace with an error.")
    boolean verbose;

    @Option(
            names = "--kernel",
            paramLabel = "auto|native|java",
            scope = ScopeType.INHERIT,
            order = LAST + 4,
            description = "Which kernel runs the hot loops. Default: native where it loads.")
    private KernelChoice kernel = KernelChoice.AUTO;

    @SuppressWarnings("unused") // Main reads it before parsing.
    @Option(
            names = "--plugin-dir",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            order = LAST + 5,
            description = "Also load plugins from the jars in this directory.")
    private List<Path> pluginDirectories = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            scope = ScopeType.INHERIT,
            order = LAST + 6,
            description = "How long to wait for a peer. Default: 60.")
    private long timeout = Options.defaults().timeout().toSeconds();

    @Option(
            names = "--insecure-plaintext",
            scope = ScopeType.INHERIT,
            order = LAST + 7,
            description = "Turn TLS off. Anyone on the path can then read the secrets.")
    private boolean plaintext;

    @Option(
            names = "--setting",
            paramLabel = "NAME=VALUE",
            scope = ScopeType.INHERIT,
            order = LAST + 8,
            description = "A choice that a plugin reads, such as ot=silent for a slow link. All parties give the same.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @SuppressWarnings("unused") // Picocli acts on it.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = LAST + 9,
            description = "Show this help.")
    private boolean help;

    Options options() {
        Options options = Options.defaults().withTimeout(Duration.ofSeconds(timeout));
        checkArgument(
                kernel != KernelChoice.NATIVE || !Kernel.fastest().equals(Kernel.java()),
                "the native kernel does not load here; use --kernel java");
        options = kernel == KernelChoice.JAVA ? options.withKernel(Kernel.java()) : options;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            options = options.withSetting(
                    setting.getKey().strip(), setting.getValue().strip());
        }
        return plaintext ? options.withInsecurePlaintext() : options;
    }
}
