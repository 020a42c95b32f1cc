package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a circuit file is read, and for how many parties. */
final class CircuitOptions {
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
            names = "--parties",
            paramLabel = "N",
            description = "2 to 32. Default: as the network or the circuit says, or else 2.")
    private @Nullable Integer parties;

    @Option(
            names = "--assign",
            paramLabel = "PORT=PARTY",
            split = ",",
            description =
                    "Who supplies an input or alone learns an output, counting from 0. Default: inputs alternate, and outputs go to all.")
    private List<String> assignments = new ArrayList<>();

    @Option(
            names = "--optimize",
            paramLabel = "GOAL",
            description =
                    "size or depth, for a Verilog file's arithmetic. Default: size under Yao and in exports, depth under GMW.")
    private @Nullable String goal;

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

    Circuit read(Path file) throws IOException {
        Map<String, String> settings = new HashMap<>();
        Optional.ofNullable(format).ifPresent(value -> settings.put("format", value));
        Optional.ofNullable(widths).ifPresent(value -> settings.put("widths", value));
        Optional.ofNullable(top).ifPresent(value -> settings.put("top", value));
        Optional.ofNullable(yosys).ifPresent(value -> settings.put("yosys", value));
        Optional.ofNullable(unroll).ifPresent(value -> settings.put("unroll", value));
        Optional.ofNullable(cpp).ifPresent(value -> settings.put("cpp", value));
        macros.forEach((name, value) -> settings.put("define." + name.strip(), value));
        parameters.forEach((name, value) -> settings.put("parameter." + name.strip(), value));
        try (InputStream contents = InputFile.open(file)) {
            try {
                return Circuit.read(file, contents, settings);
            } catch (IOException e) {
                throw InputFile.explain(file, e);
            }
        }
    }

    Circuit assign(Circuit circuit) {
        Circuit assigned = circuit;
        for (String pair : assignments) {
            int equals = pair.lastIndexOf('=');
            Integer party = Ints.tryParse(pair.substring(equals + 1).strip());
            if (equals <= 0 || party == null) {
                throw new IllegalArgumentException("--assign takes a port and a party's number, as in --assign a=0");
            }
            assigned = assigned.assign(pair.substring(0, equals).strip(), Party.of(party));
        }
        return assigned;
    }

    Optional<Program.Goal> goal() {
        checkArgument(goal == null || goal.matches("(?i)size|depth"), "--optimize is size or depth");
        return Optional.ofNullable(goal).map(Ascii::toUpperCase).map(Program.Goal::valueOf);
    }

    Program program(Circuit circuit, int count) {
        Program program = circuit.program(count);
        return goal().map(program::optimizedFor).orElse(program);
    }

    int parties(Circuit circuit, Launch launch) {
        return parties != null
                ? parties
                : launch.seat()
                        .map(seat -> seat.network().peers().size())
                        .orElse(circuit.parties().orElse(2));
    }
}
