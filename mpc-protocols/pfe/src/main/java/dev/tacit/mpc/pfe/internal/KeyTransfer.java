package dev.tacit.mpc.pfe.internal;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.ot.ChosenOts;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.WireEncryption.Keys;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Oblivious transfer of wire keys of any length: the OT carries a seed, and each key travels under its seed's stream. */
public final class KeyTransfer {
    private static final int SEED = CorrelatedOts.BLOCK;

    private final Channel channel;
    private final Kernel kernel;
    private final ChosenOts ots;
    private final int keyBytes;

    public KeyTransfer(Channel channel, CorrelatedOts ots, Kernel kernel, int keyBytes) {
        this.channel = channel;
        this.kernel = kernel;
        this.ots = new ChosenOts(kernel, ots, channel);
        this.keyBytes = keyBytes;
    }

    /** Returns the key of each of so many bits. */
    public List<byte[]> receive(BitSet bits, int count) {
        if (count == 0) {
            return List.of();
        }
        List<byte[]> seeds;
        try (Buffer choices = Buffer.copyOf(Arrays.copyOf(bits.toByteArray(), Kernel.rowBytes(count)));
                Buffer chosen = Buffer.allocate(count * SEED)) {
            ots.receive(choices, chosen);
            seeds = Rows.split(chosen.toByteArray(), SEED);
        }
        List<byte[]> padded = Rows.receive(channel, 2 * count, keyBytes);
        return IntStream.range(0, count)
                .mapToObj(i -> pad(seeds.get(i), padded.get(bits.get(i) ? count + i : i)))
                .toList();
    }

    void send(List<Keys> pairs) {
        int count = pairs.size();
        if (count == 0) {
            return;
        }
        byte[] random = AesCtr.random(kernel).nextBytes(2 * count * SEED);
        try (Buffer both = Buffer.copyOf(random)) {
            ots.send(both.slice(0, count * SEED), both.from(count * SEED));
        }
        List<byte[]> seeds = Rows.split(random, SEED);
        ByteBuffer padded = ByteBuffer.allocate(2 * count * keyBytes);
        for (int i = 0; i < 2 * count; i++) {
            padded.put(pad(seeds.get(i), pairs.get(i % count).of(i >= count)));
        }
        channel.send(padded.array());
    }

    private byte[] pad(byte[] seed, byte[] key) {
        byte[] padded = new AesCtr(kernel, seed).nextBytes(key.length);
        for (int i = 0; i < key.length; i++) {
            padded[i] ^= key[i];
        }
        return padded;
    }
}
