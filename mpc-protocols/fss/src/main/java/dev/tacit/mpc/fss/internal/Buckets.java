package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.kernel.Buffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Every point of a domain in the three buckets that cuckoo hashing gives it. They are public and serve many times. */
public final class Buckets {
    private static final int POSITIONS_AT_ONCE = 32;

    private final CuckooHash hash;
    private final int[] starts;
    private final int[] members;
    private final int longest;

    public Buckets(CuckooHash hash, int domain) {
        int[] candidates = candidates(hash, IntStream.range(0, domain).toArray());
        this.hash = hash;
        this.starts = new int[hash.cells() + 1];
        this.members = new int[candidates.length];
        for (int bucket : candidates) {
            starts[bucket + 1]++;
        }
        this.longest = Arrays.stream(starts).max().orElseThrow();
        Arrays.parallelPrefix(starts, Integer::sum);
        int[] next = starts.clone();
        for (int i = 0; i < candidates.length; i++) {
            members[next[candidates[i]]++] = i / CuckooHash.WAYS;
        }
    }

    public int count() {
        return hash.cells();
    }

    public int longest() {
        return longest;
    }

    /** Returns for each bucket which of the points it stands for, or {@link CuckooHash#EMPTY}. */
    public int[] assign(int[] points) {
        return hash.place(candidates(hash, points))
                .orElseThrow(() ->
                        new IllegalStateException("cuckoo hashing failed, as it does less than once in 2^40 times"));
    }

    public int position(int bucket, int point) {
        return Arrays.binarySearch(members, starts[bucket], starts[bucket + 1], point) - starts[bucket];
    }

    /**
     * XORs a row for each position of some buckets into the row of the point there. Members are in order, so taking a few
     * positions of every bucket in turn keeps to one part of the vector at a time.
     *
     * @param rows as many for each bucket as the longest has
     */
    public void scatter(int firstBucket, LongBuffer rows, int words, byte[] byPoint) {
        int count = rows.remaining() / words / longest;
        for (int position = 0; position < longest; position += POSITIONS_AT_ONCE) {
            for (int i = 0; i < count; i++) {
                int start = starts[firstBucket + i] + position;
                int end = Math.min(start + POSITIONS_AT_ONCE, starts[firstBucket + i + 1]);
                for (int word = 0; word < words; word += 2) {
                    int from = (i * longest + position) * words + word;
                    for (int member = start; member < end; member++, from += words) {
                        int at = members[member] * words + word;
                        Blocks.xorWord(byPoint, at, rows.get(from));
                        Blocks.xorWord(byPoint, at + 1, rows.get(from + 1));
                    }
                }
            }
        }
    }

    private static int[] candidates(CuckooHash hash, int[] points) {
        try (Buffer items = Buffer.allocate(points.length * BLOCK)) {
            for (int i = 0; i < points.length; i++) {
                items.putLong(i * BLOCK, points[i]);
            }
            return hash.candidates(items);
        }
    }
}
