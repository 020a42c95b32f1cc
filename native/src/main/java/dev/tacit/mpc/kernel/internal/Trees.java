package dev.tacit.mpc.kernel.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Trees of pseudorandom blocks, the heart of function secret sharing. The lowest bit of a node is its control bit, and
 * the other 127 are its seed. Every tree has its own AES key, which counts up from a public random salt, so that one
 * guess at a seed cannot be tested against many trees. Threads may share it.
 */
public final class Trees {
    /** How the children of a level are corrected and summed. */
    public enum Group {
        /** Bit by bit. */
        XOR(0),
        /** As 64-bit words. */
        ADD(1),
        /** As 64-bit words, which are negated after the correction. */
        SUBTRACT(-1);

        final int sign;

        Group(int sign) {
            this.sign = sign;
        }
    }

    /**
     * A level of each of several trees.
     *
     * @param stride the bytes from one tree's first node to the next tree's
     */
    public record Level(Buffer nodes, int stride) {}

    private final Loops loops;
    private final long keyLow;
    private final long keyHigh;

    /** Takes 16 bytes that are random and fresh, though not secret. */
    public Trees(Kernel kernel, byte[] salt) {
        Loops.require(salt.length == Loops.BLOCK, "a salt is 16 bytes");
        ByteBuffer key = ByteBuffer.wrap(salt).order(ByteOrder.LITTLE_ENDIAN);
        this.loops = KernelLoops.of(kernel);
        this.keyLow = key.getLong();
        this.keyHigh = key.getLong();
    }

    /**
     * Gives so many parents in each of the first trees {@code width} children each, side by side. Child j of the seed s
     * is AES(s ^ j) ^ s ^ j, plus the tree's correction j if the parent's control bit is set. The levels must not overlap.
     *
     * @param corrections {@code width} blocks for each tree
     * @param sums receives, for each tree, the sum of all children j
     */
    public void grow(
            Level parents, int count, int width, Group group, Buffer corrections, Level children, Buffer sums) {
        long family = (long) width * Loops.BLOCK;
        Loops.require(
                count > 0 && width > 0 && sums.length() > 0 && sums.length() % family == 0, "the trees are not whole");
        Loops.require(corrections.length() == sums.length(), "the lengths differ");
        int trees = (int) (sums.length() / family);
        Loops.require(fits(parents, trees, (long) count * Loops.BLOCK), "the parents lie outside their buffer");
        Loops.require(fits(children, trees, count * family), "the children lie outside their buffer");
        loops.growLevel(keyLow, keyHigh, parents, count, width, group.sign, corrections, children, sums);
    }

    /**
     * Grows the correlated tree of Guo et al., "Half-Tree" (ePrint 2022/1431), as the sender of its OTs. The children of
     * node x at position i of level l are H(x) at i and x ^ H(x) at i + 2^l, for H(x) = AES(s(x)) ^ s(x) with s(low,
     * high) = (high, low ^ high) and the control bit cleared.
     *
     * @param tree a number that no other tree under this salt has
     * @param ots the sender's block of one correlated OT per level, with its control bit clear
     * @param delta their correlation, whose control bit counts as set
     * @param message receives one block less than there are levels
     */
    public void offer(long tree, Buffer ots, Buffer delta, Buffer message, Buffer leaves) {
        Loops.require(delta.length() == Loops.BLOCK, "delta is one block");
        loops.halfTree(keyLow + tree, keyHigh, depth(ots, message, leaves), ots, delta, message, leaves);
    }

    /**
     * Grows the leaves that the sender {@linkplain #offer offered}, but for one that differs by delta and so has its control
     * bit set. Bit l of its position is the opposite of choice l.
     *
     * @param ots the receiver's block of each OT, with its choice as the control bit
     */
    public void puncture(long tree, Buffer ots, Buffer message, Buffer leaves) {
        loops.halfTree(keyLow + tree, keyHigh, depth(ots, message, leaves), ots, null, message, leaves);
    }

    private static int depth(Buffer ots, Buffer message, Buffer leaves) {
        int depth = ots.length() / Loops.BLOCK;
        Loops.require(depth > 0 && depth < 27 && leaves.length() == Loops.BLOCK << depth, "every level needs an OT");
        Loops.require(message.length() == (depth - 1) * Loops.BLOCK, "the message has another length");
        return depth;
    }

    private static boolean fits(Level level, int trees, long bytes) {
        return level.stride() >= bytes
                && (trees - 1L) * level.stride() + bytes <= level.nodes().length();
    }
}
