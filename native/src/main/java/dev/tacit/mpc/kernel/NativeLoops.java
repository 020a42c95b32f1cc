package dev.tacit.mpc.kernel;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.tacit.mpc.kernel.internal.FoldedStreams;
import dev.tacit.mpc.kernel.internal.Loops;
import dev.tacit.mpc.kernel.internal.Trees;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The C loops for one instruction set, through JNA direct mapping. */
final class NativeLoops implements Loops {
    private static final int SCHEDULE_BYTES = 11 * BLOCK;

    private final int level;

    NativeLoops(int level) {
        this.level = level;
    }

    /** Names this platform's instruction sets, from level 1 on. */
    static List<String> levels() {
        return Platform.isARM() ? List.of("native-armv8") : List.of("native-aesni", "native-vaes", "native-avx512");
    }

    /** Binds the library packed in this jar and returns the best instruction set of this processor. */
    static int load() throws IOException {
        String resource = "/" + Platform.RESOURCE_PREFIX + "/libtacit.so";
        File library = Native.extractFromResourcePath(resource, NativeLoops.class.getClassLoader());
        Native.register(C.class, NativeLibrary.getInstance(library.getAbsolutePath()));
        return C.bestLevel();
    }

    @Override
    public Keystreams keystreams(byte[] keys) {
        int count = keys.length / BLOCK;
        Slab schedules = new Slab(Math.multiplyExact(count, SCHEDULE_BYTES));
        C.expandKeys(level, keys, count, schedules.address());
        return new Keystreams() {
            @Override
            public void fill(long low, long high, Buffer out, int bytes) {
                C.keystreams(level, schedules.address(), count, low, high, out.address(), bytes);
                keepAlive(schedules, out);
            }

            @Override
            public void pair(long low, long high, Buffer row, Buffer firsts, Buffer sums) {
                C.pairStreams(
                        level,
                        schedules.address(),
                        count / 2,
                        low,
                        high,
                        row.address(),
                        firsts.address(),
                        sums.address(),
                        row.length());
                keepAlive(schedules, row, firsts, sums);
            }

            @Override
            public void fold(long low, long high, Buffer sums, int bytes) {
                C.foldStreams(
                        level, schedules.address(), count >> FoldedStreams.FOLD_BITS, low, high, sums.address(), bytes);
                keepAlive(schedules, sums);
            }
        };
    }

    @Override
    public void hash(long keyLow, long keyHigh, long tweak, long offsetLow, long offsetHigh, Buffer in, Buffer out) {
        C.hash(level, keyLow, keyHigh, tweak, offsetLow, offsetHigh, in.address(), out.address(), in.length() / BLOCK);
        keepAlive(in, out);
    }

    @Override
    public void transpose(Buffer in, int inStride, int rows, int columns, Buffer out, int outStride) {
        C.transpose(level, in.address(), inStride, rows, columns, out.address(), outStride);
        keepAlive(in, out);
    }

    @Override
    public void xor(Buffer a, Buffer b, Buffer out) {
        C.xorBytes(level, a.address(), b.address(), out.address(), out.length());
        keepAlive(a, b, out);
    }

    @Override
    public void addProducts(Buffer row, Buffer rows, Buffer sums) {
        C.addProducts(level, row.address(), rows.address(), sums.address(), row.length(), rows.length() / row.length());
        keepAlive(row, rows, sums);
    }

    @Override
    public void addSelected(Buffer choices, Buffer rows, int stride, Buffer sums, int bytes) {
        C.addSelected(level, choices.address(), rows.address(), stride, sums.address(), bytes, sums.length() / bytes);
        keepAlive(choices, rows, sums);
    }

    @Override
    public void xorGates(Buffer wires, Offsets gates, int bytes) {
        C.xorGates(level, wires.address(), gates.address(), gates.size() / 3, bytes);
        keepAlive(wires, gates);
    }

    @Override
    public void pack(Buffer wires, Offsets offsets, int rows, int lanes, Buffer out) {
        C.pack(level, wires.address(), offsets.address(), rows, offsets.size() / rows, lanes, out.address());
        keepAlive(wires, offsets, out);
    }

    @Override
    public void unpack(Buffer in, Buffer wires, Offsets offsets, int rows, int lanes) {
        C.unpack(level, in.address(), wires.address(), offsets.address(), rows, offsets.size() / rows, lanes);
        keepAlive(in, wires, offsets);
    }

    @Override
    public void halfGates(Buffer wires, Offsets gates, Offsets runs, int lanes, @Nullable Buffer delta, Buffer tables) {
        long secret = delta == null ? 0 : delta.address();
        C.halfGates(
                level, wires.address(), gates.address(), runs.address(), runs.size(), lanes, secret, tables.address());
        keepAlive(wires, gates, runs, delta, tables);
    }

    @Override
    public void encrypt(long keyLow, long keyHigh, Buffer in, Buffer out) {
        C.encryptBlocks(level, keyLow, keyHigh, in.address(), out.address(), in.length() / BLOCK);
        keepAlive(in, out);
    }

    @Override
    public void growLevel(
            long keyLow,
            long keyHigh,
            Trees.Level parents,
            int count,
            int width,
            int sign,
            Buffer corrections,
            Trees.Level children,
            Buffer sums) {
        C.growLevel(
                level,
                keyLow,
                keyHigh,
                sums.length() / BLOCK / width,
                parents.nodes().address(),
                parents.stride(),
                count,
                width,
                sign,
                corrections.address(),
                children.nodes().address(),
                children.stride(),
                sums.address());
        keepAlive(parents, corrections, children, sums);
    }

    @Override
    public void halfTree(
            long keyLow, long keyHigh, int depth, Buffer ots, @Nullable Buffer delta, Buffer message, Buffer leaves) {
        long secret = delta == null ? 0 : delta.address();
        C.halfTree(level, keyLow, keyHigh, depth, ots.address(), secret, message.address(), leaves.address());
        keepAlive(ots, delta, message, leaves);
    }

    @Override
    public void addCodeword(Buffer secret, Buffer positions, @Nullable Buffer factors, Buffer sums) {
        long weights = factors == null ? 0 : factors.address();
        C.addCodeword(level, secret.address(), positions.address(), weights, sums.address(), sums.length() / BLOCK);
        keepAlive(secret, positions, factors, sums);
    }

    @Override
    public void scanRows(Buffer rows, int rowBytes, Buffer bits, int stride, Buffer sums) {
        C.scanRows(
                level,
                rows.address(),
                rowBytes,
                rows.length() / rowBytes,
                bits.address(),
                stride,
                sums.length() / rowBytes,
                sums.address());
        keepAlive(rows, bits, sums);
    }

    /** C sees only addresses, so without this the collector could free memory in the middle of a call. */
    @SuppressWarnings("ReachabilityFenceUsage") // The C functions throw nothing.
    private static void keepAlive(@Nullable Object... owners) {
        Reference.reachabilityFence(owners);
    }

    /** The entry points of dispatch.c. */
    private static final class C {
        static native int bestLevel();

        static native void expandKeys(int level, byte[] keys, int count, long schedules);

        static native void keystreams(int level, long schedules, int count, long low, long high, long out, int bytes);

        static native void hash(
                int level, long keyLow, long keyHigh, long tweak, long low, long high, long in, long out, int blocks);

        static native void transpose(int level, long in, int inStride, int rows, int columns, long out, int outStride);

        static native void xorBytes(int level, long a, long b, long out, int bytes);

        static native void addProducts(int level, long row, long rows, long sums, int bytes, int count);

        static native void addSelected(int level, long choices, long rows, int stride, long sums, int bytes, int count);

        static native void xorGates(int level, long wires, long gates, int count, int bytes);

        static native void pack(int level, long wires, long offsets, int rows, int count, int lanes, long out);

        static native void unpack(int level, long in, long wires, long offsets, int rows, int count, int lanes);

        static native void halfGates(
                int level, long wires, long gates, long runs, int runCount, int lanes, long delta, long tables);

        static native void encryptBlocks(int level, long keyLow, long keyHigh, long in, long out, int blocks);

        static native void growLevel(
                int level,
                long keyLow,
                long keyHigh,
                int trees,
                long parents,
                int parentStride,
                int count,
                int width,
                int sign,
                long corrections,
                long children,
                int childStride,
                long sums);

        static native void halfTree(
                int level, long keyLow, long keyHigh, int depth, long ots, long delta, long message, long leaves);

        static native void pairStreams(
                int level, long schedules, int pairs, long low, long high, long row, long firsts, long sums, int bytes);

        static native void foldStreams(
                int level, long schedules, int groups, long low, long high, long sums, int bytes);

        static native void addCodeword(int level, long secret, long positions, long factors, long sums, int count);

        static native void scanRows(
                int level, long rows, int bytes, int count, long bits, int stride, int queries, long sums);
    }
}
