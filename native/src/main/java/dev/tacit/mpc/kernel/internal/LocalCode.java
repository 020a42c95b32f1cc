package dev.tacit.mpc.kernel.internal;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import dev.tacit.mpc.kernel.Kernel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A random linear code in which every block of a codeword depends on 10 of 65,536 secret blocks, as LPN needs it. The
 * matrix is public and has no end: each call takes its next rows. Not for sharing between threads.
 */
public final class LocalCode {
    /** The blocks of a secret. */
    public static final int DIMENSION = 1 << 16;

    /** The secret blocks in each block of a codeword. */
    public static final int WEIGHT = 10;

    private final Loops loops;
    private final AesCtr matrix;

    /** Starts the matrix of a public 16-byte seed. */
    public LocalCode(Kernel kernel, byte[] seed) {
        this.loops = KernelLoops.of(kernel);
        this.matrix = new AesCtr(kernel, seed);
    }

    /** Adds the next blocks of a secret's codeword to the sums, under entries of 0 and 1. */
    public void addBinary(Buffer secret, Buffer sums) {
        try (Buffer positions = draw(sums, Character.BYTES)) {
            add(secret, positions, null, sums);
        }
    }

    /** Adds the same next blocks of several secrets' codewords to their sums, under entries from {@link Gf128}. */
    public void addWeighted(List<Buffer> secrets, List<Buffer> sums) {
        try (Buffer positions = draw(sums.get(0), Character.BYTES);
                Buffer factors = draw(sums.get(0), Loops.BLOCK)) {
            for (int i = 0; i < secrets.size(); i++) {
                Loops.require(sums.get(i).length() == sums.get(0).length(), "the lengths differ");
                add(secrets.get(i), positions, factors, sums.get(i));
            }
        }
    }

    private Buffer draw(Buffer sums, int entryBytes) {
        Loops.require(sums.length() % Loops.BLOCK == 0, "the blocks are not whole");
        return Buffer.allocateDirty(Math.multiplyExact(sums.length() / Loops.BLOCK, WEIGHT * entryBytes))
                .filledBy(matrix::fill);
    }

    private void add(Buffer secret, Buffer positions, @Nullable Buffer factors, Buffer sums) {
        Loops.require(secret.length() == DIMENSION * Loops.BLOCK, "the secret has another length");
        loops.addCodeword(secret, positions, factors, sums);
    }
}
