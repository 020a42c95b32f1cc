package dev.tacit.mpc.ot.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;

/** Both directions of an OT extension in which the receiver sends rows of corrections, a chunk at a time. */
final class Extension implements CorrelatedOts {
    /** Makes the sender's blocks of one chunk. */
    interface Sender {
        void extend(Channel channel, Buffer blocks);
    }

    /** Makes the receiver's blocks of one chunk. */
    interface Receiver {
        void extend(Channel channel, Buffer choices, Buffer blocks);
    }

    private final AesCtr random;
    private final byte[] delta;
    private final Sender sender;
    private final Receiver receiver;

    Extension(Kernel kernel, byte[] delta, Sender sender, Receiver receiver) {
        this.random = AesCtr.random(kernel);
        this.delta = delta;
        this.sender = sender;
        this.receiver = receiver;
    }

    /** The traffic for so many OTs, at so many rows of corrections. */
    static long bytes(int count, int rows) {
        long rest = count % CHUNK == 0 ? 0 : Channel.countedBytes((long) rows * Kernel.rowBytes(count % CHUNK));
        return count / CHUNK * Channel.countedBytes((long) rows * Kernel.rowBytes(CHUNK)) + rest;
    }

    @Override
    public byte[] delta() {
        return delta.clone();
    }

    @Override
    public void send(Channel channel, Buffer blocks) {
        checkArgument(blocks.length() % BLOCK == 0, "the blocks are not whole");
        for (int at = 0; at < blocks.length(); at += CHUNK * BLOCK) {
            sender.extend(channel, blocks.slice(at, Math.min(CHUNK * BLOCK, blocks.length() - at)));
        }
    }

    @Override
    public void receive(Channel channel, Buffer choices, Buffer blocks) {
        int count = blocks.length() / BLOCK;
        checkArgument(
                blocks.length() % BLOCK == 0 && choices.length() == Kernel.rowBytes(count),
                "every block needs one choice");
        for (int at = 0; at < count; at += CHUNK) {
            int chunk = Math.min(CHUNK, count - at);
            receiver.extend(
                    channel, choices.slice(at / 8, Kernel.rowBytes(chunk)), blocks.slice(at * BLOCK, chunk * BLOCK));
        }
    }

    @Override
    public void sendRandom(Channel channel, Buffer blocks) {
        send(channel, blocks);
    }

    @Override
    public void receiveRandom(Channel channel, Buffer choices, Buffer blocks) {
        random.fill(choices);
        receive(channel, choices, blocks);
    }

    @Override
    public boolean senderSpeaks() {
        return false;
    }
}
