package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Session;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.TweakableHash;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import java.util.function.IntUnaryOperator;

/**
 * XOR-shared bits between two parties, ready to be multiplied by shared values. Each party's shares are its choices in
 * OTs made up front, so a product takes one exchange. The bits are used in order, each once.
 */
public final class SharedBits implements AutoCloseable {
    private final Kernel kernel;
    private final Channel channel;
    private final long[] bits;
    private final byte[] delta;
    private final Buffer sent;
    private final Buffer chosen;
    private final TweakableHash sendingHash;
    private final TweakableHash choosingHash;
    private int used;

    /** Takes this party's shares, each 0 or 1. */
    public SharedBits(Session session, long[] bits) {
        CorrelatedOts ots = session.ots(Pairing.other(session));
        this.kernel = session.options().kernel();
        this.channel = Pairing.channel(session);
        this.bits = bits;
        this.delta = ots.delta();
        byte[] hashKey = AesCtr.random(kernel).nextBytes(BLOCK);
        channel.send(hashKey);
        this.sendingHash = new TweakableHash(kernel, hashKey);
        this.choosingHash = new TweakableHash(kernel, channel.receiveBytes(BLOCK));
        this.sent = Buffer.allocateDirty(bits.length * BLOCK);
        this.chosen = Buffer.allocateDirty(bits.length * BLOCK);
        try (Buffer row = Buffer.allocate(Kernel.rowBytes(bits.length))) {
            for (int i = 0; i < bits.length; i++) {
                row.putByte(i / 8, (byte) (row.getByte(i / 8) | bits[i] << i % 8));
            }
            for (int sender = 0; sender < 2 && bits.length > 0; sender++) {
                if (sender == session.me().index()) {
                    ots.send(channel, sent);
                } else {
                    ots.receive(channel, row, chosen);
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Replaces XOR shares of one block for each of the next bits by shares of the bit times the block. */
    public void multiply(Buffer blocks) {
        int count = blocks.length() / BLOCK;
        try (Buffer zeros = Buffer.allocateDirty(blocks.length());
                Buffer got = Buffer.allocateDirty(blocks.length())) {
            Buffer offer = Buffer.allocateDirty(blocks.length());
            hashNext(count, zeros, offer, got);
            kernel.xor(offer, zeros, offer);
            kernel.xor(offer, blocks, offer);
            channel.send(offer);
            try (Buffer theirs = channel.receive(blocks.length())) {
                for (int at = 0; at < blocks.length(); at += Long.BYTES) {
                    long selected = -bits[used + at / BLOCK] & (blocks.getLong(at) ^ theirs.getLong(at));
                    blocks.putLong(at, selected ^ zeros.getLong(at) ^ got.getLong(at));
                }
            }
        }
        used += count;
    }

    /** Negates additive shares of 64-bit words where the next bit is set: a row of whole blocks for each bit. */
    public void negate(Buffer rows, int count) {
        int bytes = rows.length() / count;
        int column = count * BLOCK;
        try (Buffer zeros = Buffer.allocateDirty(rows.length());
                Buffer got = Buffer.allocateDirty(rows.length())) {
            Buffer offer = Buffer.allocateDirty(rows.length());
            for (int at = 0; at < rows.length(); at += column) {
                hashNext(count, zeros.slice(at, column), offer.slice(at, column), got.slice(at, column));
            }
            IntUnaryOperator padOf = at -> at % bytes / BLOCK * column + at / bytes * BLOCK + at % BLOCK;
            for (int at = 0; at < rows.length(); at += Long.BYTES) {
                int pad = padOf.applyAsInt(at);
                long value = (1 - 2 * bits[used + at / bytes]) * rows.getLong(at);
                offer.putLong(pad, zeros.getLong(pad) - offer.getLong(pad) - 2 * value);
                rows.putLong(at, value - zeros.getLong(pad) + got.getLong(pad));
            }
            channel.send(offer);
            try (Buffer theirs = channel.receive(rows.length())) {
                for (int at = 0; at < rows.length(); at += Long.BYTES) {
                    rows.putLong(at, rows.getLong(at) + bits[used + at / bytes] * theirs.getLong(padOf.applyAsInt(at)));
                }
            }
        }
        used += count;
    }

    @Override
    public void close() {
        sent.close();
        chosen.close();
    }

    private void hashNext(int count, Buffer zeros, Buffer ones, Buffer got) {
        sendingHash.hashPairs(sent.slice(used * BLOCK, count * BLOCK), delta, zeros, ones);
        choosingHash.hash(chosen.slice(used * BLOCK, count * BLOCK), got);
    }
}
