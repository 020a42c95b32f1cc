package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.fss.internal.Pairing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Generates {@link DpfKeys} between their two holders, with no dealer, after Doerner and shelat, "Scaling ORAM for Secure
 * Computation" (2017). Each party grows its whole tree, so that the sums of a level are shares of the children on the
 * path, and OTs select the correction from those. A semi-honest party learns its keys and nothing else.
 *
 * <p>The work is linear in the domain, and the messages are two exchanges per level. Payloads are shares in the form of
 * the kind's output, one after the other, and empty for bits. Both parties call in the same order, between programs.
 *
 * <p>Threads may share it.
 */
public final class JointDpf {
    /** The most bytes that the whole domain's outputs may take. */
    public static final int MAX_OUTPUT_BYTES = 1 << 29;

    private JointDpf() {}

    /**
     * Generates keys to points of which each party has an XOR share. Only as many low bits count as the last point of the
     * domain has, or seven for a smaller domain of bits; if they give a point past the domain, the function is zero.
     */
    public static DpfKeys ofShared(Session session, Dpf dpf, long[] pointShares, byte[] payloadShares) {
        return generate(session, dpf, pointShares, payloadShares, null);
    }

    /** Generates keys to points that this party knows, while the other calls {@link #ofPeers}. */
    public static DpfKeys ofOwn(Session session, Dpf dpf, long[] points, byte[] payloadShares) {
        dpf.checkPoints(points);
        return generate(session, dpf, points, payloadShares, session.me());
    }

    /** Generates keys to so many points that the other party knows. */
    public static DpfKeys ofPeers(Session session, Dpf dpf, int points, byte[] payloadShares) {
        return generate(session, dpf, new long[points], payloadShares, Pairing.other(session));
    }

    private static DpfKeys generate(Session session, Dpf dpf, long[] shares, byte[] payloads, @Nullable Party owner) {
        dpf.checkPayloads(shares.length, payloads);
        checkArgument(
                dpf.leaves() <= MAX_OUTPUT_BYTES / dpf.leafBytes(), "the domain is too large to generate keys jointly");
        byte[] salt = Pairing.agree(
                session, shares.length + " keys of " + dpf + (owner == null ? "" : " to the points of " + owner));
        DpfKeys keys = new DpfKeys(dpf, session.me().index(), shares.length, salt);
        // A path that left the grown part of a tree would show, so only for a checked point does the tree end with the
        // domain.
        int leaves = owner != null ? (int) dpf.leaves() : 1 << dpf.depth();
        int atOnce = JointTrees.atOnce(dpf, leaves);
        byte[] padded = dpf.output() == Dpf.Output.BIT
                ? payloads
                : Blocks.resize(payloads, dpf.payloadBytes(), dpf.leafBytes());
        for (int first = 0; first < shares.length; first += atOnce) {
            long[] some = Arrays.copyOfRange(shares, first, Math.min(shares.length, first + atOnce));
            try (JointTrees trees = new JointTrees(session, keys, first, some, leaves)) {
                trees.grow(padded);
            }
        }
        return keys;
    }
}
