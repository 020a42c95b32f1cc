package dev.tacit.mpc.fss;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Session;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.fss.internal.Pairing;
import dev.tacit.mpc.fss.internal.SharedBits;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import dev.tacit.mpc.kernel.internal.Trees;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** One party's trees for some of the keys of a {@link JointDpf}, grown side by side. */
final class JointTrees implements AutoCloseable {
    private static final int BYTES_AT_ONCE = 16 << 20;
    private static final int LEAF_BITS = 7;
    /** For each bit of a place in a word, the places where it is clear. */
    private static final long[] LOWER = {
        0x5555555555555555L,
        0x3333333333333333L,
        0x0f0f0f0f0f0f0f0fL,
        0x00ff00ff00ff00ffL,
        0x0000ffff0000ffffL,
        0xffffffffL
    };

    private final Session session;
    private final Channel channel;
    private final DpfKeys keys;
    private final Dpf dpf;
    private final int first;
    private final long[] shares;
    private final int leaves;
    private final Trees trees;
    private Trees.Level parents;
    private Trees.Level children;

    JointTrees(Session session, DpfKeys keys, int first, long[] shares, int leaves) {
        this.session = session;
        this.channel = Pairing.channel(session);
        this.keys = keys;
        this.dpf = keys.dpf;
        this.first = first;
        this.shares = shares;
        this.leaves = leaves;
        this.trees = keys.trees(session.options().kernel(), first);
        int stride = stride(dpf, leaves);
        this.parents = new Trees.Level(Buffer.allocateDirty(shares.length * stride), stride);
        this.children = new Trees.Level(Buffer.allocateDirty(shares.length * stride), stride);
    }

    static int atOnce(Dpf dpf, int leaves) {
        return Math.max(1, BYTES_AT_ONCE / stride(dpf, leaves));
    }

    /** Fills in these keys' material, given the padded payload shares of all keys. */
    void grow(byte[] payloads) {
        plant();
        int count = shares.length;
        int levels = dpf.depth() + (dpf.output() == Dpf.Output.BIT ? LEAF_BITS : 0);
        long[] turns = new long[levels * count];
        Arrays.setAll(turns, i -> shares[i % count] >>> (levels - 1 - i / count) & 1);
        try (SharedBits bits = new SharedBits(session, turns);
                Buffer last = Buffer.allocate(count * dpf.leafBytes())) {
            IntStream.range(0, dpf.depth()).forEachOrdered(level -> descend(bits, level));
            if (dpf.output() == Dpf.Output.BIT) {
                unitVectors(bits, last);
            } else {
                last.write(0, payloads, first * dpf.leafBytes(), last.length());
            }
            byte[] corrections = dpf.output() == Dpf.Output.ADDITIVE ? openAdditive(last) : openXor(last);
            System.arraycopy(corrections, 0, keys.material, keys.correctionsAt(dpf.depth(), first), corrections.length);
        }
    }

    @Override
    public void close() {
        parents.nodes().close();
        children.nodes().close();
    }

    private static int stride(Dpf dpf, int leaves) {
        return leaves * dpf.leafBytes() + leaves % 2 * BLOCK;
    }

    private void plant() {
        byte[] roots = AesCtr.random(session.options().kernel()).nextBytes(shares.length * BLOCK);
        for (int key = 0; key < shares.length; key++) {
            roots[key * BLOCK] = (byte) (roots[key * BLOCK] & ~1 | keys.party);
            parents.nodes().write(key * parents.stride(), roots, key * BLOCK, BLOCK);
        }
        System.arraycopy(roots, 0, keys.material, first * BLOCK, roots.length);
    }

    /** The losing side is right ^ turn (left ^ right). */
    private void descend(SharedBits bits, int level) {
        int count = shares.length;
        int nodes = ((leaves - 1) >> (dpf.depth() - level)) + 1;
        try (Buffer sums = Buffer.allocateDirty(2 * count * BLOCK);
                Buffer corrections = Buffer.allocate(sums.length());
                Buffer differences = Buffer.allocateDirty(count * BLOCK)) {
            trees.grow(parents, nodes, 2, Trees.Group.XOR, corrections, children, sums);
            for (int key = 0; key < count; key++) {
                Gf128.read(sums, 2 * key).plus(Gf128.read(sums, 2 * key + 1)).write(differences, key);
            }
            bits.multiply(differences);
            for (int key = 0; key < count; key++) {
                Gf128 losing = Gf128.read(sums, 2 * key + 1).plus(Gf128.read(differences, key));
                DpfDealer.correct(sums, key, losing, dpf.turn(shares[key], level), keys.party);
            }
            byte[] opened = Pairing.open(channel, DpfEncoding.packLevel(sums.toByteArray(), 0, count));
            DpfEncoding.unpackLevel(opened, count, keys.material, keys.correctionsAt(level, first));
            corrections.write(0, keys.material, keys.correctionsAt(level, first), corrections.length());
            trees.grow(parents, nodes, 2, Trees.Group.XOR, corrections, children, sums);
        }
        Trees.Level spent = parents;
        parents = children;
        children = spent;
    }

    /** Shares the point's bit of its leaf: starting at place 0, each set bit of the place swaps halves of that size. */
    private void unitVectors(SharedBits bits, Buffer vectors) {
        IntStream.range(0, shares.length).forEach(key -> vectors.putLong(key * BLOCK, keys.party));
        try (Buffer changes = Buffer.allocateDirty(vectors.length())) {
            for (int bit = LEAF_BITS - 1; bit >= 0; bit--) {
                for (int at = 0; at < vectors.length(); at += Long.BYTES) {
                    long word = vectors.getLong(at);
                    long swapped = bit == LOWER.length
                            ? vectors.getLong(at ^ Long.BYTES)
                            : (word & LOWER[bit]) << (1 << bit) | (word >>> (1 << bit) & LOWER[bit]);
                    changes.putLong(at, word ^ swapped);
                }
                bits.multiply(changes);
                session.options().kernel().xor(vectors, changes, vectors);
            }
        }
    }

    private byte[] openXor(Buffer payloads) {
        return Pairing.open(channel, Blocks.xor(payloads.toByteArray(), sumOfLeaves(Trees.Group.XOR, 0)));
    }

    /**
     * The correction is the payload less both sums, negated if the second party has the control bit on the path. The
     * parties' signed counts of control bits add up to 1 or -1, so bit 1 of each is a share of that.
     */
    private byte[] openAdditive(Buffer payloads) {
        ByteBuffer sums = Blocks.words(sumOfLeaves(keys.group(), 0));
        ByteBuffer counted = Blocks.words(sumOfLeaves(keys.group(), 1));
        long[] signs = new long[shares.length];
        Arrays.setAll(
                signs, key -> (counted.getLong(key * dpf.leafBytes()) - sums.getLong(key * dpf.leafBytes())) >> 1 & 1);
        for (int at = 0; at < payloads.length(); at += Long.BYTES) {
            payloads.putLong(at, payloads.getLong(at) - sums.getLong(at));
        }
        try (SharedBits bits = new SharedBits(session, signs)) {
            bits.negate(payloads, shares.length);
        }
        channel.send(payloads.toByteArray());
        ByteBuffer opened = Blocks.words(channel.receiveBytes(payloads.length()));
        for (int at = 0; at < payloads.length(); at += Long.BYTES) {
            opened.putLong(at, opened.getLong(at) + payloads.getLong(at));
        }
        return opened.array();
    }

    private byte[] sumOfLeaves(Trees.Group group, long correction) {
        try (Buffer corrections = Buffer.allocateDirty(shares.length * dpf.leafBytes());
                Buffer sums = Buffer.allocateDirty(corrections.length())) {
            corrections.fill(0, corrections.length() / Long.BYTES, correction);
            trees.grow(parents, leaves, dpf.leafBytes() / BLOCK, group, corrections, children, sums);
            return sums.toByteArray();
        }
    }
}
