package dev.tacit.mpc.pir;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a database is spread. Its files are joined and cut into blocks, which are dealt out in turn to one chunk per server,
 * so every file lies evenly over the chunks. Server i stores chunk i and the next few, counting round. Immutable.
 *
 * @param redundancy how many chunks a server stores, which is also how many servers must collude to learn a request
 */
public record Layout(int servers, int redundancy, int blockBytes) {
    /** The most servers. */
    public static final int MAX_SERVERS = 16;

    private static final int MIN_BLOCK_BYTES = 256;
    private static final int MAX_BLOCK_BYTES = 1 << 20;

    /** Checks the ranges. */
    public Layout {
        checkArgument(servers >= 2 && servers <= MAX_SERVERS, "there are 2 to %s servers", MAX_SERVERS);
        checkArgument(
                redundancy >= 2 && redundancy <= servers, "the redundancy lies between 2 and the number of servers");
        checkArgument(
                blockBytes >= MIN_BLOCK_BYTES && blockBytes <= MAX_BLOCK_BYTES && blockBytes % BLOCK == 0,
                "a block has %s to %s bytes, a multiple of 16",
                MIN_BLOCK_BYTES,
                MAX_BLOCK_BYTES);
    }

    /** Returns a size of block near the square root of a database's, which keeps queries and answers both short. */
    public static int blockBytesFor(long databaseBytes) {
        return Ints.constrainToRange(
                Integer.highestOneBit((int) Math.sqrt((double) databaseBytes)), MIN_BLOCK_BYTES, MAX_BLOCK_BYTES);
    }

    /** Returns the chunks that a server stores, its own first. */
    public List<Integer> chunksOf(int server) {
        return IntStream.range(server, server + redundancy)
                .mapToObj(chunk -> chunk % servers)
                .toList();
    }

    /** Returns the servers that store a chunk. */
    public List<Integer> holdersOf(int chunk) {
        return IntStream.range(0, servers)
                .filter(server -> chunksOf(server).contains(chunk))
                .boxed()
                .toList();
    }
}
