package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.ot.RandomOts;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Makes the material for converting bits into the ring: random bits that are shared both by XOR and additively. ABY
 * (section IV-E) does its OTs on the secret bits themselves; on random bits they move into the setup, and work for any
 * number of parties.
 *
 * <p>The parties fold in their own bits one after the other: r ^ b = r + b - 2 b r, where the party with b gets shares
 * of b r by one OT with each earlier party. The material is each lane's XOR shares in one number, then for each lane
 * the additive shares of its bits; that of bit t is good modulo 2^(width - t).
 */
final class RandomBits implements AutoCloseable {
    private static final String PURPOSE = "bits";

    private final Context context;
    private final List<RandomOts.Receiver> fromEarlier = new ArrayList<>();
    private final List<RandomOts.Sender> toLater = new ArrayList<>();

    RandomBits(Context context, Workload workload) {
        this.context = context;
        long total = sum(workload, AdditiveOts::ots);
        context.forEachPeer(false, peer -> {
            if (peer < context.me()) {
                fromEarlier.add(new RandomOts.Receiver(context, peer, PURPOSE, total));
            } else {
                toLater.add(new RandomOts.Sender(context, peer, PURPOSE, total));
            }
        });
    }

    static int bits(Step step) {
        return step.operands().size() / step.count();
    }

    static long bytes(Workload workload, int parties, Options options) {
        long perPair = RandomOts.bytes(sum(workload, AdditiveOts::ots), options) + sum(workload, AdditiveOts::bytes);
        long swaps = sum(
                workload,
                (layout, lanes) -> layout.sumOverChunks(lanes, size -> Channel.countedBytes(rowBytes(layout, size))));
        return parties * (parties - 1L) / 2 * perPair + (parties - 1L) * (parties - 2) / 2 * swaps;
    }

    Buffer next(Step step) {
        AdditiveOts layout = layout(step);
        int lanes = step.count() * step.lanes();
        return Buffer.allocateDirty(Math.multiplyExact(lanes, (1 + layout.period()) * Long.BYTES))
                .filledBy(material -> layout.forEachChunk(lanes, (first, size) -> {
                    long[] own = context.me() == 0 ? Words.random(context.random(), new long[size]) : new long[size];
                    long[] shares = new long[size * layout.period()];
                    for (int peer = 0; peer < context.me(); peer++) {
                        subtractTwice(shares, multiplyOwnBits(layout, peer, own));
                    }
                    for (int i = 0; i < shares.length; i++) {
                        shares[i] += own[i / layout.period()] >>> i % layout.period() & 1;
                    }
                    for (int peer = context.me() + 1; peer < context.parties(); peer++) {
                        subtractTwice(shares, offerShares(layout, peer, shares));
                    }
                    Words.write(material, first, own);
                    Words.write(material, lanes + first * layout.period(), shares);
                }));
    }

    @Override
    public void close() {
        fromEarlier.forEach(RandomOts::close);
        toLater.forEach(RandomOts::close);
    }

    /** The random choices with party 0 become this party's bits, and other parties are told where theirs differ. */
    private long[] multiplyOwnBits(AdditiveOts layout, int peer, long[] own) {
        Channel channel = context.channel(peer, PURPOSE);
        long[] products = new long[own.length * layout.period()];
        UnaryOperator<long[]> chooser = random -> {
            if (peer == 0) {
                System.arraycopy(random, 0, own, 0, own.length);
            } else {
                Buffer swaps = Buffer.allocateDirty(rowBytes(layout, own.length));
                BitWriter writer = new BitWriter(swaps);
                IntStream.range(0, own.length)
                        .forEachOrdered(lane -> writer.put(own[lane] ^ random[lane], layout.period()));
                writer.finish();
                channel.send(swaps);
            }
            return own;
        };
        layout.receive(
                fromEarlier.get(peer),
                channel,
                own.length,
                chooser,
                new AdditiveOts.Terms(own, products, 0, layout.period(), true));
        return products;
    }

    private long[] offerShares(AdditiveOts layout, int peer, long[] shares) {
        Channel channel = context.channel(peer, PURPOSE);
        int lanes = shares.length / layout.period();
        long[] products = new long[shares.length];
        RandomOts.Sender ots = toLater.get(peer - context.me() - 1);
        // The swaps follow from the peer's random choices, which silent OTs give it only once this side has spoken.
        ots.start();
        try (Buffer swaps = context.me() == 0 ? Buffer.EMPTY : channel.receive(rowBytes(layout, lanes))) {
            layout.send(ots, channel, lanes, swaps, new AdditiveOts.Terms(shares, products, 0, layout.period(), true));
        }
        return products;
    }

    private static void subtractTwice(long[] shares, long[] products) {
        Arrays.setAll(shares, i -> shares[i] - 2 * products[i]);
    }

    /** The products are doubled, so they need one bit less than the ring. */
    private static AdditiveOts layout(Step step) {
        return new AdditiveOts(step.width() - 1, bits(step), 1);
    }

    private static int rowBytes(AdditiveOts layout, int lanes) {
        return Kernel.rowBytes((long) lanes * layout.period());
    }

    private static long sum(Workload workload, ToLongBiFunction<AdditiveOts, Integer> measure) {
        return workload.sum(step -> step.kind() == Step.Kind.FROM_BITS
                ? measure.applyAsLong(layout(step), step.count() * step.lanes())
                : 0);
    }
}
