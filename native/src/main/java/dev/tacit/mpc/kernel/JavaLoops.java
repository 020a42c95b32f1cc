package dev.tacit.mpc.kernel;

import dev.tacit.mpc.kernel.internal.Loops;
import dev.tacit.mpc.kernel.internal.Trees;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The loops in Java, for platforms without the C kernel. */
final class JavaLoops implements Loops {
    @Override
    public Keystreams keystreams(byte[] keys) {
        return new JavaKeystreams(this, keys);
    }

    @Override
    public void hash(long keyLow, long keyHigh, long tweak, long offsetLow, long offsetHigh, Buffer in, Buffer out) {
        JavaAes aes = new JavaAes(keyLow, keyHigh);
        int batch = Math.min(JavaAes.BATCH_BLOCKS, in.length() / BLOCK);
        ByteBuffer x = JavaAes.blocks(batch);
        ByteBuffer inner = JavaAes.blocks(batch);
        ByteBuffer outer = JavaAes.blocks(batch);
        for (int at = 0; at < in.length(); at += x.capacity()) {
            int bytes = Math.min(x.capacity(), in.length() - at);
            for (int i = 0; i < bytes; i += BLOCK) {
                x.putLong(i, in.getLong(at + i) ^ offsetLow);
                x.putLong(i + Long.BYTES, in.getLong(at + i + Long.BYTES) ^ offsetHigh);
            }
            aes.hash(x, bytes, tweak + at / BLOCK, 0, inner, outer);
            out.write(at, x.array(), 0, bytes);
        }
    }

    @Override
    public void transpose(Buffer in, int inStride, int rows, int columns, Buffer out, int outStride) {
        long[] square = new long[Long.SIZE];
        for (int row = 0; row < rows; row += Long.SIZE) {
            int height = Math.min(Long.SIZE, rows - row);
            for (int column = 0; column < columns; column += Long.SIZE) {
                int width = Math.min(Long.SIZE, columns - column);
                for (int i = 0; i < Long.SIZE; i++) {
                    square[i] = i < height ? load(in, (row + i) * inStride + column / 8, (width + 7) / 8) : 0;
                }
                transposeSquare(square);
                for (int i = 0; i < width; i++) {
                    store(out, (column + i) * outStride + row / 8, (height + 7) / 8, square[i]);
                }
            }
        }
    }

    @Override
    public void xor(Buffer a, Buffer b, Buffer out) {
        for (int at = 0; at < out.length(); at += Long.BYTES) {
            int bytes = out.length() - at;
            store(out, at, bytes, load(a, at, bytes) ^ load(b, at, bytes));
        }
    }

    @Override
    public void addProducts(Buffer row, Buffer rows, Buffer sums) {
        for (int start = 0; start < sums.length(); start += row.length()) {
            for (int at = 0; at < row.length(); at += Long.BYTES) {
                int bytes = row.length() - at;
                long product = load(row, at, bytes) & load(rows, start + at, bytes);
                store(sums, start + at, bytes, load(sums, start + at, bytes) ^ product);
            }
        }
    }

    @Override
    public void addSelected(Buffer choices, Buffer rows, int stride, Buffer sums, int bytes) {
        for (int row = 0; row < sums.length() / bytes; row++) {
            long mask = -choices.getBit(row);
            for (int at = 0; at < bytes; at += Long.BYTES) {
                long selected = mask & load(rows, row * stride + at, bytes - at);
                store(sums, row * bytes + at, bytes - at, load(sums, row * bytes + at, bytes - at) ^ selected);
            }
        }
    }

    @Override
    public void xorGates(Buffer wires, Offsets gates, int bytes) {
        xorGates(wires, gates, 0, gates.size() / 3, bytes);
    }

    static void xorGates(Buffer wires, Offsets gates, int first, int count, int bytes) {
        for (int gate = first; gate < first + count; gate++) {
            int a = gates.get(3 * gate);
            int b = gates.get(3 * gate + 1);
            int out = gates.get(3 * gate + 2);
            for (int at = 0; at < bytes; at += Long.BYTES) {
                wires.putLong(out + at, wires.getLong(a + at) ^ wires.getLong(b + at));
            }
        }
    }

    @Override
    public void pack(Buffer wires, Offsets offsets, int rows, int lanes, Buffer out) {
        int count = offsets.size() / rows;
        int at = 0;
        for (int row = 0; row < rows; row++) {
            long pending = 0;
            int filled = 0;
            for (int i = 0; i < count; i++) {
                int wire = offsets.get(row * count + i);
                for (int left = lanes; left > 0; left -= Long.SIZE, wire += Long.BYTES) {
                    int bits = Math.min(Long.SIZE, left);
                    long word = wires.getLong(wire) & -1L >>> -bits;
                    pending |= word << filled;
                    if (filled + bits >= Long.SIZE) {
                        out.putLong(at, pending);
                        at += Long.BYTES;
                        pending = word >>> 1 >>> ~filled;
                    }
                    filled = (filled + bits) % Long.SIZE;
                }
            }
            store(out, at, (filled + 7) / 8, pending);
            at += (filled + 7) / 8;
        }
    }

    @Override
    public void unpack(Buffer in, Buffer wires, Offsets offsets, int rows, int lanes) {
        int count = offsets.size() / rows;
        for (int i = 0; i < offsets.size(); i++) {
            long bit = (long) (i % count) * lanes;
            int at = i / count * (in.length() / rows) + (int) (bit / 8);
            int shift = (int) (bit % 8);
            int wire = offsets.get(i);
            for (int left = lanes; left > 0; left -= Long.SIZE, wire += Long.BYTES, at += Long.BYTES) {
                long next = at + Long.BYTES < in.length() ? in.getByte(at + Long.BYTES) : 0;
                long word = load(in, at, in.length() - at) >>> shift | next << 1 << ~shift;
                wires.putLong(wire, word & -1L >>> -Math.min(Long.SIZE, left));
            }
        }
    }

    @Override
    public void halfGates(Buffer wires, Offsets gates, Offsets runs, int lanes, @Nullable Buffer delta, Buffer tables) {
        JavaHalfGates ands = new JavaHalfGates(wires, delta, tables);
        for (int run = 0, gate = 0; run < runs.size(); gate += runs.get(run++)) {
            if (run % 2 == 0) {
                xorGates(wires, gates, gate, runs.get(run), lanes * BLOCK);
            } else {
                ands.run(gates, gate, runs.get(run), lanes);
            }
        }
    }

    @Override
    public void encrypt(long keyLow, long keyHigh, Buffer in, Buffer out) {
        JavaAes aes = new JavaAes(keyLow, keyHigh);
        ByteBuffer plain = JavaAes.blocks(Math.min(JavaAes.BATCH_BLOCKS, in.length() / BLOCK));
        ByteBuffer encrypted = JavaAes.blocks(plain.capacity() / BLOCK);
        for (int at = 0; at < in.length(); at += plain.capacity()) {
            int bytes = Math.min(plain.capacity(), in.length() - at);
            in.read(at, plain.array(), 0, bytes);
            aes.encrypt(plain, encrypted, bytes);
            out.write(at, encrypted.array(), 0, bytes);
        }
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
        int family = width * BLOCK;
        for (int tree = 0; tree < sums.length() / family; tree++) {
            JavaTrees.grow(
                    new JavaAes(keyLow + tree, keyHigh),
                    parents.nodes().slice(tree * parents.stride(), count * BLOCK),
                    sign,
                    corrections.slice(tree * family, family),
                    children.nodes().from(tree * children.stride()),
                    sums.slice(tree * family, family));
        }
    }

    @Override
    public void halfTree(
            long keyLow, long keyHigh, int depth, Buffer ots, @Nullable Buffer delta, Buffer message, Buffer leaves) {
        JavaTrees.halfTree(new JavaAes(keyLow, keyHigh), depth, ots, delta, message, leaves);
    }

    @Override
    public void addCodeword(Buffer secret, Buffer positions, @Nullable Buffer factors, Buffer sums) {
        JavaSums.addCodeword(secret, positions, factors, sums);
    }

    @Override
    public void scanRows(Buffer rows, int rowBytes, Buffer bits, int stride, Buffer sums) {
        JavaSums.scanRows(rows, rowBytes, bits, stride, sums);
    }

    private static void transposeSquare(long[] square) {
        long mask = 0xffff_ffffL;
        for (int distance = 32; distance > 0; distance >>= 1, mask ^= mask << distance) {
            for (int i = 0; i < Long.SIZE; i = (i + distance + 1) & ~distance) {
                long difference = (square[i] >>> distance ^ square[i + distance]) & mask;
                square[i + distance] ^= difference;
                square[i] ^= difference << distance;
            }
        }
    }

    /** Reads a word, or fewer bytes where there are fewer. */
    private static long load(Buffer buffer, int at, int bytes) {
        if (bytes >= Long.BYTES) {
            return buffer.getLong(at);
        }
        long word = 0;
        for (int i = 0; i < bytes; i++) {
            word |= Byte.toUnsignedLong(buffer.getByte(at + i)) << 8 * i;
        }
        return word;
    }

    private static void store(Buffer buffer, int at, int bytes, long word) {
        if (bytes >= Long.BYTES) {
            buffer.putLong(at, word);
            return;
        }
        for (int i = 0; i < bytes; i++) {
            buffer.putByte(at + i, (byte) (word >>> 8 * i));
        }
    }
}
