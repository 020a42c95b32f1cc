package dev.tacit.mpc.bfv.internal;

import com.google.common.collect.Lists;
import dev.tacit.mpc.bfv.Bfv;
import dev.tacit.mpc.bfv.BfvCiphertext;
import dev.tacit.mpc.bfv.BfvPublicKey;
import dev.tacit.mpc.bfv.BfvSecretKey;
import dev.tacit.mpc.spi.WireEncryption;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Wire keys of 8 slots under BFV (Holz, section 4.5). Each travels in a seeded ciphertext of its own, and 512 blinded ones
 * return in one. Unlike in the thesis, that one gets a public-key encryption of zero: otherwise its second polynomial is a
 * sum of the garbler's own, and gives the wiring away.
 */
public final class BfvWires implements WireEncryption {
    private static final int KEY_BYTES = 16;
    private static final int KEY_SLOTS = KEY_BYTES / Character.BYTES;
    private static final int GATES_PER_REPLY = Bfv.SLOTS / KEY_SLOTS / 2;
    /** So many keys are packed on one core. */
    private static final int GROUP = 32;

    @Override
    public String name() {
        return "bfv";
    }

    @Override
    public int keyBytes() {
        return KEY_BYTES;
    }

    @Override
    public int gatesPerStep() {
        return GATES_PER_REPLY;
    }

    @Override
    public KeyHolder keyHolder() {
        return new Holder(new Bfv().generateKey(), Sampler.secretBytes(KEY_BYTES));
    }

    @Override
    public Blinder<BfvCiphertext> blinder(byte[] publicKey) {
        return new Blinding(new Bfv().readPublicKey(publicKey));
    }

    private record Holder(BfvSecretKey key, byte[] shift) implements KeyHolder {
        @Override
        public byte[] publicKey() {
            return key.publicKey().toBytes();
        }

        @Override
        public List<Wire> newWires(int count) {
            return randomKeys(count).parallelStream()
                    .map(zero ->
                            new Wire(keys(zero), key.encryptSlots(slots(zero)).toBytes()))
                    .toList();
        }

        @Override
        public List<Keys> open(byte[] hidden, int count) {
            int[] slots = key.decryptSlots(key.publicKey().readCiphertext(hidden));
            return IntStream.range(0, count)
                    .mapToObj(i -> keys(keyOf(slot -> slots[i * KEY_SLOTS + slot])))
                    .toList();
        }

        private Keys keys(byte[] zero) {
            return new Keys(zero, add(zero, shift));
        }
    }

    private record Blinding(BfvPublicKey key) implements Blinder<BfvCiphertext> {
        @Override
        public BfvCiphertext read(byte[] encrypted) {
            return key.readCiphertext(encrypted);
        }

        @Override
        public Blinds<BfvCiphertext> newBlinds(int count) {
            List<byte[]> values = randomKeys(count);
            BfvCiphertext blinds = key.encryptSlots(values.stream()
                    .map(BfvWires::slots)
                    .flatMapToInt(IntStream::of)
                    .toArray());
            return new Blinds<>(values, wires -> hide(wires, blinds));
        }

        @Override
        public byte[] blind(byte[] wireKey, byte[] blind) {
            return add(wireKey, blind);
        }

        private static byte[] hide(List<BfvCiphertext> wires, BfvCiphertext blinds) {
            List<BfvCiphertext> groups = Lists.partition(wires, GROUP).parallelStream()
                    .map(group -> BfvCiphertext.pack(group, KEY_SLOTS))
                    .toList();
            try {
                return BfvCiphertext.pack(groups, GROUP * KEY_SLOTS)
                        .add(blinds)
                        .rerandomize(MAX_GATES / GATES_PER_REPLY)
                        .toBytes();
            } catch (ArithmeticException e) {
                throw new IllegalArgumentException("a wire's ciphertext is not fresh", e);
            }
        }
    }

    private static List<byte[]> randomKeys(int count) {
        return Stream.generate(() -> Sampler.secretBytes(KEY_BYTES))
                .limit(count)
                .toList();
    }

    private static byte[] add(byte[] first, byte[] second) {
        int[] a = slots(first);
        int[] b = slots(second);
        return keyOf(slot -> a[slot] + b[slot]);
    }

    private static int[] slots(byte[] key) {
        return ByteBuffer.wrap(key).asCharBuffer().chars().toArray();
    }

    private static byte[] keyOf(IntUnaryOperator slots) {
        ByteBuffer key = ByteBuffer.allocate(KEY_BYTES);
        IntStream.range(0, KEY_SLOTS).map(slots).forEach(slot -> key.putChar((char) slot));
        return key.array();
    }
}
