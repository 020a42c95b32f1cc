package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.kernel.Buffer;
import java.util.Arrays;

/** Undoes {@link BitWriter}, on a buffer that stays open meanwhile. */
final class BitReader {
    private final Buffer in;
    private int at;
    private long pending;
    private int left;

    BitReader(Buffer in) {
        this.in = in;
    }

    long get(int bits) {
        long word = pending;
        if (bits > left) {
            long next = nextWord();
            word |= next << left;
            pending = next >>> 1 >>> bits - left - 1;
        } else {
            pending >>>= bits;
        }
        left = (left - bits) & (Long.SIZE - 1);
        return BitWriter.low(word, bits);
    }

    long[] get(int count, int bits) {
        long[] values = new long[count];
        Arrays.setAll(values, i -> get(bits));
        return values;
    }

    private long nextWord() {
        if (in.length() - at >= Long.BYTES) {
            at += Long.BYTES;
            return in.getLong(at - Long.BYTES);
        }
        long word = 0;
        for (int shift = 0; at < in.length(); shift += Byte.SIZE) {
            word |= Byte.toUnsignedLong(in.getByte(at++)) << shift;
        }
        return word;
    }
}
