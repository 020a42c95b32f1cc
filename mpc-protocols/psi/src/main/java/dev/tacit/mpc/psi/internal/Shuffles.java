package dev.tacit.mpc.psi.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.AesCtr;
import java.nio.ByteBuffer;

/** Permutations from a stream of randomness. */
public final class Shuffles {
    private Shuffles() {}

    /** Permutes each group of so many places within itself, by Fisher and Yates. A draw is off by under 2^-64. */
    public static int[] inGroups(AesCtr random, int count, int group) {
        int[] order = new int[count];
        ByteBuffer draws = ByteBuffer.allocate(0);
        for (int i = 0; i < count; i++) {
            if (!draws.hasRemaining()) {
                draws = ByteBuffer.wrap(random.nextBytes(BLOCK * Math.min(count - i, 4096)));
            }
            long remainder = 0;
            for (int word = 0; word < BLOCK / Integer.BYTES; word++) {
                remainder = (remainder << Integer.SIZE | Integer.toUnsignedLong(draws.getInt())) % (i % group + 1);
            }
            int other = i - (int) remainder;
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }

    public static int[] of(AesCtr random, int count) {
        return inGroups(random, count, Math.max(1, count));
    }
}
