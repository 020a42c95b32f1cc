package dev.tacit.mpc.pfe.internal;

import java.util.stream.IntStream;

/**
 * The public order of a run's setup. In each step the garbler sends the next wires, and gets back the blinded inputs of
 * gates that need no later one. It answers those with tables {@link #LAG} steps on, so that both sides compute at once.
 */
public record Pipeline(int inputs, int gates, int outputs, int perStep) {
    static final int LAG = 2;
    static final int MAX_MESSAGE = 1 << 20;

    /** The evaluator sends a byte after every so many gates, lest the garbler time out on a long circuit. */
    static final int GATES_PER_TICK = 1 << 13;

    /** A stretch of wires or gates. */
    record Span(int first, int end) {
        int size() {
            return end - first;
        }

        IntStream stream() {
            return IntStream.range(first, end);
        }
    }

    /** Returns how many steps there are. The last {@link #LAG} only carry tables. */
    int steps() {
        return inputSteps() + (gates + perStep - 1) / perStep + LAG;
    }

    /** Returns the wires that are sent in a step. No gate reads an output, so those are never sent. */
    Span wires(int step) {
        if (step < inputSteps()) {
            return span(step, 0, inputs);
        }
        return span(step - inputSteps(), inputs, gates - outputs);
    }

    /** Returns the gates whose inputs return in a step, which may be before the first. */
    Span gates(int step) {
        return step < inputSteps() ? new Span(0, 0) : span(step - inputSteps(), 0, gates);
    }

    int firstOutput() {
        return inputs + gates - outputs;
    }

    private int inputSteps() {
        return (inputs + perStep - 1) / perStep;
    }

    private Span span(int index, int offset, int count) {
        return new Span(offset + Math.min(count, index * perStep), offset + Math.min(count, (index + 1) * perStep));
    }
}
