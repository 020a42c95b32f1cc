package dev.tacit.mpc.ot.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.FoldedStreams;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Gives one side 16 seeds for each digit of the other's delta, and the other all but the digit's, by a tree of hashes
 * whose sums of left and right children go through the base OTs. Bit b of digit d is bit 32 b + d of delta, and level b
 * of the tree decides bit b of a seed's number.
 */
final class SeedTrees {
    static final int DIGITS = BaseSeeds.BASE_OTS / FoldedStreams.FOLD_BITS;

    private static final int SEEDS = 1 << FoldedStreams.FOLD_BITS;
    private static final int LEFT = 0;
    private static final int RIGHT = 1;
    private static final int PAD = 2;

    private SeedTrees() {}

    static byte[] offer(Channel channel, Kernel kernel, BaseOt.Pairs ots) {
        AesCtr random = AesCtr.random(kernel);
        ByteBuffer seeds = ByteBuffer.allocate(DIGITS * SEEDS * BLOCK);
        ByteBuffer message = ByteBuffer.allocate(2 * BaseSeeds.BASE_OTS * BLOCK);
        for (int digit = 0; digit < DIGITS; digit++) {
            byte[][] nodes = new byte[SEEDS][];
            nodes[0] = random.nextBytes(BLOCK);
            for (int level = 0; level < FoldedStreams.FOLD_BITS; level++) {
                int ot = level * DIGITS + digit;
                // Whoever chose 1 may learn the left side, which leads away from its digit.
                byte[] lefts = hash(block(ots.ones(), ot), ot, PAD);
                byte[] rights = hash(block(ots.zeros(), ot), ot, PAD);
                for (int i = 0; i < 1 << level; i++) {
                    nodes[i + (1 << level)] = hash(nodes[i], ot, RIGHT);
                    nodes[i] = hash(nodes[i], ot, LEFT);
                    add(lefts, nodes[i]);
                    add(rights, nodes[i + (1 << level)]);
                }
                message.put(lefts).put(rights);
            }
            Arrays.stream(nodes).forEach(seeds::put);
        }
        channel.send(message.array());
        return seeds.array();
    }

    /** Returns seed x at place x ^ digit. So place 0 holds no real seed, and no address depends on delta. */
    static byte[] puncture(Channel channel, byte[] delta, byte[] chosen) {
        byte[] message = channel.receiveBytes(2 * BaseSeeds.BASE_OTS * BLOCK);
        ByteBuffer seeds = ByteBuffer.allocate(DIGITS * SEEDS * BLOCK);
        for (int digit = 0, sum = 0; digit < DIGITS; digit++) {
            byte[][] nodes = new byte[SEEDS][];
            nodes[0] = new byte[BLOCK];
            for (int level = 0; level < FoldedStreams.FOLD_BITS; level++, sum += 2) {
                int ot = level * DIGITS + digit;
                int bit = delta[ot / 8] >> ot % 8 & 1;
                byte[] sibling = select(bit, block(message, sum), block(message, sum + 1));
                add(sibling, hash(block(chosen, ot), ot, PAD));
                for (int i = 1; i < 1 << level; i++) {
                    nodes[i + (1 << level)] = hash(nodes[i], ot, bit ^ 1);
                    nodes[i] = hash(nodes[i], ot, bit);
                    add(sibling, nodes[i + (1 << level)]);
                }
                nodes[1 << level] = sibling;
            }
            Arrays.stream(nodes).forEach(seeds::put);
        }
        return seeds.array();
    }

    private static byte[] hash(byte[] seed, int ot, int use) {
        return Arrays.copyOf(
                Hashing.sha256()
                        .newHasher()
                        .putBytes(seed)
                        .putInt(ot)
                        .putInt(use)
                        .hash()
                        .asBytes(),
                BLOCK);
    }

    private static byte[] block(byte[] blocks, int index) {
        return Arrays.copyOfRange(blocks, index * BLOCK, (index + 1) * BLOCK);
    }

    private static byte[] select(int bit, byte[] ifSet, byte[] ifClear) {
        byte[] selected = new byte[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            selected[i] = (byte) (ifClear[i] ^ (-bit & (ifSet[i] ^ ifClear[i])));
        }
        return selected;
    }

    private static void add(byte[] sum, byte[] block) {
        for (int i = 0; i < BLOCK; i++) {
            sum[i] ^= block[i];
        }
    }
}
