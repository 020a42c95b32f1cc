package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.internal.CuckooBounds;
import dev.tacit.mpc.fss.internal.CuckooTable;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuckoo hashing with three functions and no stash. An item is a 16-byte block, and AES under an agreed key gives it three
 * distinct cells. The bounds hold for distinct items that were chosen without regard to the key. Which memory is touched
 * depends on the items. Threads may share it.
 */
public final class CuckooHash {
    /** The cells that an item may lie in. */
    public static final int WAYS = 3;

    /** Stands in a table for a cell without an item. */
    public static final int EMPTY = -1;

    /** The most items that a table holds. */
    public static final int MAX_ITEMS = 1 << 28;

    private static final int ITEMS_AT_ONCE = 4096;
    private static final int BITS_PER_WAY = 42;

    private final Kernel kernel;
    private final byte[] key;
    private final int cells;

    /** Takes a public key of 16 random bytes and the size of the table. */
    public CuckooHash(Kernel kernel, byte[] key, int cells) {
        checkArgument(cells >= WAYS, "a table has at least three cells");
        this.kernel = kernel;
        this.key = key.clone();
        this.cells = cells;
    }

    /** Returns a size of table in which so many items fail to fit with a probability under 2^-40, as extrapolated from experiments. */
    public static int cellsFor(int items) {
        checkArgument(items >= 0 && items <= MAX_ITEMS, "a table holds at most %s items", MAX_ITEMS);
        return CuckooBounds.cellsFor(items);
    }

    /** Returns the size of the table. */
    public int cells() {
        return cells;
    }

    /** Returns the three cells of each item in turn. */
    public int[] candidates(Buffer items) {
        int[] candidates = new int[items.length() / BLOCK * WAYS];
        try (Buffer scratch = Buffer.allocateDirty(Math.min(items.length(), ITEMS_AT_ONCE * BLOCK))) {
            for (int at = 0, next = 0; at < items.length(); at += scratch.length()) {
                Buffer hashes = scratch.slice(0, Math.min(scratch.length(), items.length() - at));
                kernel.encrypt(key, items.slice(at, hashes.length()), hashes);
                for (int i = 0; i < hashes.length(); i += BLOCK) {
                    long low = hashes.getLong(i);
                    long high = hashes.getLong(i + Long.BYTES);
                    int first = below(low, cells);
                    int second = below(high, cells - 1);
                    int third = below(low >>> BITS_PER_WAY << 22 | high >>> BITS_PER_WAY, cells - 2);
                    // Each is drawn from the cells that are left, by stepping over those taken.
                    second += (first - second - 1) >>> 31;
                    third += (Math.min(first, second) - third - 1) >>> 31;
                    third += (Math.max(first, second) - third - 1) >>> 31;
                    candidates[next++] = first;
                    candidates[next++] = second;
                    candidates[next++] = third;
                }
            }
        }
        return candidates;
    }

    /**
     * Returns for each cell the number of its item, or {@link #EMPTY}. It searches every chain of evictions, breadth first,
     * so it returns nothing only if no placement exists.
     */
    public Optional<int[]> place(int[] candidates) {
        CuckooTable table = new CuckooTable(cells, candidates);
        return IntStream.range(0, candidates.length / WAYS).allMatch(table::insert)
                ? Optional.of(table.items())
                : Optional.empty();
    }

    /** Scales the lowest 42 bits to a range. */
    private static int below(long bits, int bound) {
        return (int) Math.multiplyHigh(bits << -BITS_PER_WAY >>> 1, 2L * bound);
    }
}
