package dev.tacit.mpc.pfe.internal;

import java.util.function.IntUnaryOperator;

/**
 * A circuit of NAND gates. The first wires are the inputs; then each gate writes one wire and reads two before it. The
 * last gates are the outputs, and no gate reads them. Immutable.
 */
public final class NandCircuit {
    private final int inputs;
    private final int outputs;
    private final int[] operands;

    NandCircuit(int inputs, int outputs, int[] operands) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.operands = operands;
    }

    public int inputs() {
        return inputs;
    }

    public int outputs() {
        return outputs;
    }

    public int gates() {
        return operands.length / 2;
    }

    /** Returns the wire at a pin. Gate g has the pins 2 g and 2 g + 1. */
    public int operand(int pin) {
        return operands[pin];
    }

    /**
     * Spreads idle gates evenly among those before the outputs. Each reads what the next real gate does, so no stretch of the
     * circuit is quicker, or keeps fewer wires alive, than the others.
     */
    public NandCircuit paddedTo(int gates) {
        int inner = gates() - outputs;
        long idle = (long) gates - gates();
        IntUnaryOperator placeOf = gate -> gate + (int) (idle * Math.min(gate + 1, inner + 1) / (inner + 1));
        int[] padded = new int[2 * gates];
        for (int gate = 0, place = 0; gate < gates(); gate++) {
            for (; place <= placeOf.applyAsInt(gate); place++) {
                for (int side = 0; side < 2; side++) {
                    int wire = operands[2 * gate + side];
                    padded[2 * place + side] = wire < inputs ? wire : inputs + placeOf.applyAsInt(wire - inputs);
                }
            }
        }
        return new NandCircuit(inputs, outputs, padded);
    }
}
