package dev.tacit.mpc.kernel.internal;

import static dev.tacit.mpc.kernel.internal.Loops.require;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.Offsets;

/** Garbled circuits with free XOR and half-gates (Zahur, Rosulek and Evans, 2015), a stretch of gates at a time. */
public final class HalfGates {
    private HalfGates() {}

    /**
     * Garbles gates on wires that hold the label of zero in each lane.
     *
     * @param gates three offsets per gate: two operands and the result
     * @param runs how many gates are XORs, how many after them are ANDs that do not feed each other, and so on
     * @param delta the 16-byte difference between a wire's labels, with its lowest bit set
     * @param tables 16 fresh random bytes, which key the hash of the first 4,096 ANDs and count up for each further
     *     4,096; then room for a block per AND and lane, twice: the garbler's halves, and the evaluator's
     */
    public static void garble(
            Kernel kernel, Buffer wires, Offsets gates, Offsets runs, int lanes, Buffer delta, Buffer tables) {
        checkStretch(wires, gates, runs, lanes, tables);
        require(delta.length() == Loops.BLOCK, "delta is one block");
        KernelLoops.of(kernel).halfGates(wires, gates, runs, lanes, delta, tables);
    }

    /** Evaluates what {@link #garble} wrote, on wires that hold the active label in each lane. */
    public static void evaluate(Kernel kernel, Buffer wires, Offsets gates, Offsets runs, int lanes, Buffer tables) {
        checkStretch(wires, gates, runs, lanes, tables);
        KernelLoops.of(kernel).halfGates(wires, gates, runs, lanes, null, tables);
    }

    private static void checkStretch(Buffer wires, Offsets gates, Offsets runs, int lanes, Buffer tables) {
        long all = 0;
        long ands = 0;
        for (int run = 0; run < runs.size(); run++) {
            all += runs.get(run);
            ands += run % 2 == 1 ? runs.get(run) : 0;
        }
        require(lanes > 0 && 3 * all == gates.size(), "the runs do not add up to the gates");
        require(gates.fit(wires, (long) Loops.BLOCK * lanes), "a wire lies outside the buffer");
        require(tables.length() == Loops.BLOCK * (1 + 2 * ands * lanes), "the tables have another length");
    }
}
