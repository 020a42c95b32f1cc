package dev.tacit.mpc.kernel;

import dev.tacit.mpc.kernel.internal.Loops;
import java.util.Objects;

/**
 * An immutable off-heap list of non-negative ints, such as the positions of a layer's wires. It knows its largest
 * element, so the kernel checks a whole list against a buffer with one comparison. Threads may share it.
 */
public final class Offsets {
    /** The list of no elements. */
    public static final Offsets EMPTY = new Offsets(new Slab(0), 0, new int[0]);

    private static final int SHARED_INTS = 4096;

    // A plan has many short lists, so they are cut from a common slab, which lives as long as any of them.
    private static Slab shared = new Slab(0);
    private static int sharedUsed = SHARED_INTS;

    private final Slab slab;
    private final int start;
    private final int size;
    private final int max;

    private Offsets(Slab slab, int start, int[] values) {
        this.slab = slab;
        this.start = start;
        this.size = values.length;
        slab.bytes().asIntBuffer().put(start, values);
        int largest = 0;
        for (int i = 0; i < size; i++) {
            Loops.require(get(i) >= 0, "an offset is negative");
            largest = Math.max(largest, get(i));
        }
        this.max = largest;
    }

    /** Returns a list of the given elements. */
    public static synchronized Offsets of(int... values) {
        if (values.length > SHARED_INTS / 4) {
            return new Offsets(new Slab(Math.multiplyExact(values.length, Integer.BYTES)), 0, values);
        }
        if (sharedUsed + values.length >= SHARED_INTS) {
            shared = new Slab(SHARED_INTS * Integer.BYTES);
            sharedUsed = 0;
        }
        sharedUsed += values.length;
        return new Offsets(shared, sharedUsed - values.length, values);
    }

    /** Returns the number of elements. */
    public int size() {
        return size;
    }

    /** Returns the element at an index. */
    public int get(int index) {
        return slab.bytes().getInt((start + Objects.checkIndex(index, size)) * Integer.BYTES);
    }

    /** Returns whether so many bytes at each offset lie inside a buffer. */
    public boolean fit(Buffer buffer, long bytes) {
        return size == 0 || max + bytes <= buffer.length();
    }

    long address() {
        return slab.address() + (long) start * Integer.BYTES;
    }
}
