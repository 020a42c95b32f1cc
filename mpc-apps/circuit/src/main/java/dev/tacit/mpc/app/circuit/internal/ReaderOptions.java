package dev.tacit.mpc.app.circuit.internal;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a circuit file is read. */
public final class ReaderOptions {
    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "The file's format, as info lists it. Default: recognized from its start.")
    private @Nullable String format;

    @Option(
            names = "--widths",
            paramLabel = "W,W,...",
            description = "Cut the input wires into in0, in1, ... of these widths, for files that do not say.")
    private @Nullable String widths;

    @Option(
            names = "--top",
            paramLabel = "MODULE",
            description = "The module of a Verilog file, or the model of a BLIF file.")
    private @Nullable String top;

    @Option(
            names = "--parameter",
            paramLabel = "NAME=VALUE",
            description = "Set a parameter of the Verilog module; repeat it.")
    private Map<String, String> parameters = new HashMap<>();

    @Option(names = "--yosys", paramLabel = "PROGRAM", description = "Yosys, if it is not on the PATH.")
    private @Nullable String yosys;

    @Option(
            names = {"-D", "--define"},
            paramLabel = "NAME[=VALUE]",
            mapFallbackValue = "1",
            description = "Define a macro for a C file; repeat it.")
    private Map<String, String> macros = new HashMap<>();

    @Option(
            names = "--unroll",
            paramLabel = "N",
            description = "The most rounds of a C loop that has no public bound. A run that needs more says so.")
    private @Nullable String unroll;

    @Option(names = "--cpp", paramLabel = "PROGRAM", description = "The C preprocessor, if it is not on the PATH.")
    private @Nullable String cpp;

    /** Returns whether none of these options is given. */
    public boolean isEmpty() {
        return settings().isEmpty();
    }

    /** Reads a file in any installed format. */
    public Circuit read(Path file) throws IOException {
        try (InputStream contents = InputFile.open(file)) {
            try {
                return Circuit.read(file, contents, settings());
            } catch (IOException e) {
                throw InputFile.explain(file, e);
            }
        }
    }

    private Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        Optional.ofNullable(format).ifPresent(value -> settings.put("format", value));
        Optional.ofNullable(widths).ifPresent(value -> settings.put("widths", value));
        Optional.ofNullable(top).ifPresent(value -> settings.put("top", value));
        Optional.ofNullable(yosys).ifPresent(value -> settings.put("yosys", value));
        Optional.ofNullable(unroll).ifPresent(value -> settings.put("unroll", value));
        Optional.ofNullable(cpp).ifPresent(value -> settings.put("cpp", value));
        macros.forEach((name, value) -> settings.put("define." + name.strip(), value));
        parameters.forEach((name, value) -> settings.put("parameter." + name.strip(), value));
        return settings;
    }
}
