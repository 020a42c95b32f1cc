package dev.tacit.mpc.kernel;

import dev.tacit.mpc.kernel.internal.Loops;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a bounded amount of freed memory, by powers of two, and hands out the most recently used first. */
final class SlabPool {
    private static final int SMALLEST_CLASS = 6;
    private static final int LARGEST_CLASS = 25;
    private static final long MAX_IDLE_BYTES = 96L << 20;

    private static final List<Deque<Slab>> IDLE = Stream.<Deque<Slab>>generate(ArrayDeque::new)
            .limit(LARGEST_CLASS + 1)
            .toList();
    private static long idleBytes;
    private static long inUse;

    private SlabPool() {}

    static Slab take(int length) {
        Loops.require(length > 0 && length <= Slab.MAX_BYTES, "a buffer holds between 0 bytes and 2 GiB");
        int sizeClass = sizeClass(length);
        Slab idle = takeIdle(sizeClass);
        return idle != null ? idle : new Slab(sizeClass > LARGEST_CLASS ? length : 1 << sizeClass);
    }

    static synchronized void give(Slab slab) {
        inUse--;
        int sizeClass = sizeClass(slab.capacity());
        if (sizeClass > LARGEST_CLASS) {
            return;
        }
        IDLE.get(sizeClass).push(slab);
        idleBytes += slab.capacity();
        // Other sizes go first, so that what an earlier workload left behind does not crowd out the current one.
        for (int i = 1; idleBytes > MAX_IDLE_BYTES; i++) {
            Deque<Slab> victims = IDLE.get(Math.floorMod(sizeClass - i, IDLE.size()));
            while (idleBytes > MAX_IDLE_BYTES && !victims.isEmpty()) {
                idleBytes -= victims.removeLast().capacity();
            }
        }
    }

    static synchronized long inUse() {
        return inUse;
    }

    private static synchronized @Nullable Slab takeIdle(int sizeClass) {
        inUse++;
        Slab slab = sizeClass > LARGEST_CLASS ? null : IDLE.get(sizeClass).poll();
        if (slab != null) {
            idleBytes -= slab.capacity();
        }
        return slab;
    }

    private static int sizeClass(int length) {
        return Math.max(SMALLEST_CLASS, Integer.SIZE - Integer.numberOfLeadingZeros(length - 1));
    }
}
