package dev.tacit.mpc.psi.internal;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Finds numbered records by 64 bits of a hash that each has, in eight to sixteen bytes a record. */
public final class TagIndex {
    private final IntToLongFunction hashOf;
    private int[] slots = new int[16];
    private int size;

    public TagIndex(IntToLongFunction hashOf) {
        this.hashOf = hashOf;
    }

    public void add(int record) {
        if (2 * ++size > slots.length) {
            int[] old = slots;
            slots = new int[2 * old.length];
            Arrays.stream(old).filter(slot -> slot != 0).forEach(slot -> place(slot - 1));
        }
        place(record);
    }

    /** Returns a record with this hash that passes a test, or -1. */
    public int find(long hash, IntPredicate test) {
        for (int at = (int) hash & slots.length - 1; slots[at] != 0; at = at + 1 & slots.length - 1) {
            if (test.test(slots[at] - 1)) {
                return slots[at] - 1;
            }
        }
        return -1;
    }

    private void place(int record) {
        int at = (int) hashOf.applyAsLong(record) & slots.length - 1;
        while (slots[at] != 0) {
            at = at + 1 & slots.length - 1;
        }
        slots[at] = record + 1;
    }
}
