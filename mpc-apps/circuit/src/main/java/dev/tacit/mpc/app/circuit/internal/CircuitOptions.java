package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.app.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A circuit file's reading, its parties and its form. */
final class CircuitOptions {
    @Mixin
    private final ReaderOptions reader = new ReaderOptions();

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

    Circuit read(Path file) throws IOException {
        return reader.read(file);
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
