package dev.tacit.mpc.ot.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.TweakableHash;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One party's 128 base OTs in each direction.
 *
 * @param chosen for the OTs that this party will send: the seed that each bit of delta chose
 * @param offered for those that it will receive: both seeds
 * @param sendingSalt public and fresh, so that the counter blocks of every connection differ
 */
record BaseSeeds(byte[] delta, byte[] chosen, long sendingSalt, BaseOt.Pairs offered, long receivingSalt) {
    static final int BASE_OTS = 128;

    /** Only one direction needs public-key OTs: its first 128 extended OTs, hashed, are the base OTs of the other. */
    static BaseSeeds exchange(Channel channel, boolean first, Kernel kernel) {
        AesCtr random = AesCtr.random(kernel);
        byte[] delta = random.nextBytes(BLOCK);
        byte[] salts = first ? random.nextBytes(3 * BLOCK) : channel.receiveBytes(3 * BLOCK);
        if (first) {
            channel.send(salts);
        }
        TweakableHash hash = new TweakableHash(kernel, Arrays.copyOf(salts, BLOCK));
        ByteBuffer rest = ByteBuffer.wrap(salts, BLOCK, 2 * BLOCK);
        long forward = rest.getLong();
        long backward = rest.getLong();
        long turning = rest.getLong();
        try (Buffer blocks = Buffer.allocate(BASE_OTS * BLOCK);
                Buffer ones = Buffer.allocate(BASE_OTS * BLOCK);
                Buffer choices = Buffer.copyOf(delta)) {
            if (first) {
                byte[] chosen = BaseOt.receive(channel, delta);
                new IknpSender(kernel, turning, delta, chosen).extend(channel, blocks);
                hash.hashPairs(blocks, delta, blocks, ones);
                return new BaseSeeds(
                        delta, chosen, forward, new BaseOt.Pairs(blocks.toByteArray(), ones.toByteArray()), backward);
            }
            BaseOt.Pairs offered = BaseOt.send(channel, BASE_OTS);
            new IknpReceiver(kernel, turning, offered).extend(channel, choices, blocks);
            hash.hash(blocks, blocks);
            return new BaseSeeds(delta, blocks.toByteArray(), backward, offered, forward);
        }
    }
}
