package dev.tacit.mpc.kernel.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.Offsets;
import org.jspecify.annotations.Nullable;

/** What {@link Kernel} calls once it has checked the lengths. Every implementation gives the same bytes. */
public interface Loops {
    int BLOCK = 16;
    int ANDS_PER_KEY = 4096;

    /** AES-CTR under a fixed list of keys. */
    interface Keystreams {
        /** Writes {@code bytes} bytes of each key's stream, one after the other. */
        void fill(long counterLow, long counterHigh, Buffer out, int bytes);

        /** Writes the rows of {@link PairedStreams#next}. */
        void pair(long counterLow, long counterHigh, Buffer row, Buffer firsts, Buffer sums);

        /** Writes the sums of {@link FoldedStreams#fold} over {@code bytes} bytes of each stream. */
        void fold(long counterLow, long counterHigh, Buffer sums, int bytes);
    }

    /** Refuses lengths that do not fit. */
    static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }

    Keystreams keystreams(byte[] keys);

    void hash(long keyLow, long keyHigh, long tweak, long offsetLow, long offsetHigh, Buffer in, Buffer out);

    void transpose(Buffer in, int inStride, int rows, int columns, Buffer out, int outStride);

    void xor(Buffer a, Buffer b, Buffer out);

    void addProducts(Buffer row, Buffer rows, Buffer sums);

    void addSelected(Buffer choices, Buffer rows, int stride, Buffer sums, int bytes);

    void xorGates(Buffer wires, Offsets gates, int bytes);

    void pack(Buffer wires, Offsets offsets, int rows, int lanes, Buffer out);

    void unpack(Buffer in, Buffer wires, Offsets offsets, int rows, int lanes);

    /** Garbles if there is a delta and evaluates if not. */
    void halfGates(Buffer wires, Offsets gates, Offsets runs, int lanes, @Nullable Buffer delta, Buffer tables);

    void encrypt(long keyLow, long keyHigh, Buffer in, Buffer out);

    /** The sign is 0 for XOR, and 1 or -1 for 64-bit words. */
    void growLevel(
            long keyLow,
            long keyHigh,
            Trees.Level parents,
            int count,
            int width,
            int sign,
            Buffer corrections,
            Trees.Level children,
            Buffer sums);

    /** Offers if there is a delta and punctures if not. */
    void halfTree(
            long keyLow, long keyHigh, int depth, Buffer ots, @Nullable Buffer delta, Buffer message, Buffer leaves);

    void addCodeword(Buffer secret, Buffer positions, @Nullable Buffer factors, Buffer sums);

    void scanRows(Buffer rows, int rowBytes, Buffer bits, int stride, Buffer sums);
}
