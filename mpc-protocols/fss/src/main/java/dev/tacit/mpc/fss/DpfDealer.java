package dev.tacit.mpc.fss;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.Trees;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Generates both parties' keys, following the two nodes on each point's path down its tree. */
final class DpfDealer {
    private final Kernel kernel;
    private final Dpf dpf;
    private final long[] points;
    private final List<DpfKeys> keys;
    private final Trees trees;

    DpfDealer(Kernel kernel, Dpf dpf, long[] points) {
        byte[] salt = AesCtr.random(kernel).nextBytes(BLOCK);
        this.kernel = kernel;
        this.dpf = dpf;
        this.points = points;
        this.keys = List.of(new DpfKeys(dpf, 0, points.length, salt), new DpfKeys(dpf, 1, points.length, salt));
        this.trees = new Trees(kernel, salt);
    }

    /**
     * Turns the sums of the left and right children into the corrections of a level: the seed of the side that leaves
     * the path, with control bits that make the parties differ only on it. This is linear, so it also serves for shares.
     *
     * @param losing the sum of the children that leave the path
     * @param one 1, or a share of it
     */
    static void correct(Buffer sums, int key, Gf128 losing, long turn, long one) {
        for (int side = 0; side < 2; side++) {
            long control = sums.getLong((2 * key + side) * BLOCK) & 1 ^ turn ^ (side == 0 ? one : 0);
            new Gf128(losing.low() & ~1L | control, losing.high()).write(sums, 2 * key + side);
        }
    }

    List<DpfKeys> deal(byte[] payloads) {
        try (Buffer path = Buffer.allocateDirty(2 * points.length * BLOCK)) {
            AesCtr.random(kernel).fill(path);
            for (int node = 0; node < 2 * points.length; node++) {
                path.putLong(node * BLOCK, path.getLong(node * BLOCK) & ~1L | node % 2);
                path.read(node * BLOCK, keys.get(node % 2).material, node / 2 * BLOCK, BLOCK);
            }
            IntStream.range(0, dpf.depth()).forEachOrdered(level -> descend(path, level));
            finish(path, payloads);
        }
        return keys;
    }

    private void descend(Buffer path, int level) {
        try (Buffer children = Buffer.allocateDirty(2 * path.length());
                Buffer unused = Buffer.allocate(path.length());
                Buffer corrections = Buffer.allocateDirty(path.length())) {
            Trees.Level parents = new Trees.Level(path, 2 * BLOCK);
            Trees.Level below = new Trees.Level(children, 4 * BLOCK);
            trees.grow(parents, 2, 2, Trees.Group.XOR, unused, below, corrections);
            for (int key = 0; key < points.length; key++) {
                long turn = dpf.turn(points[key], level);
                correct(corrections, key, child(corrections, key, turn ^ 1), turn, 1);
            }
            store(corrections, level);
            trees.grow(parents, 2, 2, Trees.Group.XOR, corrections, below, unused);
            for (int node = 0; node < 2 * points.length; node++) {
                child(children, node, dpf.turn(points[node / 2], level)).write(path, node);
            }
        }
    }

    /** The leaves' correction is what the two outputs on the path lack of the payload. */
    private void finish(Buffer path, byte[] payloads) {
        int bytes = dpf.leafBytes();
        try (Buffer outputs = Buffer.allocateDirty(2 * points.length * bytes);
                Buffer zeros = Buffer.allocate(points.length * bytes);
                Buffer sums = Buffer.allocateDirty(zeros.length());
                Buffer corrections = Buffer.copyOf(
                        dpf.output() == Dpf.Output.BIT
                                ? unitVectors()
                                : Blocks.resize(payloads, dpf.payloadBytes(), bytes))) {
            trees.grow(
                    new Trees.Level(path, 2 * BLOCK),
                    2,
                    bytes / BLOCK,
                    Trees.Group.XOR,
                    zeros,
                    new Trees.Level(outputs, 2 * bytes),
                    sums);
            if (dpf.output() == Dpf.Output.ADDITIVE) {
                for (int at = 0; at < corrections.length(); at += Long.BYTES) {
                    int first = at / bytes * 2 * bytes + at % bytes;
                    long sign = 2 * (path.getLong(at / bytes * 2 * BLOCK) & 1) - 1;
                    corrections.putLong(
                            at,
                            sign * (corrections.getLong(at) - outputs.getLong(first) + outputs.getLong(first + bytes)));
                }
            } else {
                kernel.xor(corrections, sums, corrections);
            }
            store(corrections, dpf.depth());
        }
    }

    private byte[] unitVectors() {
        ByteBuffer leaves = Blocks.words(new byte[points.length * BLOCK]);
        for (long point : points) {
            long upper = point >> 6 & 1;
            leaves.putLong((upper ^ 1) << point).putLong(upper << point);
        }
        return leaves.array();
    }

    private void store(Buffer corrections, int level) {
        keys.forEach(party -> corrections.read(0, party.material, party.correctionsAt(level, 0), corrections.length()));
    }

    /** One block of a pair, chosen by a mask. */
    private static Gf128 child(Buffer pairs, int pair, long side) {
        Gf128 left = Gf128.read(pairs, 2 * pair);
        Gf128 difference = left.plus(Gf128.read(pairs, 2 * pair + 1));
        return left.plus(new Gf128(difference.low() & -side, difference.high() & -side));
    }
}
