package dev.tacit.mpc.fss.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;

/**
 * Shares one {@link Ferret} per direction among all streams. Its trees must be grown in one order, which the sender
 * sets: it sends them on the connection's own stream, each chunk with the number of the stream that it is for. The
 * receiver grows them as they come, and keeps those of other streams until they are asked for.
 */
final class SilentOts implements CorrelatedOts {
    private static final int HEADER = Long.BYTES;
    // More than every stream of a link together runs ahead.
    private static final int MAX_WAITING = 1024;

    private final Kernel kernel;
    private final Channel ordered;
    private final byte[] delta;
    private final Ferret sending;
    private final Ferret receiving;
    private final ListMultimap<Integer, Buffer> waiting = LinkedListMultimap.create();

    SilentOts(Kernel kernel, Channel ordered, byte[] delta, Ferret sending, Ferret receiving) {
        this.kernel = kernel;
        this.ordered = ordered;
        this.delta = delta;
        this.sending = sending;
        this.receiving = receiving;
    }

    static int messageBytes(int count) {
        return HEADER + Ferret.messageBytes(count);
    }

    @Override
    public byte[] delta() {
        return delta.clone();
    }

    @Override
    public boolean senderSpeaks() {
        return true;
    }

    @Override
    public void sendRandom(Channel channel, Buffer blocks) {
        checkArgument(blocks.length() % BLOCK == 0, "the blocks are not whole");
        try (Buffer secret = Buffer.copyOf(delta)) {
            for (int at = 0; at < blocks.length(); at += CHUNK * BLOCK) {
                int count = Math.min(CHUNK, (blocks.length() - at) / BLOCK);
                Buffer message = Buffer.allocateDirty(messageBytes(count));
                message.asByteBuffer().putInt(channel.id()).putInt(count);
                synchronized (sending) {
                    sending.extend(secret, message.from(HEADER), blocks.slice(at, count * BLOCK));
                    ordered.send(message);
                }
            }
        }
    }

    @Override
    public void receiveRandom(Channel channel, Buffer choices, Buffer blocks) {
        int count = blocks.length() / BLOCK;
        checkArgument(
                blocks.length() % BLOCK == 0 && choices.length() == Kernel.rowBytes(count),
                "every block needs one choice");
        for (int at = 0; at < count; at += CHUNK) {
            Buffer chunk = blocks.slice(at * BLOCK, Math.min(CHUNK, count - at) * BLOCK);
            synchronized (receiving) {
                nextChunk(channel.id(), chunk);
            }
            MarkedOts.marks(kernel, chunk, choices.from(at / 8));
        }
    }

    /** Adds delta where the receiver wants the opposite of its random choice. */
    @Override
    public void send(Channel channel, Buffer blocks) {
        sendRandom(channel, blocks);
        try (Buffer flips = channel.receive(Kernel.rowBytes(blocks.length() / BLOCK));
                Buffer secret = Buffer.copyOf(delta)) {
            kernel.addSelected(flips, secret, blocks, BLOCK);
        }
    }

    @Override
    public void receive(Channel channel, Buffer choices, Buffer blocks) {
        channel.send(Buffer.allocateDirty(choices.length()).filledBy(flips -> {
            receiveRandom(channel, flips, blocks);
            kernel.xor(flips, choices, flips);
            // No OT masks what the row holds past its last choice.
            int used = blocks.length() / BLOCK % 8;
            if (used > 0) {
                flips.putByte(flips.length() - 1, (byte) (flips.getByte(flips.length() - 1) & (1 << used) - 1));
            }
        }));
    }

    @Override
    public void close() {
        synchronized (sending) {
            sending.close();
        }
        synchronized (receiving) {
            receiving.close();
            waiting.values().forEach(Buffer::close);
        }
    }

    private void nextChunk(int stream, Buffer chunk) {
        while (!waiting.containsKey(stream)) {
            try (Buffer message = ordered.receiveAtMost(messageBytes(CHUNK))) {
                int count =
                        message.length() < HEADER ? 0 : message.asByteBuffer().getInt(Integer.BYTES);
                if (count < 1
                        || count > CHUNK
                        || message.length() != messageBytes(count)
                        || waiting.size() >= MAX_WAITING) {
                    throw ordered.reject("sent OTs that nobody asked for");
                }
                int owner = message.asByteBuffer().getInt();
                if (owner == stream && count * BLOCK == chunk.length()) {
                    receiving.extend(null, message.from(HEADER), chunk);
                    return;
                }
                Buffer early = Buffer.allocateDirty(count * BLOCK);
                waiting.put(owner, early);
                receiving.extend(null, message.from(HEADER), early);
            }
        }
        try (Buffer early = waiting.get(stream).remove(0)) {
            if (early.length() != chunk.length()) {
                throw ordered.reject("sent another number of OTs than was asked for");
            }
            chunk.write(0, early);
        }
    }
}
