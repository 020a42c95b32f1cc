package dev.tacit.mpc.psi.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.psi.UserList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Numbered cells on the heap, found by their tags. A removed one keeps its number. */
public final class Records {
    private static final int PAGE_BITS = 14;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    private final int bytes;
    private final List<byte[]> pages = new ArrayList<>();
    private final BitSet removed = new BitSet();
    private final TagIndex index =
            new TagIndex(record -> ByteBuffer.wrap(page(record)).getLong(offset(record)));
    private int count;

    public Records(int bytes) {
        this.bytes = bytes;
    }

    /** The number that the next record gets. */
    public int end() {
        return count;
    }

    public int size() {
        return count - removed.cardinality();
    }

    public IntStream from(int first) {
        return IntStream.range(first, count).filter(record -> !removed.get(record));
    }

    public byte[] page(int record) {
        return pages.get(record >> PAGE_BITS);
    }

    public int offset(int record) {
        return (record & PAGE_MASK) * bytes;
    }

    /** Returns the record with the tag that starts an array, or -1. */
    public int find(byte[] tag) {
        return index.find(
                ByteBuffer.wrap(tag).getLong(),
                record -> Arrays.equals(page(record), offset(record), offset(record) + BLOCK, tag, 0, BLOCK)
                        && !removed.get(record));
    }

    public void remove(int record) {
        removed.set(record);
    }

    public void add(byte[] cell) {
        checkArgument(count < UserList.MAX_USERS, "there may be at most %s users", UserList.MAX_USERS);
        if ((count & PAGE_MASK) == 0) {
            pages.add(new byte[bytes << PAGE_BITS]);
        }
        System.arraycopy(cell, 0, page(count), offset(count), bytes);
        index.add(count++);
    }
}
