package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Offsets;
import dev.tacit.mpc.spi.Step;
import java.util.Arrays;

/** Walks over the lanes of a row of wires where they lie, so that a wide step needs no copy of them. */
final class Lanes {
    private final Buffer wires;
    private final Offsets offsets;
    private final int wireBytes;
    private int wire;
    private int at;
    private int end;

    private Lanes(Buffer wires, Offsets offsets, int first, int lanes) {
        this.wires = wires;
        this.offsets = offsets;
        this.wireBytes = lanes * Long.BYTES;
        this.wire = first;
    }

    /** Starts on a row of a step's operands, whose wires have so many lanes each. */
    static Lanes operands(Buffer wires, Step step, int row, int lanes) {
        return new Lanes(wires, step.operands(), row * step.count(), lanes);
    }

    static Lanes results(Buffer wires, Step step) {
        return new Lanes(wires, step.results(), 0, step.lanes());
    }

    long get() {
        return wires.getLong(advance());
    }

    long[] get(int count) {
        long[] values = new long[count];
        Arrays.setAll(values, i -> get());
        return values;
    }

    void put(long value) {
        wires.putLong(advance(), value);
    }

    void add(long value) {
        int lane = advance();
        wires.putLong(lane, wires.getLong(lane) + value);
    }

    private int advance() {
        if (at == end) {
            at = offsets.get(wire++);
            end = at + wireBytes;
        }
        at += Long.BYTES;
        return at - Long.BYTES;
    }
}
