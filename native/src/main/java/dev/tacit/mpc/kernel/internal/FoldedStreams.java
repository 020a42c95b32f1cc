package dev.tacit.mpc.kernel.internal;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;

/** The streams of {@link AesCtr} in groups of 16, summed as SoftSpoken OT needs them. Not for sharing between threads. */
public final class FoldedStreams {
    /** The bits that number the keys of a group. */
    public static final int FOLD_BITS = 4;

    private final Loops.Keystreams streams;
    private final int groups;
    private final long nonce;
    private long counter;

    /** Starts one stream for each 16 bytes of the keys. */
    public FoldedStreams(Kernel kernel, byte[] keys, long nonce) {
        Loops.require(keys.length > 0 && keys.length % (Loops.BLOCK << FOLD_BITS) == 0, "the groups are not whole");
        this.streams = KernelLoops.of(kernel).keystreams(keys);
        this.groups = keys.length / Loops.BLOCK >> FOLD_BITS;
        this.nonce = nonce;
    }

    /**
     * Takes the next row of each stream, and adds up each group of 16 rows in five ways, one in each plane of the sums: plane b
     * gets the XOR of the rows whose number has bit b set, and the last plane that of all. A plane has a row for each group.
     */
    public void fold(Buffer sums) {
        int rows = (FOLD_BITS + 1) * groups;
        Loops.require(sums.length() % rows == 0, "the rows are not whole");
        int bytes = sums.length() / rows;
        streams.fold(counter, nonce, sums, bytes);
        counter += (bytes + Loops.BLOCK - 1L) / Loops.BLOCK;
    }
}
