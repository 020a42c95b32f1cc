package dev.tacit.mpc.kernel;

import dev.tacit.mpc.kernel.internal.Loops;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** The JDK's AES on a batch of blocks held as pairs of longs. */
final class JavaAes {
    static final int BATCH_BLOCKS = 512;

    private final Cipher cipher;

    JavaAes(long keyLow, long keyHigh) {
        try {
            byte[] key = blocks(1).putLong(keyLow).putLong(keyHigh).array();
            // A bare block cipher: the callers build counter mode and the hash on it.
            @SuppressWarnings("InsecureCryptoUsage")
            Cipher blockCipher = Cipher.getInstance("AES/ECB/NoPadding");
            blockCipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
            cipher = blockCipher;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES", e);
        }
    }

    static ByteBuffer blocks(int count) {
        return ByteBuffer.allocate(count * Loops.BLOCK).order(ByteOrder.LITTLE_ENDIAN);
    }

    void encrypt(ByteBuffer in, ByteBuffer out, int bytes) {
        try {
            cipher.update(in.array(), 0, bytes, out.array(), 0);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the output holds as many blocks as the input", e);
        }
    }

    /** Hashes blocks in place. Each tweak serves {@code 1 << shift} blocks in a row. */
    void hash(ByteBuffer x, int bytes, long firstTweak, int shift, ByteBuffer inner, ByteBuffer outer) {
        encrypt(x, inner, bytes);
        for (int at = 0; at < bytes; at += Loops.BLOCK) {
            x.putLong(at, inner.getLong(at) ^ (firstTweak + (at / Loops.BLOCK >> shift)));
            x.putLong(at + Long.BYTES, inner.getLong(at + Long.BYTES));
        }
        encrypt(x, outer, bytes);
        for (int at = 0; at < bytes; at += Long.BYTES) {
            x.putLong(at, inner.getLong(at) ^ outer.getLong(at));
        }
    }
}
