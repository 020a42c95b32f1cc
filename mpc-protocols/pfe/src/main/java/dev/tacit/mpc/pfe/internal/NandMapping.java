package dev.tacit.mpc.pfe.internal;

import dev.tacit.mpc.GateList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites XOR and AND gates to NAND gates. A circuit that is thrifty with ANDs spells a full adder in 18 NANDs and a
 * multiplexer in 10, so these are recognized and rebuilt in 9 and 3.
 */
public final class NandMapping {
    private final GateList gates;
    private final NandBuilder nands;
    private final int[] mapped;

    private NandMapping(GateList gates, int[] inputOrder) {
        this.gates = gates;
        this.nands = new NandBuilder(inputOrder.length);
        this.mapped = new int[gates.wires()];
        mapped[GateList.FALSE] = NandBuilder.FALSE;
        mapped[GateList.TRUE] = NandBuilder.TRUE;
        for (int i = 0; i < inputOrder.length; i++) {
            mapped[GateList.FIRST_INPUT + inputOrder[i]] = i;
        }
    }

    /** Returns the circuit whose input i is the list's input bit {@code inputOrder[i]}. */
    public static NandCircuit of(GateList gates, int[] inputOrder) {
        // Rebuilding a cell whose inner wires have other readers adds gates, so gate by gate may come out smaller.
        NandCircuit byCells = new NandMapping(gates, inputOrder).map(new Matches(gates));
        NandCircuit byGates = new NandMapping(gates, inputOrder).map(null);
        return byCells.gates() <= byGates.gates() ? byCells : byGates;
    }

    private NandCircuit map(@Nullable Matches matches) {
        for (int wire = gates.firstGate(); wire < gates.wires(); wire++) {
            Matches.Match match = matches == null ? null : matches.at(wire);
            mapped[wire] =
                    matches == null || match == null ? gate(wire) : cell(wire, match, matches.adderOn(match.leaves()));
        }
        return nands.build(
                IntStream.of(gates.outputs()).map(wire -> mapped[wire]).toArray());
    }

    private int gate(int wire) {
        int a = mapped[gates.left(wire)];
        int b = mapped[gates.right(wire)];
        if (gates.isAnd(wire)) {
            return nands.not(nands.nand(a, b));
        }
        return gates.right(wire) == GateList.TRUE ? nands.not(a) : nands.xor(a, b);
    }

    private int cell(int wire, Matches.Match match, Matches.@Nullable Match adder) {
        Cell cell = match.cell();
        int[] in = operands(match);
        if (cell.kind() == Cell.Kind.PARITY) {
            if (adder == null) {
                return gate(wire);
            }
            // The sum takes the carry's operands, and each negation that differs flips it.
            int[] shared = operands(adder);
            int flips = Integer.bitCount(cell.negations())
                    + Integer.bitCount(adder.cell().negations() % Cut.ROWS);
            return nands.notIf(flips % 2 == 1, nands.fullAdder(shared[0], shared[1], shared[2], false));
        }
        return nands.notIf(
                cell.negatesResult(),
                switch (cell.kind()) {
                    case AND -> nands.not(nands.nand(in[0], in[1]));
                    case XOR -> nands.xor(in[0], in[1]);
                    case SELECT -> nands.select(in[0], in[1], in[2]);
                    case MAJORITY ->
                        adder == null
                                ? nands.majority(in[0], in[1], in[2])
                                : nands.fullAdder(in[0], in[1], in[2], true);
                    default -> in[0];
                });
    }

    private int[] operands(Matches.Match match) {
        Cell cell = match.cell();
        return IntStream.range(0, cell.kind().operands)
                .map(i -> nands.notIf(cell.negates(i), mapped[match.leaves().get(cell.leaf(i))]))
                .toArray();
    }
}
