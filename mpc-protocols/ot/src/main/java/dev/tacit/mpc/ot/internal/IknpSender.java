package dev.tacit.mpc.ot.internal;

import static dev.tacit.mpc.ot.internal.BaseSeeds.BASE_OTS;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import java.util.HashMap;
import java.util.Map;

/** The sender of the extension. It holds one seed of each base OT, chosen by the bits of delta. */
final class IknpSender implements Extension.Sender {
    private final Kernel kernel;
    private final long salt;
    private final byte[] delta;
    private final byte[] seeds;
    private final Map<Integer, AesCtr> byStream = new HashMap<>();

    IknpSender(Kernel kernel, long salt, byte[] delta, byte[] seeds) {
        this.kernel = kernel;
        this.salt = salt;
        this.delta = delta;
        this.seeds = seeds;
    }

    /** q[i] = G(seed[i]) ^ delta[i] u[i], and the blocks are the columns of q. */
    @Override
    public void extend(Channel channel, Buffer blocks) {
        int count = blocks.length() / BLOCK;
        int rowBytes = Kernel.rowBytes(count);
        try (Buffer u = channel.receive(BASE_OTS * rowBytes);
                Buffer q = Buffer.allocateDirty(u.length());
                Buffer bits = Buffer.copyOf(delta)) {
            byStream.computeIfAbsent(channel.id(), id -> new AesCtr(kernel, seeds, salt + id))
                    .fill(q);
            kernel.addSelected(bits, u, q, rowBytes);
            kernel.transpose(q, rowBytes, BASE_OTS, count, blocks, BLOCK);
        }
    }
}
