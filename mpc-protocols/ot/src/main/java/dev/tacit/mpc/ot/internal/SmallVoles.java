package dev.tacit.mpc.ot.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.FoldedStreams;
import dev.tacit.mpc.spi.Channel;
import java.util.HashMap;
import java.util.Map;

/** Expands SoftSpoken's seeds, apart for each stream, and sums each digit's 16 rows. */
final class SmallVoles {
    private final Kernel kernel;
    private final long salt;
    private final byte[] seeds;
    private final Map<Integer, FoldedStreams> byStream = new HashMap<>();

    SmallVoles(Kernel kernel, long salt, byte[] seeds) {
        this.kernel = kernel;
        this.salt = salt;
        this.seeds = seeds;
    }

    /** Returns five planes with a row for each digit: the sums by each bit of a seed's number, and the sum of all. */
    Buffer next(Channel channel, int rowBytes) {
        FoldedStreams streams =
                byStream.computeIfAbsent(channel.id(), stream -> new FoldedStreams(kernel, seeds, salt + stream));
        return Buffer.allocateDirty((FoldedStreams.FOLD_BITS + 1) * SeedTrees.DIGITS * rowBytes)
                .filledBy(streams::fold);
    }
}
