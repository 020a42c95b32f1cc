package dev.tacit.mpc.kernel.internal;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;

/** The streams of {@link AesCtr} in pairs, summed as IKNP's receiver needs them. Not for sharing between threads. */
public final class PairedStreams {
    private final Loops.Keystreams streams;
    private final int pairs;
    private final long nonce;
    private long counter;

    /** Starts one stream for each 16 bytes of the keys, and pairs those of the first half with those of the second. */
    public PairedStreams(Kernel kernel, byte[] keys, long nonce) {
        Loops.require(keys.length > 0 && keys.length % (2 * Loops.BLOCK) == 0, "the pairs are not whole");
        this.streams = KernelLoops.of(kernel).keystreams(keys);
        this.pairs = keys.length / (2 * Loops.BLOCK);
        this.nonce = nonce;
    }

    /** Takes the next row of each stream. For each pair it writes the first, and the XOR of both with the given row. */
    public void next(Buffer row, Buffer firsts, Buffer sums) {
        Loops.require(
                firsts.length() == (long) pairs * row.length() && sums.length() == firsts.length(),
                "each pair needs a row");
        streams.pair(counter, nonce, row, firsts, sums);
        counter += (row.length() + Loops.BLOCK - 1L) / Loops.BLOCK;
    }
}
