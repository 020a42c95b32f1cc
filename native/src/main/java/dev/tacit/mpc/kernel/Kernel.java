package dev.tacit.mpc.kernel;

import static dev.tacit.mpc.kernel.internal.Loops.require;

import dev.tacit.mpc.kernel.internal.KernelLoops;
import dev.tacit.mpc.kernel.internal.Loops;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * The loops that protocols spend their time in. Every kernel gives the same bytes, so parties on different kernels
 * work together, and no loop branches on or indexes by a secret; the Java kernel's AES is the JDK's. Threads may share a kernel.
 *
 * <p>A <em>wire</em> holds one bit per lane, padded to whole 64-bit words, or one 16-byte label per lane. A
 * <em>row</em> is a string of bits padded with zeros to whole bytes, lowest bit first. Lengths that do not fit are an
 * {@link IllegalArgumentException}.
 */
public final class Kernel {
    private static final Kernel JAVA = new Kernel("java", new JavaLoops());

    private final String name;
    private final Loops loops;

    private Kernel(String name, Loops loops) {
        this.name = name;
        this.loops = loops;
        KernelLoops.register(this, loops);
    }

    /** Returns the fastest kernel that runs here, with one logged warning if that is the Java one. */
    public static Kernel fastest() {
        return Loaded.KERNELS.get(0);
    }

    /** Returns the kernel written in Java, which runs everywhere. */
    public static Kernel java() {
        return JAVA;
    }

    /** Returns every kernel that runs here, fastest first. */
    public static List<Kernel> available() {
        return Loaded.KERNELS;
    }

    /** Returns the bytes of a row of so many bits. */
    public static int rowBytes(long bits) {
        return Math.toIntExact((bits + 7) / 8);
    }

    /** Returns the bytes of a wire with one bit in each of so many lanes. */
    public static int wireBytes(int lanes) {
        return (int) ((lanes + 63L) / 64 * Long.BYTES);
    }

    /** Returns {@code native-avx512}, {@code native-vaes}, {@code native-aesni}, {@code native-armv8} or {@code java}. */
    public String name() {
        return name;
    }

    /**
     * Transposes a matrix of bits: bit c of input row r becomes bit r of output row c. A stride is the distance in
     * bytes from one row to the next. The buffers must not overlap.
     */
    public void transpose(Buffer in, int inStride, int rows, int columns, Buffer out, int outStride) {
        require(rows > 0 && columns > 0, "the matrix is empty");
        require(inStride >= rowBytes(columns) && outStride >= rowBytes(rows), "a stride is shorter than its row");
        require((rows - 1L) * inStride + rowBytes(columns) <= in.length(), "the input is too short");
        require((columns - 1L) * outStride + rowBytes(rows) <= out.length(), "the output is too short");
        loops.transpose(in, inStride, rows, columns, out, outStride);
    }

    /** Sets {@code out} to {@code a ^ b}. It may be either of them. */
    public void xor(Buffer a, Buffer b, Buffer out) {
        require(a.length() == out.length() && b.length() == out.length(), "the lengths differ");
        loops.xor(a, b, out);
    }

    /** XORs {@code row & rows[i]} into {@code sums[i]}, for every row i of the first one's length. */
    public void addProducts(Buffer row, Buffer rows, Buffer sums) {
        require(row.length() > 0 && rows.length() % row.length() == 0, "the rows are not whole");
        require(rows.length() == sums.length(), "the lengths differ");
        loops.addProducts(row, rows, sums);
    }

    /**
     * XORs {@code rows[i]} into {@code sums[i]} where bit i of the choices is set, for rows of so many bytes. A single
     * row serves for all.
     */
    public void addSelected(Buffer choices, Buffer rows, Buffer sums, int bytes) {
        require(bytes > 0 && sums.length() % bytes == 0, "the rows are not whole");
        require(rows.length() == bytes || rows.length() == sums.length(), "the lengths differ");
        require(choices.length() >= rowBytes(sums.length() / bytes), "there are too few choices");
        loops.addSelected(choices, rows, rows.length() == bytes ? 0 : bytes, sums, bytes);
    }

    /** Encrypts each block by itself with AES-128, which makes a keyed function of it. {@code out} may be the input. */
    public void encrypt(byte[] key, Buffer in, Buffer out) {
        require(key.length == Loops.BLOCK, "a key is 16 bytes");
        require(in.length() == out.length() && in.length() % Loops.BLOCK == 0, "the blocks are not whole");
        ByteBuffer halves = ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN);
        loops.encrypt(halves.getLong(0), halves.getLong(Long.BYTES), in, out);
    }

    /** Evaluates XOR gates in order on bit-sliced wires. A gate is three offsets: two operands and the result. */
    public void xorGates(Buffer wires, Offsets gates, int lanes) {
        require(lanes > 0 && gates.size() % 3 == 0, "the gates are not whole");
        require(gates.fit(wires, wireBytes(lanes)), "a wire lies outside the buffer");
        loops.xorGates(wires, gates, wireBytes(lanes));
    }

    /** Concatenates the lanes of bit-sliced wires into rows; each row takes the next equal part of the offsets. */
    public void pack(Buffer wires, Offsets offsets, int rows, int lanes, Buffer out) {
        checkRows(wires, offsets, rows, lanes, out);
        loops.pack(wires, offsets, rows, lanes, out);
    }

    /** Undoes {@link #pack}. */
    public void unpack(Buffer in, Buffer wires, Offsets offsets, int rows, int lanes) {
        checkRows(wires, offsets, rows, lanes, in);
        loops.unpack(in, wires, offsets, rows, lanes);
    }

    @Override
    public String toString() {
        return name;
    }

    private static void checkRows(Buffer wires, Offsets offsets, int rows, int lanes, Buffer dense) {
        require(rows > 0 && lanes > 0 && offsets.size() % rows == 0, "the rows are not whole");
        require(offsets.fit(wires, wireBytes(lanes)), "a wire lies outside the buffer");
        long bytes = (long) rows * rowBytes((long) (offsets.size() / rows) * lanes);
        require(dense.length() == bytes, "the rows have another length");
    }

    /** Loads the library on first use, so that asking for the Java kernel never touches JNA. */
    private static final class Loaded {
        static final List<Kernel> KERNELS = load();

        private static List<Kernel> load() {
            List<Kernel> kernels = new ArrayList<>(List.of(JAVA));
            String reason = "this processor has no AES instructions";
            try {
                List<String> names = NativeLoops.levels();
                int best = NativeLoops.load();
                for (int level = 1; level <= best; level++) {
                    kernels.add(0, new Kernel(names.get(level - 1), new NativeLoops(level)));
                }
            } catch (IOException | LinkageError e) {
                reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            }
            if (kernels.size() == 1) {
                System.getLogger("dev.tacit.mpc.kernel")
                        .log(Level.WARNING, "The native kernel did not load, so the slower Java one runs: " + reason);
            }
            return List.copyOf(kernels);
        }
    }
}
