package dev.tacit.mpc.ot.internal;

import static dev.tacit.mpc.ot.internal.BaseSeeds.BASE_OTS;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** The receiver of the extension. It holds both seeds of each base OT, and expands them apart for each stream. */
final class IknpReceiver implements Extension.Receiver {
    private static final byte[] EVERY_ROW = HexFormat.of().parseHex("ff".repeat(BASE_OTS / 8));

    private record Expansions(AesCtr zeros, AesCtr ones) {}

    private final Kernel kernel;
    private final long salt;
    private final BaseOt.Pairs seeds;
    private final Map<Integer, Expansions> byStream = new HashMap<>();

    IknpReceiver(Kernel kernel, long salt, BaseOt.Pairs seeds) {
        this.kernel = kernel;
        this.salt = salt;
        this.seeds = seeds;
    }

    /** t[i] = G(seed0[i]) and u[i] = t[i] ^ G(seed1[i]) ^ choices; the blocks are the columns of t. */
    @Override
    public void extend(Channel channel, Buffer choices, Buffer blocks) {
        Expansions expansions = byStream.computeIfAbsent(
                channel.id(),
                id -> new Expansions(
                        new AesCtr(kernel, seeds.zeros(), salt + id), new AesCtr(kernel, seeds.ones(), salt + id)));
        int rowBytes = choices.length();
        try (Buffer t = Buffer.allocateDirty(BASE_OTS * rowBytes);
                Buffer everyRow = Buffer.copyOf(EVERY_ROW)) {
            Buffer u = Buffer.allocateDirty(t.length());
            expansions.zeros().fill(t);
            expansions.ones().fill(u);
            kernel.xor(u, t, u);
            kernel.addSelected(everyRow, choices, u, rowBytes);
            channel.send(u);
            kernel.transpose(t, rowBytes, BASE_OTS, blocks.length() / BLOCK, blocks, BLOCK);
        }
    }
}
