package dev.tacit.mpc.operations;

import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFloat;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;

/** Runs the gates that a function of two words is lowered to, on 64 pairs at a time. */
final class SlicedGates {
    private final GateList gates;

    SlicedGates(Type type, Program.Goal goal, BinaryOperator<SecretInt> function) {
        gates = GateList.of(Program.build(p -> p.output(
                        "out", function.apply(p.input("a", Party.of(0), type), p.input("b", Party.of(1), type))))
                .optimizedFor(goal));
    }

    static SlicedGates of(FloatType type, Program.Goal goal, BiFunction<SecretFloat, SecretFloat, SecretInt> function) {
        return new SlicedGates(
                type.raw(), goal, (a, b) -> function.apply(new SecretFloat(type, a), new SecretFloat(type, b)));
    }

    long[] apply(long[] a, long[] b) {
        int width = gates.inputWidths().get(0);
        int[] outputs = gates.outputs();
        long[] wires = new long[gates.wires()];
        wires[GateList.TRUE] = -1;
        long[] results = new long[a.length];
        for (int first = 0; first < a.length; first += Long.SIZE) {
            System.arraycopy(transpose(Arrays.copyOfRange(a, first, first + 64)), 0, wires, 2, width);
            System.arraycopy(transpose(Arrays.copyOfRange(b, first, first + 64)), 0, wires, 2 + width, width);
            for (int wire = gates.firstGate(); wire < wires.length; wire++) {
                long left = wires[gates.left(wire)];
                long right = wires[gates.right(wire)];
                long and = gates.isAnd(wire) ? -1 : 0;
                wires[wire] = left & right & and | (left ^ right) & ~and;
            }
            long[] slices = new long[Long.SIZE];
            Arrays.setAll(slices, bit -> bit < outputs.length ? wires[outputs[bit]] : 0);
            System.arraycopy(transpose(slices), 0, results, first, Math.min(Long.SIZE, a.length - first));
        }
        return results;
    }

    private static long[] transpose(long[] rows) {
        long mask = 0xffff_ffffL;
        for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
            for (int row = 0; row < Long.SIZE; row = row + half + 1 & ~half) {
                long swapped = (rows[row] >>> half ^ rows[row + half]) & mask;
                rows[row] ^= swapped << half;
                rows[row + half] ^= swapped;
            }
        }
        return rows;
    }
}
