package dev.tacit.mpc.ot;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import dev.tacit.mpc.Session;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.TweakableHash;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;

/**
 * OT of chosen 16-byte messages: each message is padded with the hash of a correlated OT. The
 * receiver learns one message of each pair and the sender nothing. For one thread at a time.
 */
public final class ChosenOts {
    private final Kernel kernel;
    private final CorrelatedOts ots;
    private final Channel channel;

    /** Uses a session's {@linkplain Session#ots OTs} and one of its {@linkplain Session#channel streams}. */
    public ChosenOts(Kernel kernel, CorrelatedOts ots, Channel channel) {
        this.kernel = kernel;
        this.ots = ots;
        this.channel = channel;
    }

    /** Offers block i of either buffer, for every i. */
    public void send(Buffer zeros, Buffer ones) {
        checkArgument(
                zeros.length() == ones.length() && zeros.length() % BLOCK == 0, "the messages are not pairs of blocks");
        byte[] hashKey = AesCtr.random(kernel).nextBytes(BLOCK);
        channel.send(hashKey);
        TweakableHash hash = new TweakableHash(kernel, hashKey);
        try (Buffer blocks = Buffer.allocateDirty(zeros.length())) {
            ots.send(channel, blocks);
            for (int at = 0; at < zeros.length(); at += CHUNK * BLOCK) {
                int bytes = Math.min(CHUNK * BLOCK, zeros.length() - at);
                Buffer padded = Buffer.allocateDirty(2 * bytes);
                Buffer zero = padded.slice(0, bytes);
                Buffer one = padded.slice(bytes, bytes);
                hash.hashPairs(blocks.slice(at, bytes), ots.delta(), zero, one);
                kernel.xor(zero, zeros.slice(at, bytes), zero);
                kernel.xor(one, ones.slice(at, bytes), one);
                channel.send(padded);
            }
        }
    }

    /** Fills a buffer with the messages that a row of choice bits selects. */
    public void receive(Buffer choices, Buffer messages) {
        int count = messages.length() / BLOCK;
        checkArgument(
                messages.length() % BLOCK == 0 && choices.length() == Kernel.rowBytes(count),
                "every block needs one choice");
        TweakableHash hash = new TweakableHash(kernel, channel.receiveBytes(BLOCK));
        ots.receive(channel, choices, messages);
        for (int at = 0; at < count; at += CHUNK) {
            int size = Math.min(CHUNK, count - at);
            Buffer chosen = messages.slice(at * BLOCK, size * BLOCK);
            try (Buffer padded = channel.receive(2 * chosen.length())) {
                Buffer zero = padded.slice(0, chosen.length());
                Buffer difference = padded.slice(chosen.length(), chosen.length());
                hash.hash(chosen, chosen);
                kernel.xor(chosen, zero, chosen);
                kernel.xor(difference, zero, difference);
                kernel.addSelected(choices.slice(at / 8, Kernel.rowBytes(size)), difference, chosen, BLOCK);
            }
        }
    }
}
