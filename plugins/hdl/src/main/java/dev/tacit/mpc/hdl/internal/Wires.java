package dev.tacit.mpc.hdl.internal;

import dev.tacit.mpc.GateList;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Copies a list of gates into a program piece by piece, so that its later inputs can depend on its earlier outputs. */
final class Wires {
    private final GateList gates;
    private final int[] outputs;
    private final SecretInt[] values;
    private int supplied = GateList.FIRST_INPUT;
    private int taken;

    Wires(ProgramBuilder builder, GateList gates) {
        this.gates = gates;
        this.outputs = gates.outputs();
        this.values = new SecretInt[gates.wires()];
        values[GateList.FALSE] = builder.constant(Type.BIT, 0);
        values[GateList.TRUE] = builder.constant(Type.BIT, 1);
    }

    /** Gives the next inputs. */
    void supply(SecretInt word) {
        for (int i = 0; i < word.type().width(); i++) {
            values[supplied++] = word.bit(i);
        }
    }

    /** Returns the next outputs, which depend only on the inputs so far. */
    SecretInt take(int bits) {
        taken += bits;
        return SecretInt.concat(Arrays.stream(outputs, taken - bits, taken)
                .mapToObj(this::value)
                .toList());
    }

    private SecretInt value(int wanted) {
        Deque<Integer> stack = new ArrayDeque<>(List.of(wanted));
        while (values[wanted] == null) {
            int wire = stack.element();
            SecretInt left = values[gates.left(wire)];
            SecretInt right = values[gates.right(wire)];
            if (left == null || right == null) {
                stack.push(left == null ? gates.left(wire) : gates.right(wire));
            } else {
                values[stack.pop()] = gates.isAnd(wire) ? left.and(right) : left.xor(right);
            }
        }
        return values[wanted];
    }
}
