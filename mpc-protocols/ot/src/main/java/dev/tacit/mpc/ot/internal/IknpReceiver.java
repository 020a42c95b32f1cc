package dev.tacit.mpc.ot.internal;

import static dev.tacit.mpc.ot.internal.BaseSeeds.BASE_OTS;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.PairedStreams;
import dev.tacit.mpc.spi.Channel;
import java.util.HashMap;
import java.util.Map;

/** The receiver of the extension. It holds both seeds of each base OT, and expands them apart for each stream. */
final class IknpReceiver implements Extension.Receiver {
    private final Kernel kernel;
    private final long salt;
    private final BaseOt.Pairs seeds;
    private final Map<Integer, PairedStreams> byStream = new HashMap<>();

    IknpReceiver(Kernel kernel, long salt, BaseOt.Pairs seeds) {
        this.kernel = kernel;
        this.salt = salt;
        this.seeds = seeds;
    }

    /** t[i] = G(seed0[i]) and u[i] = t[i] ^ G(seed1[i]) ^ choices; the blocks are the columns of t. */
    @Override
    public void extend(Channel channel, Buffer choices, Buffer blocks) {
        PairedStreams streams = byStream.computeIfAbsent(
                channel.id(), id -> new PairedStreams(kernel, Bytes.concat(seeds.zeros(), seeds.ones()), salt + id));
        int rowBytes = choices.length();
        try (Buffer t = Buffer.allocateDirty(BASE_OTS * rowBytes)) {
            Buffer u = Buffer.allocateDirty(t.length());
            streams.next(choices, t, u);
            channel.send(u);
            kernel.transpose(t, rowBytes, BASE_OTS, blocks.length() / BLOCK, blocks, BLOCK);
        }
    }
}
