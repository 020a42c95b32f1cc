package dev.tacit.mpc.ot.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.FoldedStreams;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.OtSource;

/**
 * OT extension after Roy, "SoftSpokenOT" (2022), with k = 4 and the repetition code: 4 bytes per OT, from the receiver
 * alone. Against semi-honest parties, the sender learns nothing of the choices and the receiver nothing of delta.
 *
 * <p>Delta is 32 digits of four bits. For each, the receiver has 16 seeds and the sender all but the digit's. Summing
 * their expansions gives the receiver a row u and rows v[b], and the sender v[b] ^ delta[b] u.
 */
public final class SoftSpokenSource implements OtSource {
    @Override
    public String name() {
        return "softspoken";
    }

    @Override
    public boolean isDefault() {
        return true;
    }

    @Override
    public long bytes(int count) {
        return Extension.bytes(count, SeedTrees.DIGITS);
    }

    @Override
    public CorrelatedOts connect(Channel channel, boolean first, Kernel kernel) {
        BaseSeeds base = BaseSeeds.exchange(channel, first, kernel);
        SmallVoles all = new SmallVoles(kernel, base.receivingSalt(), SeedTrees.offer(channel, kernel, base.offered()));
        SmallVoles punctured =
                new SmallVoles(kernel, base.sendingSalt(), SeedTrees.puncture(channel, base.delta(), base.chosen()));
        return new Extension(
                kernel,
                base.delta(),
                (stream, blocks) -> send(kernel, punctured, base.delta(), stream, blocks),
                (stream, choices, blocks) -> receive(kernel, all, stream, choices, blocks));
    }

    /** Adds delta[b] times the correction to each row, which turns u into the choices. */
    private static void send(Kernel kernel, SmallVoles voles, byte[] delta, Channel channel, Buffer blocks) {
        int rowBytes = Kernel.rowBytes(blocks.length() / BLOCK);
        int plane = SeedTrees.DIGITS * rowBytes;
        try (Buffer rows = voles.next(channel, rowBytes);
                Buffer corrections = channel.receive(plane);
                Buffer bits = Buffer.copyOf(delta)) {
            for (int bit = 0; bit < FoldedStreams.FOLD_BITS; bit++) {
                kernel.addSelected(
                        bits.from(bit * SeedTrees.DIGITS / 8), corrections, rows.slice(bit * plane, plane), rowBytes);
            }
            kernel.transpose(rows, rowBytes, BaseSeeds.BASE_OTS, blocks.length() / BLOCK, blocks, BLOCK);
        }
    }

    /** Sends u ^ choices for each digit; the blocks are the columns of v. */
    private static void receive(Kernel kernel, SmallVoles voles, Channel channel, Buffer choices, Buffer blocks) {
        int rowBytes = choices.length();
        try (Buffer rows = voles.next(channel, rowBytes);
                Buffer everyRow = Buffer.allocateDirty(Long.BYTES)) {
            Buffer corrections = Buffer.allocateDirty(SeedTrees.DIGITS * rowBytes);
            corrections.write(0, rows.from(BaseSeeds.BASE_OTS * rowBytes));
            everyRow.putLong(0, -1);
            kernel.addSelected(everyRow, choices, corrections, rowBytes);
            channel.send(corrections);
            kernel.transpose(rows, rowBytes, BaseSeeds.BASE_OTS, blocks.length() / BLOCK, blocks, BLOCK);
        }
    }
}
