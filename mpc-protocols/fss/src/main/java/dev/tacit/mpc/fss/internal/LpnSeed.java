package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.math.IntMath;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.internal.LocalCode;
import java.math.RoundingMode;

/**
 * The correlations that one instance of LPN uses up, and that its outputs renew: the secret, and a few for each tree.
 *
 * <p>An instance has a secret of k = 65,536, a length of n = 870,400, and regular noise of weight t = 850: one point in
 * each tree of 1,024 leaves. These are the parameters {@code ferret_b10} of the emp-ot library (July 2026), which puts
 * them at 128 bits against Gaussian elimination, information set decoding, and the algebraic and hybrid attacks on regular
 * noise. Every tree leaves an equal part of its outputs to the next instance, so that all trees cost the same.
 */
public final class LpnSeed implements AutoCloseable {
    public static final int DEPTH = 10;
    public static final int LEAVES = 1 << DEPTH;
    /** What a tree's sender sends. */
    public static final int MESSAGE_BYTES = (DEPTH - 1) * BLOCK;

    private static final int TREES = 850;

    private final int perTree;
    private final int keptBytes;
    private Buffer current;
    private Buffer next;
    private int tree;

    /** Starts with {@link #all} still to be filled. */
    public LpnSeed(int perTree) {
        this.perTree = perTree;
        this.keptBytes = (LEAVES - usable(perTree)) * BLOCK;
        this.current = Buffer.allocateDirty(TREES * keptBytes);
        this.next = Buffer.allocateDirty(TREES * keptBytes);
    }

    /** The outputs of a tree that are left for the user. */
    public static int usable(int perTree) {
        return LEAVES - perTree - IntMath.divide(LocalCode.DIMENSION, TREES, RoundingMode.CEILING);
    }

    /** The trees that give so many outputs. */
    public static int trees(int count, int perTree) {
        return IntMath.divide(count, usable(perTree), RoundingMode.CEILING);
    }

    public Buffer all() {
        return current.slice(0, (LocalCode.DIMENSION + TREES * perTree) * BLOCK);
    }

    public Buffer secret() {
        return current.slice(0, LocalCode.DIMENSION * BLOCK);
    }

    public Buffer ofTree() {
        return current.slice((LocalCode.DIMENSION + tree * perTree) * BLOCK, perTree * BLOCK);
    }

    /** Keeps its part of a tree's outputs, copies as many of the rest as fit, and moves on to the next tree. */
    public void divide(Buffer outputs, Buffer out) {
        next.write(tree * keptBytes, outputs, 0, keptBytes);
        out.write(0, outputs, keptBytes, Math.min(out.length(), outputs.length() - keptBytes));
        if (++tree == TREES) {
            tree = 0;
            Buffer spent = current;
            current = next;
            next = spent;
        }
    }

    @Override
    public void close() {
        current.close();
        next.close();
    }
}
