package dev.tacit.mpc.kernel;

import static dev.tacit.mpc.kernel.internal.Loops.BLOCK;

import dev.tacit.mpc.kernel.internal.Trees;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** {@link Trees} in Java. */
final class JavaTrees {
    private JavaTrees() {}

    /** Grows one tree's level. The corrections and the sums are that tree's. */
    static void grow(JavaAes aes, Buffer parents, int sign, Buffer corrections, Buffer children, Buffer sums) {
        int count = parents.length() / BLOCK;
        int width = sums.length() / BLOCK;
        int batch = Math.min(count, JavaAes.BATCH_BLOCKS);
        ByteBuffer seeds = JavaAes.blocks(batch);
        ByteBuffer encrypted = JavaAes.blocks(batch);
        sums.clear();
        for (int first = 0; first < count; first += batch) {
            int bytes = Math.min(batch, count - first) * BLOCK;
            for (int child = 0; child < width; child++) {
                parents.read(first * BLOCK, seeds.array(), 0, bytes);
                for (int at = 0; at < bytes; at += BLOCK) {
                    seeds.putLong(at, seeds.getLong(at) & ~1L ^ child);
                }
                aes.encrypt(seeds, encrypted, bytes);
                for (int at = 0; at < bytes; at += Long.BYTES) {
                    int parent = first + at / BLOCK;
                    int word = child * BLOCK + at % BLOCK;
                    long raw = seeds.getLong(at) ^ encrypted.getLong(at);
                    long correction = -(parents.getLong(parent * BLOCK) & 1) & corrections.getLong(word);
                    long value = sign == 0 ? raw ^ correction : sign * (raw + correction);
                    children.putLong(parent * width * BLOCK + word, value);
                    sums.putLong(word, sign == 0 ? sums.getLong(word) ^ value : sums.getLong(word) + value);
                }
            }
        }
    }

    static void halfTree(JavaAes aes, int depth, Buffer ots, @Nullable Buffer delta, Buffer message, Buffer leaves) {
        Gf128 offset = delta == null ? new Gf128(1, 0) : seed(Gf128.read(delta, 0));
        Gf128.read(ots, 0).write(leaves, 0);
        Gf128.read(ots, 0).plus(offset).write(leaves, 1);
        ByteBuffer mixed = JavaAes.blocks(1 << (depth - 1));
        ByteBuffer encrypted = JavaAes.blocks(1 << (depth - 1));
        for (int level = 1; level < depth; level++) {
            int count = 1 << level;
            mixed.clear();
            for (int i = 0; i < count; i++) {
                Gf128 node = Gf128.read(leaves, i);
                mixed.putLong(node.high()).putLong(node.low() ^ node.high());
            }
            aes.encrypt(mixed, encrypted, count * BLOCK);
            Gf128 total = Gf128.read(ots, level);
            for (int i = 0; i < count; i++) {
                Gf128 hashed = seed(block(mixed, i).plus(block(encrypted, i)));
                hashed.plus(Gf128.read(leaves, i)).write(leaves, count + i);
                hashed.write(leaves, i);
                total = total.plus(hashed);
            }
            if (delta == null) {
                patch(leaves, count, total.plus(seed(Gf128.read(message, level - 1))));
            } else {
                total.write(message, level - 1);
            }
        }
    }

    private static void patch(Buffer leaves, int count, Gf128 patch) {
        for (int i = 0; i < count; i++) {
            Gf128 right = Gf128.read(leaves, count + i);
            long mask = -(right.low() & 1);
            Gf128 here = new Gf128(patch.low() & mask, patch.high() & mask);
            right.plus(here).write(leaves, count + i);
            Gf128.read(leaves, i).plus(here).write(leaves, i);
        }
    }

    private static Gf128 seed(Gf128 node) {
        return new Gf128(node.low() & ~1L, node.high());
    }

    private static Gf128 block(ByteBuffer blocks, int index) {
        return new Gf128(blocks.getLong(index * BLOCK), blocks.getLong(index * BLOCK + Long.BYTES));
    }
}
