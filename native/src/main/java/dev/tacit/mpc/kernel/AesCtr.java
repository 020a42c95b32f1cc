package dev.tacit.mpc.kernel;

import dev.tacit.mpc.kernel.internal.KernelLoops;
import dev.tacit.mpc.kernel.internal.Loops;
import java.security.SecureRandom;

/**
 * AES-128 in counter mode as a source of pseudorandom bytes, under one key or several side by side. The counter is
 * the low half of a block, little-endian, and never goes back. Not for sharing between threads.
 */
public final class AesCtr {
    private static final SecureRandom SYSTEM = new SecureRandom();

    private final Loops.Keystreams streams;
    private final int keyCount;
    private final long nonce;
    private long counter;

    /** Starts one stream for each 16 bytes of the keys. */
    public AesCtr(Kernel kernel, byte[] keys) {
        this(kernel, keys, 0);
    }

    /** Starts streams whose counter blocks have a nonce as their high half, so that keys can serve several times. */
    public AesCtr(Kernel kernel, byte[] keys, long nonce) {
        this.nonce = nonce;
        Loops.require(keys.length > 0 && keys.length % Loops.BLOCK == 0, "a key is 16 bytes");
        this.streams = KernelLoops.of(kernel).keystreams(keys);
        this.keyCount = keys.length / Loops.BLOCK;
    }

    /** Starts a stream under a fresh key from {@link SecureRandom}. */
    public static AesCtr random(Kernel kernel) {
        byte[] key = new byte[Loops.BLOCK];
        SYSTEM.nextBytes(key);
        // With a random nonce too, one guess at a key cannot be tested against many streams at once.
        return new AesCtr(kernel, key, SYSTEM.nextLong());
    }

    /** Fills a buffer, each key an equal part. What is left of a key's last block is dropped. */
    public void fill(Buffer out) {
        Loops.require(out.length() % keyCount == 0, "the buffer does not divide among the keys");
        int bytes = out.length() / keyCount;
        streams.fill(counter, nonce, out, bytes);
        counter += (bytes + Loops.BLOCK - 1L) / Loops.BLOCK;
    }

    /** Returns the next bytes, as {@link #fill} would write them. */
    public byte[] nextBytes(int count) {
        try (Buffer out = Buffer.allocateDirty(count)) {
            fill(out);
            return out.toByteArray();
        }
    }
}
