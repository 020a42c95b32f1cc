package dev.tacit.mpc.ot.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Expands SoftSpoken's seeds, apart for each stream, and sums each digit's 16 rows. */
final class SmallVoles {
    // The rows of so many digits stay in the cache between the expansion and the sums.
    private static final int DIGITS_AT_ONCE = 4;
    private static final int SEEDS_AT_ONCE = DIGITS_AT_ONCE << Kernel.FOLD_BITS;

    private final Kernel kernel;
    private final long salt;
    private final byte[] seeds;
    private final Map<Integer, List<AesCtr>> byStream = new HashMap<>();

    SmallVoles(Kernel kernel, long salt, byte[] seeds) {
        this.kernel = kernel;
        this.salt = salt;
        this.seeds = seeds;
    }

    /** Returns five planes with a row for each digit: the sums by each bit of a seed's number, and the sum of all. */
    Buffer next(Channel channel, int rowBytes) {
        int plane = SeedTrees.DIGITS * rowBytes;
        Buffer sums = Buffer.allocateDirty((Kernel.FOLD_BITS + 1) * plane);
        try (Buffer rows = Buffer.allocateDirty(SEEDS_AT_ONCE * rowBytes)) {
            int digit = 0;
            for (AesCtr expansion : byStream.computeIfAbsent(channel.id(), this::expansions)) {
                expansion.fill(rows);
                kernel.foldRows(rows, rowBytes, sums.from(digit * rowBytes), plane);
                digit += DIGITS_AT_ONCE;
            }
        }
        return sums;
    }

    private List<AesCtr> expansions(int stream) {
        int bytes = SEEDS_AT_ONCE * BLOCK;
        return IntStream.range(0, seeds.length / bytes)
                .mapToObj(part ->
                        new AesCtr(kernel, Arrays.copyOfRange(seeds, part * bytes, (part + 1) * bytes), salt + stream))
                .toList();
    }
}
