package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.LocalCode;
import dev.tacit.mpc.kernel.internal.Trees;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One side of one direction of Yang, Weng, Lan, Zhang and Wang, "Ferret" (2020), which is VOLE with the receiver's vector
 * in GF(2). The trees share delta times a sparse noise vector, and adding the codeword of earlier OTs makes that dense.
 * Blocks are {@linkplain MarkedOts marked}, so the choices need no pass of their own.
 */
final class Ferret implements AutoCloseable {
    private final LpnSeed seed = new LpnSeed(LpnSeed.DEPTH);
    private final Trees trees;
    private final LocalCode code;
    private long tree;

    Ferret(Kernel kernel, byte[] salts) {
        this.trees = new Trees(kernel, Arrays.copyOf(salts, BLOCK));
        this.code = new LocalCode(kernel, Arrays.copyOfRange(salts, BLOCK, 2 * BLOCK));
    }

    static int messageBytes(int count) {
        return LpnSeed.trees(count, LpnSeed.DEPTH) * LpnSeed.MESSAGE_BYTES;
    }

    /** The OTs that have to come from elsewhere before the first extension. */
    Buffer firstOts() {
        return seed.all();
    }

    /** The sender has a delta and writes the message; the receiver has none and reads it. */
    void extend(@Nullable Buffer delta, Buffer message, Buffer blocks) {
        try (Buffer leaves = Buffer.allocateDirty(LpnSeed.LEAVES * BLOCK)) {
            for (int i = 0; i * LpnSeed.MESSAGE_BYTES < message.length(); i++) {
                Buffer part = message.slice(i * LpnSeed.MESSAGE_BYTES, LpnSeed.MESSAGE_BYTES);
                if (delta == null) {
                    trees.puncture(tree++, seed.ofTree(), part, leaves);
                } else {
                    trees.offer(tree++, seed.ofTree(), delta, part, leaves);
                }
                code.addBinary(seed.secret(), leaves);
                seed.divide(leaves, blocks.from(i * LpnSeed.usable(LpnSeed.DEPTH) * BLOCK));
            }
        }
    }

    @Override
    public void close() {
        seed.close();
    }
}
