package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;

/** Moves 64-bit numbers between buffers and arrays. */
final class Words {
    private Words() {}

    static long get(Buffer buffer, int index) {
        return buffer.getLong(index * Long.BYTES);
    }

    static void put(Buffer buffer, int index, long value) {
        buffer.putLong(index * Long.BYTES, value);
    }

    static long[] read(Buffer buffer, int first, int count) {
        long[] values = new long[count];
        buffer.asByteBuffer().asLongBuffer().get(first, values);
        return values;
    }

    static void write(Buffer buffer, int first, long[] values) {
        buffer.asByteBuffer().asLongBuffer().put(first, values);
    }

    /** Overwrites an array with random numbers, and returns it. */
    static long[] random(AesCtr random, long[] values) {
        try (Buffer bytes = Buffer.allocateDirty(Math.multiplyExact(values.length, Long.BYTES))) {
            random.fill(bytes);
            bytes.asByteBuffer().asLongBuffer().get(values);
            return values;
        }
    }
}
