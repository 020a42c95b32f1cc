package dev.tacit.mpc.pfe.internal;

import java.util.Arrays;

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

    /** Inserts idle gates before the outputs. Each reads the wire before it, so it costs what any gate does. */
    public NandCircuit paddedTo(int gates) {
        int inner = 2 * (gates() - outputs);
        int idle = 2 * (gates - gates());
        int[] padded = new int[2 * gates];
        Arrays.setAll(
                padded,
                pin -> pin < inner ? operands[pin] : pin < inner + idle ? inputs + pin / 2 - 1 : operands[pin - idle]);
        return new NandCircuit(inputs, outputs, padded);
    }
}
