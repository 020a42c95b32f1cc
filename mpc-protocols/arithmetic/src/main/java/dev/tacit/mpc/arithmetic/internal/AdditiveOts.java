package dev.tacit.mpc.arithmetic.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.ot.RandomOts;
import dev.tacit.mpc.spi.Channel;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;

/**
 * The layout of correlated OTs that give additive shares of a choice bit times a vector. They come in groups, and the
 * t-th of a group works modulo 2^(width - t): its result will be shifted left by t, so the higher bits need not be sent
 * (ABY, section III-A5).
 *
 * @param period the OTs in a group
 * @param length the numbers in a vector
 */
record AdditiveOts(int width, int period, int length) {
    /** Takes one chunk. */
    interface Chunk {
        void accept(int firstGroup, int groups);
    }

    /**
     * Where the sender's values come from, and where either side's shares go.
     *
     * @param first the group with which the chunk starts
     * @param perOt whether each OT has a number of its own; if not, a group has one vector, and its shares are summed, each shifted to its place
     */
    record Terms(long[] values, long[] shares, int first, int stride, boolean perOt) {
        long value(int group, int t, int element) {
            return values[(first + group) * stride + (perOt ? t : element)];
        }

        void add(int group, int t, int element, long share) {
            shares[(first + group) * stride + (perOt ? t : element)] += perOt ? share : share << t;
        }
    }

    void forEachChunk(int groups, Chunk chunk) {
        int size = Math.max(1, Math.min(CHUNK, 8 * CHUNK / length) / period);
        for (int first = 0; first < groups; first += size) {
            chunk.accept(first, Math.min(size, groups - first));
        }
    }

    long sumOverChunks(int groups, IntToLongFunction measure) {
        long[] sum = {0};
        forEachChunk(groups, (first, size) -> sum[0] += measure.applyAsLong(size));
        return sum[0];
    }

    long ots(int groups) {
        return sumOverChunks(groups, size -> RandomOts.used((long) size * period));
    }

    long bytes(int groups) {
        return sumOverChunks(groups, size -> Channel.countedBytes(correctionBytes(size)));
    }

    /**
     * Sends m[0] + value - m[1] for each OT of a chunk, and takes -m[0] as this side's share.
     *
     * @param swaps a row that says where the receiver wants the opposite of its random choice, or empty
     */
    void send(RandomOts.Sender ots, Channel channel, int groups, Buffer swaps, Terms terms) {
        int count = groups * period;
        try (Buffer zeros = Buffer.allocateDirty(messageBytes(count));
                Buffer ones = Buffer.allocateDirty(messageBytes(count))) {
            ots.nextBlocks(count, zeros, ones);
            Buffer corrections = Buffer.allocateDirty(correctionBytes(groups));
            BitWriter writer = new BitWriter(corrections);
            for (int element = 0; element < length; element++) {
                int at = start(count, element);
                for (int ot = 0, group = 0, t = 0; ot < count; ot++, at += BLOCK) {
                    boolean swapped = swaps.length() > 0 && swaps.getBit(ot) == 1;
                    long zero = (swapped ? ones : zeros).getLong(at);
                    writer.put(zero + terms.value(group, t, element) - (swapped ? zeros : ones).getLong(at), width - t);
                    terms.add(group, t, element, -zero);
                    if (++t == period) {
                        t = 0;
                        group++;
                    }
                }
            }
            writer.finish();
            channel.send(corrections);
        }
    }

    /**
     * Takes m[c] + c correction as this side's share of each OT of a chunk.
     *
     * @param chooser given the random choices, returns those to use: bit t of a group's number is its t-th choice
     */
    void receive(RandomOts.Receiver ots, Channel channel, int groups, UnaryOperator<long[]> chooser, Terms terms) {
        int count = groups * period;
        try (Buffer row = Buffer.allocateDirty(Kernel.rowBytes(count));
                Buffer messages = Buffer.allocateDirty(messageBytes(count))) {
            ots.nextBlocks(count, row, messages);
            long[] choices = chooser.apply(new BitReader(row).get(groups, period));
            try (Buffer corrections = channel.receive(correctionBytes(groups))) {
                correct(groups, choices, messages, new BitReader(corrections), terms);
            }
        }
    }

    private void correct(int groups, long[] choices, Buffer messages, BitReader corrections, Terms terms) {
        int count = groups * period;
        for (int element = 0; element < length; element++) {
            int at = start(count, element);
            for (int ot = 0, group = 0, t = 0; ot < count; ot++, at += BLOCK) {
                terms.add(
                        group,
                        t,
                        element,
                        messages.getLong(at) + (-(choices[group] >>> t & 1) & corrections.get(width - t)));
                if (++t == period) {
                    t = 0;
                    group++;
                }
            }
        }
    }

    private int correctionBytes(int groups) {
        return Kernel.rowBytes((long) groups * length * (period * width - period * (period - 1) / 2));
    }

    private int messageBytes(int count) {
        return Math.multiplyExact((length + 1) / 2 * BLOCK, count);
    }

    /** Where an element of the first OT's message lies. */
    private static int start(int count, int element) {
        return element / 2 * count * BLOCK + element % 2 * Long.BYTES;
    }
}
