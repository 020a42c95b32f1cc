package dev.tacit.mpc.genome.internal.engine;

import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import java.util.List;

/** XOR shares of bytes, for two servers. */
public final class Xor {
    private Xor() {}

    /** Returns two fresh shares. */
    public static List<byte[]> split(Kernel kernel, byte[] secret) {
        byte[] first = secret.length == 0 ? secret : AesCtr.random(kernel).nextBytes(secret.length);
        return List.of(first, combine(first, secret));
    }

    /** Returns the secret. */
    public static byte[] combine(byte[] first, byte[] second) {
        byte[] sum = first.clone();
        for (int i = 0; i < sum.length; i++) {
            sum[i] ^= second[i];
        }
        return sum;
    }

    static Shares held(Session session, Type type, byte[] lanes) {
        return new Shares(Shares.Form.XOR, session.me(), 2, Values.ofBytes(type, lanes));
    }

    static byte[] bytes(Outputs outputs, String name) {
        return outputs.getShares(name).values().toBytes();
    }

    /** Spreads packed bits to a byte each. */
    static byte[] unpack(byte[] bits, int count) {
        byte[] spread = new byte[count];
        for (int i = 0; i < count; i++) {
            spread[i] = (byte) (bits[i / 8] >> i % 8 & 1);
        }
        return spread;
    }
}
