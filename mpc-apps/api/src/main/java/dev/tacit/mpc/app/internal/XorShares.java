package dev.tacit.mpc.app.internal;

import dev.tacit.mpc.kernel.AesCtr;
import java.util.List;

/** Splits bytes between two servers, and joins their answers. */
public final class XorShares {
    private XorShares() {}

    /** Returns two fresh shares. */
    public static List<byte[]> split(byte[] secret, AesCtr random) {
        byte[] mask = random.nextBytes(secret.length);
        return List.of(mask, combine(secret, mask));
    }

    /** Returns the secret. */
    public static byte[] combine(byte[] first, byte[] second) {
        byte[] sum = new byte[first.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = (byte) (first[i] ^ second[i]);
        }
        return sum;
    }
}
