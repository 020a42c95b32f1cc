package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Moves values into and out of rows of whole 16-byte blocks, which is what trees and scans work on. */
public final class Blocks {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Blocks() {}

    /** Rounds up to whole blocks. */
    public static int padded(int bytes) {
        return (bytes + BLOCK - 1) / BLOCK * BLOCK;
    }

    /** Pads rows with zeros, or cuts them. */
    public static byte[] resize(byte[] rows, int from, int to) {
        if (from == to) {
            return rows;
        }
        byte[] resized = new byte[Math.multiplyExact(rows.length / from, to)];
        for (int row = 0; row < rows.length / from; row++) {
            System.arraycopy(rows, row * from, resized, row * to, Math.min(from, to));
        }
        return resized;
    }

    public static byte[] of(Values values) {
        return resize(
                values.toBytes(), values.type().bytes(), padded(values.type().bytes()));
    }

    /** Drops the bits of each row that the type does not have. It may overwrite the rows. */
    public static Values toValues(Type type, byte[] rows) {
        byte[] lanes = resize(rows, padded(type.bytes()), type.bytes());
        for (int last = type.bytes() - 1; type.width() % 8 != 0 && last < lanes.length; last += type.bytes()) {
            lanes[last] &= (byte) ((1 << type.width() % 8) - 1);
        }
        return Values.ofBytes(type, lanes);
    }

    public static byte[] xor(byte[] a, byte[] b) {
        byte[] sum = new byte[a.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = (byte) (a[i] ^ b[i]);
        }
        return sum;
    }

    /** XORs a number into the eight bytes of a word. */
    public static void xorWord(byte[] rows, int word, long value) {
        WORDS.set(rows, word * Long.BYTES, (long) WORDS.get(rows, word * Long.BYTES) ^ value);
    }

    public static ByteBuffer words(byte[] rows) {
        return ByteBuffer.wrap(rows).order(ByteOrder.LITTLE_ENDIAN);
    }
}
