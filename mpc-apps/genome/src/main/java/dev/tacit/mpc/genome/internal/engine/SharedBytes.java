package dev.tacit.mpc.genome.internal.engine;

import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;

/** Moves XOR shares of bytes into and out of programs. */
final class SharedBytes {
    private SharedBytes() {}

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
