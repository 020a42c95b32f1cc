package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.Trees;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;

/** Random correlated OTs in the form that {@link Trees} takes: the lowest bit of a block is the choice, or 0 for the sender. */
public final class MarkedOts {
    private MarkedOts() {}

    /** Returns the correlation of marked OTs. */
    public static byte[] delta(CorrelatedOts ots) {
        byte[] delta = ots.delta();
        delta[0] |= 1;
        return delta;
    }

    public static void send(CorrelatedOts ots, Channel channel, Buffer blocks) {
        ots.sendRandom(channel, blocks);
        for (int at = 0; at < blocks.length(); at += BLOCK) {
            blocks.putLong(at, blocks.getLong(at) & ~1L);
        }
    }

    public static void receive(CorrelatedOts ots, Channel channel, Buffer blocks) {
        try (Buffer choices = Buffer.allocateDirty(Kernel.rowBytes(blocks.length() / BLOCK))) {
            ots.receiveRandom(channel, choices, blocks);
            for (int at = 0; at < blocks.length(); at += BLOCK) {
                blocks.putLong(at, blocks.getLong(at) & ~1L | choices.getBit(at / BLOCK));
            }
        }
    }

    /** Writes the lowest bits of blocks as a row. */
    public static void marks(Kernel kernel, Buffer blocks, Buffer row) {
        kernel.transpose(blocks, BLOCK, blocks.length() / BLOCK, 1, row, row.length());
    }
}
