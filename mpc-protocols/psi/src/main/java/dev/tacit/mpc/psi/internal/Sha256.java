package dev.tacit.mpc.psi.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;

/** SHA-256 without an allocation per use, and a stream cipher made of it. For one thread. */
public final class Sha256 {
    public static final int BYTES = 32;

    private final MessageDigest digest;

    public Sha256() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    public byte[] of(byte[] message) {
        return digest.digest(message);
    }

    /** XORs a pad into a run of bytes. The key is the second half of a hash, whose first half may be known. */
    public void pad(byte[] hash, long nonce, byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += BYTES) {
            byte[] pad = of(ByteBuffer.allocate(BLOCK + Long.BYTES + Integer.BYTES)
                    .put(hash, BLOCK, BLOCK)
                    .putLong(nonce)
                    .putInt(at - from)
                    .array());
            for (int i = 0; i < Math.min(BYTES, to - at); i++) {
                bytes[at + i] ^= pad[i];
            }
        }
    }
}
