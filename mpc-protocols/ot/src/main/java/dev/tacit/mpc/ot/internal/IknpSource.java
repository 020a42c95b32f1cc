package dev.tacit.mpc.ot.internal;

import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.OtSource;

/**
 * OT extension after Ishai, Kilian, Nissim and Petrank (2003), with the single correction matrix of Asharov, Lindell,
 * Schneider and Zohner (2013): 16 bytes per OT, from the receiver alone. Against semi-honest parties, the sender learns
 * nothing of the choices and the receiver nothing of delta.
 */
public final class IknpSource implements OtSource {
    @Override
    public String name() {
        return "iknp";
    }

    @Override
    public long bytes(int count) {
        return Extension.bytes(count, BaseSeeds.BASE_OTS);
    }

    @Override
    public CorrelatedOts connect(Channel channel, boolean first, Kernel kernel) {
        BaseSeeds base = BaseSeeds.exchange(channel, first, kernel);
        return new Extension(
                kernel,
                base.delta(),
                new IknpSender(kernel, base.sendingSalt(), base.delta(), base.chosen()),
                new IknpReceiver(kernel, base.receivingSalt(), base.offered()));
    }
}
