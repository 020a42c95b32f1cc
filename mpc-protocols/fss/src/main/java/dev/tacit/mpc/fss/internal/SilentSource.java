package dev.tacit.mpc.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.OtSource;
import dev.tacit.mpc.spi.Plugins;

/**
 * Silent OT after {@linkplain Ferret Ferret}: 0.16 bytes per random OT, from the sender alone, and one more bit where the
 * receiver wants its own choice. Connecting makes the first 74,036 OTs of each direction with SoftSpoken. Against
 * semi-honest parties and under LPN, the sender learns nothing of the choices and the receiver nothing of delta.
 */
public final class SilentSource implements OtSource {
    @Override
    public String name() {
        return "silent";
    }

    @Override
    public long bytes(int count) {
        long rest = count % CHUNK == 0 ? 0 : Channel.countedBytes(SilentOts.messageBytes(count % CHUNK));
        return count / CHUNK * Channel.countedBytes(SilentOts.messageBytes(CHUNK)) + rest;
    }

    @Override
    public CorrelatedOts connect(Channel channel, boolean first, Kernel kernel) {
        CorrelatedOts base = Plugins.named(OtSource.class, "softspoken").connect(channel, first, kernel);
        byte[] salts = AesCtr.random(kernel).nextBytes(2 * BLOCK);
        channel.send(salts);
        byte[] peersSalts = channel.receiveBytes(salts.length);
        Ferret sending = new Ferret(kernel, salts);
        Ferret receiving = new Ferret(kernel, peersSalts);
        SilentOts ots = new SilentOts(kernel, channel, MarkedOts.delta(base), sending, receiving);
        try {
            MarkedOts.receive(base, channel, receiving.firstOts());
            MarkedOts.send(base, channel, sending.firstOts());
            return ots;
        } catch (RuntimeException e) {
            ots.close();
            throw e;
        }
    }
}
