package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.fss.internal.LpnSeed;
import dev.tacit.mpc.fss.internal.MarkedOts;
import dev.tacit.mpc.fss.internal.Pairing;
import dev.tacit.mpc.fss.internal.SilentSource;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.TweakableHash;
import dev.tacit.mpc.kernel.internal.LocalCode;
import dev.tacit.mpc.kernel.internal.Trees;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Random vector OLE over GF(2^128): the sender gets delta and a vector v, the receiver vectors u and w = v + u delta, at
 * about 0.2 bytes an element. Against a semi-honest peer and under LPN, neither learns the other's part.
 *
 * <p>This is Boyle, Couteau, Gilboa and Ishai, "Compressing Vector OLE" (2018), with the regular noise and the renewal of
 * Weng, Yang, Katz and Wang, "Wolverine" (2021): a multi-point function with one point in each tree shares delta times
 * a sparse vector, and the codeword of earlier correlations makes that dense. The parties create their sides and make their
 * requests in the same order, between programs. For one thread at a time.
 */
public abstract sealed class Vole implements AutoCloseable permits Vole.Sender, Vole.Receiver {
    private static final int OTS_PER_TREE = LpnSeed.DEPTH * BLOCK;
    private static final int TREE_BYTES = LpnSeed.LEAVES * BLOCK;
    private static final int USABLE_BYTES = LpnSeed.usable(1) * BLOCK;
    private static final int MESSAGE_BYTES = LpnSeed.MESSAGE_BYTES + BLOCK;
    private static final int ELEMENTS_AT_ONCE = 512;

    final Kernel kernel;
    final Channel channel;
    final CorrelatedOts ots;
    final Trees trees;
    final TweakableHash hash;
    final LocalCode code;
    long tree;

    private Vole(Session session, Party sender) {
        this.kernel = session.options().kernel();
        this.channel = Pairing.channel(session);
        this.ots = session.ots(Pairing.other(session));
        AesCtr salts = new AesCtr(kernel, Pairing.agree(session, "VOLE from " + sender));
        this.trees = new Trees(kernel, salts.nextBytes(BLOCK));
        this.hash = new TweakableHash(kernel, salts.nextBytes(BLOCK));
        this.code = new LocalCode(kernel, salts.nextBytes(BLOCK));
    }

    /** Releases its buffers. */
    @Override
    public abstract void close();

    /**
     * Makes the first correlations from 128 OTs each, as the sum of x^i times OT i. They come from silent OTs of their own,
     * so that this delta is not the session's. Returns that delta.
     */
    Gf128 start(Buffer elements, @Nullable Buffer choices) {
        try (CorrelatedOts own = new SilentSource().connect(channel, choices == null, kernel);
                Buffer blocks = Buffer.allocateDirty(ELEMENTS_AT_ONCE * 128 * BLOCK)) {
            for (int first = 0; first * BLOCK < elements.length(); first += ELEMENTS_AT_ONCE) {
                int count = Math.min(ELEMENTS_AT_ONCE, elements.length() / BLOCK - first);
                Buffer used = blocks.slice(0, count * 128 * BLOCK);
                if (choices == null) {
                    own.sendRandom(channel, used);
                } else {
                    own.receiveRandom(channel, choices.slice(first * BLOCK, count * BLOCK), used);
                }
                for (int element = 0; element < count; element++) {
                    Gf128 sum = Gf128.ZERO;
                    for (int i = 127; i >= 0; i--) {
                        sum = sum.timesX().plus(Gf128.read(used, 128 * element + i));
                    }
                    sum.write(elements, first + element);
                }
            }
            blocks.write(0, own.delta(), 0, BLOCK);
            return Gf128.read(blocks, 0);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Buffer otsFor(Buffer vector) {
        checkArgument(vector.length() % BLOCK == 0, "the elements are not whole");
        return Buffer.allocateDirty(LpnSeed.trees(vector.length() / BLOCK, 1) * OTS_PER_TREE);
    }

    private static Gf128 sum(Buffer leaves) {
        Gf128 sum = Gf128.ZERO;
        for (int leaf = 0; leaf < LpnSeed.LEAVES; leaf++) {
            sum = sum.plus(Gf128.read(leaves, leaf));
        }
        return sum;
    }

    /** The side with delta. */
    public static final class Sender extends Vole {
        private final LpnSeed seed = new LpnSeed(1);
        private final Gf128 delta;

        /** Sets up with the {@link Receiver} of the session's other party. */
        public Sender(Session session) {
            super(session, session.me());
            this.delta = start(seed.all(), null);
        }

        /** Returns the secret factor, which is random but for its constant term of 1. */
        public Gf128 delta() {
            return delta;
        }

        /** Fills a buffer with the next elements of v. Requests of under a thousand elements waste the rest of a tree. */
        public void next(Buffer v) {
            try (Buffer paths = otsFor(v);
                    Buffer offset = Buffer.copyOf(MarkedOts.delta(ots));
                    Buffer leaves = Buffer.allocateDirty(TREE_BYTES)) {
                MarkedOts.send(ots, channel, paths);
                for (int i = 0; i * OTS_PER_TREE < paths.length(); i++) {
                    Buffer message = Buffer.allocateDirty(MESSAGE_BYTES);
                    trees.offer(
                            tree++, paths.slice(i * OTS_PER_TREE, OTS_PER_TREE), offset, message.from(BLOCK), leaves);
                    hash.hash(leaves, leaves);
                    sum(leaves).plus(Gf128.read(seed.ofTree(), 0)).write(message, 0);
                    channel.send(message);
                    code.addWeighted(List.of(seed.secret()), List.of(leaves));
                    seed.divide(leaves, v.from(i * USABLE_BYTES));
                }
            }
        }

        @Override
        public void close() {
            seed.close();
        }
    }

    /** The side with the vector of factors. */
    public static final class Receiver extends Vole {
        private final LpnSeed factors = new LpnSeed(1);
        private final LpnSeed sums = new LpnSeed(1);

        /** Sets up with the {@link Sender} of the session's other party. */
        public Receiver(Session session) {
            super(session, Pairing.other(session));
            start(sums.all(), factors.all());
        }

        /** Fills two buffers with the next elements of u and w. */
        public void next(Buffer u, Buffer w) {
            checkArgument(u.length() == w.length(), "the lengths differ");
            try (Buffer paths = otsFor(w);
                    Buffer leaves = Buffer.allocateDirty(TREE_BYTES);
                    Buffer noise = Buffer.allocateDirty(TREE_BYTES);
                    Buffer point = Buffer.allocateDirty(LpnSeed.LEAVES / 8)) {
                MarkedOts.receive(ots, channel, paths);
                for (int i = 0; i * OTS_PER_TREE < paths.length(); i++) {
                    try (Buffer message = channel.receive(MESSAGE_BYTES)) {
                        trees.puncture(
                                tree++, paths.slice(i * OTS_PER_TREE, OTS_PER_TREE), message.from(BLOCK), leaves);
                        MarkedOts.marks(kernel, leaves, point);
                        hash.hash(leaves, leaves);
                        // The sum of all leaves gives the unknown one, plus the noise value times delta.
                        sum(leaves)
                                .plus(Gf128.read(message, 0))
                                .plus(Gf128.read(sums.ofTree(), 0))
                                .write(message, 0);
                        kernel.addSelected(point, message.slice(0, BLOCK), leaves, BLOCK);
                    }
                    noise.clear();
                    kernel.addSelected(point, factors.ofTree(), noise, BLOCK);
                    code.addWeighted(List.of(factors.secret(), sums.secret()), List.of(noise, leaves));
                    factors.divide(noise, u.from(i * USABLE_BYTES));
                    sums.divide(leaves, w.from(i * USABLE_BYTES));
                }
            }
        }

        @Override
        public void close() {
            factors.close();
            sums.close();
        }
    }
}
