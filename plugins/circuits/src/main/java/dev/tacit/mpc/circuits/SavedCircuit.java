package dev.tacit.mpc.circuits;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.circuits.internal.SavedFormat;
import java.io.IOException;
import java.util.List;

/**
 * Writes a circuit as its gates under a list of its ports, which {@link Circuit#read} reads back without the tools that
 * its source needed. It has no state, and threads may share it.
 */
public final class SavedCircuit {
    private SavedCircuit() {}

    /** Writes the ports' names, types and parties, then Bristol Fashion with the operations in one form. */
    public static void write(Circuit circuit, Program.Goal goal, Appendable out) throws IOException {
        checkArgument(
                circuit.inputs().stream().allMatch(port -> port.notation() == Circuit.Notation.BITS),
                "a saved circuit has ports of plain bits, and this one has variables; run it from its source");
        GateList gates =
                GateList.of(circuit.program(circuit.parties().orElse(2)).optimizedFor(goal));
        out.append(SavedFormat.MAGIC + " " + SavedFormat.VERSION + "\n");
        if (circuit.parties().isPresent()) {
            out.append("parties " + circuit.parties().getAsInt() + "\n");
        }
        write("input", circuit.inputs(), circuit.function().parameters(), out);
        write("output", circuit.outputs(), circuit.function().results(), out);
        out.append(SavedFormat.GATES + "\n");
        BristolFashion.write(gates, out);
    }

    private static void write(String kind, List<Circuit.Port> ports, List<Type> types, Appendable out)
            throws IOException {
        for (int i = 0; i < ports.size(); i++) {
            String name = ports.get(i).name();
            checkArgument(name.matches("\\S(.*\\S)?"), "a port's name must be one line, without blanks around it");
            String party = ports.get(i)
                    .party()
                    .map(owner -> Integer.toString(owner.index()))
                    .orElse("-");
            out.append(kind + " " + types.get(i) + " " + party + " " + name + "\n");
        }
    }
}
