package dev.tacit.mpc.ot;

import static com.google.common.base.Preconditions.checkState;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.TweakableHash;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.OtSource;
import dev.tacit.mpc.spi.Sharing;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Random OTs with one peer for one run of a {@link Sharing.Preparer}. The sender gets two random messages, and the
 * receiver a random choice bit and that message; neither learns more. A message may have any length, since it is the
 * hash of one correlated OT under as many tweaks as it needs.
 *
 * <p>Both sides announce the same purpose, which no other use in this walk has, and the same total, and then make
 * the same requests. OTs are extended a chunk at a time, and the
 * side that sends the messages runs a few chunks ahead, so small requests wait for no message. Not for sharing between threads.
 */
public abstract sealed class RandomOts implements AutoCloseable permits RandomOts.Sender, RandomOts.Receiver {
    private static final int CHUNKS_AHEAD = 8;

    /** Takes a run of correlated OTs that starts at a position in a request. */
    private interface Piece {
        void accept(int position, Buffer choices, Buffer blocks);
    }

    private record Chunk(Buffer choices, Buffer blocks) {
        void close() {
            choices.close();
            blocks.close();
        }
    }

    final Kernel kernel;
    final CorrelatedOts ots;
    final Channel channel;
    final TweakableHash hash;

    private final Deque<Chunk> chunks = new ArrayDeque<>();
    private final int ahead;
    private long unextended;
    private int used;

    private RandomOts(Context context, int peer, String purpose, boolean sending, long total) {
        String direction = purpose + " from " + (sending ? context.me() : peer);
        this.kernel = context.options().kernel();
        this.ots = context.ots(peer);
        this.channel = context.channel(peer, direction);
        this.hash = new TweakableHash(kernel, context.commonKey(peer, direction));
        this.ahead = sending != ots.senderSpeaks() ? 1 : 1 + Math.max(1, CHUNKS_AHEAD / (context.parties() - 1));
        this.unextended = total;
    }

    /** Returns how much of the total a request uses: its count, rounded up to whole bytes of choices. */
    public static long used(long count) {
        return (count + 7) / 8 * 8;
    }

    /** Returns the traffic for a total in one direction. */
    public static long bytes(long total, Options options) {
        OtSource source = OtSource.of(options).orElseThrow();
        return total / CHUNK * source.bytes(CHUNK) + source.bytes((int) (total % CHUNK));
    }

    /** Sends the first chunks now if this side has any to send, so that a peer that asks first need not wait. */
    public void start() {
        if (ahead > 1) {
            fill();
        }
    }

    @Override
    public void close() {
        chunks.forEach(Chunk::close);
    }

    abstract void extend(Buffer choices, Buffer blocks);

    /** Returns whether there is anything left to use. */
    boolean fill() {
        while (chunks.size() < ahead && unextended > 0) {
            int count = (int) Math.min(CHUNK, unextended);
            unextended -= count;
            Chunk chunk = new Chunk(Buffer.allocateDirty(count / 8), Buffer.allocateDirty(count * BLOCK));
            chunks.add(chunk);
            extend(chunk.choices(), chunk.blocks());
        }
        return !chunks.isEmpty();
    }

    private void take(int count, Piece piece) {
        for (int position = 0; position < count; ) {
            checkState(fill(), "more OTs were used than announced");
            Chunk chunk = chunks.element();
            int size = Math.min(count - position, 8 * chunk.choices().length() - used);
            piece.accept(
                    position,
                    chunk.choices().slice(used / 8, Kernel.rowBytes(size)),
                    chunk.blocks().slice(used * BLOCK, size * BLOCK));
            position += size;
            used += (int) used(size);
            if (used == 8 * chunk.choices().length()) {
                chunks.remove().close();
                used = 0;
            }
        }
    }

    /** Writes the bits of hashed blocks into their part of up to 128 rows. */
    void slice(Buffer hashed, int position, int firstRow, int width, Buffer rows, int stride) {
        int start = firstRow * stride + position / 8;
        int columns = Math.min(8 * BLOCK, width - firstRow);
        kernel.transpose(hashed, BLOCK, hashed.length() / BLOCK, columns, rows.from(start), stride);
    }

    /** The side with two messages. */
    public static final class Sender extends RandomOts {
        private final byte[] delta = ots.delta();

        /** Announces a total, which is the sum of what the requests will have {@linkplain #used used}. */
        public Sender(Context context, int peer, String purpose, long total) {
            super(context, peer, purpose, true, total);
        }

        /** Fills both buffers with messages of whole blocks: first a block of each OT, then the next of each. */
        public void nextBlocks(int count, Buffer zeros, Buffer ones) {
            super.take(count, (position, unused, blocks) -> {
                for (int at = position * BLOCK; at < zeros.length(); at += count * BLOCK) {
                    hash.hashPairs(blocks, delta, zeros.slice(at, blocks.length()), ones.slice(at, blocks.length()));
                }
            });
        }

        /** Writes messages of {@code width} bits bit-sliced: a row per bit, {@code stride} bytes after the last. */
        public void nextRows(int count, int width, Buffer zeros, Buffer ones, int stride) {
            super.take(count, (position, unused, blocks) -> {
                try (Buffer zero = Buffer.allocateDirty(blocks.length());
                        Buffer one = Buffer.allocateDirty(blocks.length())) {
                    for (int row = 0; row < width; row += 8 * BLOCK) {
                        hash.hashPairs(blocks, delta, zero, one);
                        slice(zero, position, row, width, zeros, stride);
                        slice(one, position, row, width, ones, stride);
                    }
                }
            });
        }

        @Override
        void extend(Buffer unused, Buffer blocks) {
            ots.sendRandom(channel, blocks);
        }
    }

    /** The side with a choice. */
    public static final class Receiver extends RandomOts {

        /** Announces a total, which is the sum of what the requests will have {@linkplain #used used}. */
        public Receiver(Context context, int peer, String purpose, long total) {
            super(context, peer, purpose, false, total);
        }

        /** Writes a row of choices, and the chosen messages as {@link Sender#nextBlocks} lays them out. */
        public void nextBlocks(int count, Buffer choices, Buffer messages) {
            super.take(count, (position, bits, blocks) -> {
                choices.write(position / 8, bits);
                for (int at = position * BLOCK; at < messages.length(); at += count * BLOCK) {
                    hash.hash(blocks, messages.slice(at, blocks.length()));
                }
            });
        }

        /** Writes a row of choices, and the chosen messages as {@link Sender#nextRows} lays them out. */
        public void nextRows(int count, int width, Buffer choices, Buffer messages, int stride) {
            super.take(count, (position, bits, blocks) -> {
                choices.write(position / 8, bits);
                try (Buffer hashed = Buffer.allocateDirty(blocks.length())) {
                    for (int row = 0; row < width; row += 8 * BLOCK) {
                        hash.hash(blocks, hashed);
                        slice(hashed, position, row, width, messages, stride);
                    }
                }
            });
        }

        @Override
        void extend(Buffer choices, Buffer blocks) {
            ots.receiveRandom(channel, choices, blocks);
        }
    }
}
