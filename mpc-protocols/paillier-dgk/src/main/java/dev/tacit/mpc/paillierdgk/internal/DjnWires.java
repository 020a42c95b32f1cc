package dev.tacit.mpc.paillierdgk.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tacit.mpc.paillierdgk.Packing;
import dev.tacit.mpc.paillierdgk.Paillier;
import dev.tacit.mpc.paillierdgk.PaillierCiphertext;
import dev.tacit.mpc.paillierdgk.PaillierPublicKey;
import dev.tacit.mpc.paillierdgk.PaillierSecretKey;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Wire keys under Paillier, for both variants of Katz and Malka's protocol. Keys are numbers modulo a prime p of 128
 * bits, not modulo n as in Holz's thesis, so that the blinded ones can return packed. They do not wrap at p under
 * encryption, so each also gets its own random multiple of p, which hides all but its residue.
 */
public abstract class DjnWires implements WireEncryption {
    private static final int KEY_BYTES = 16;
    private static final int KEY_BITS = KEY_BYTES * Byte.SIZE;
    private static final BigInteger P = BigInteger.ONE.shiftLeft(KEY_BITS).subtract(BigInteger.valueOf(159));
    /** Gives 2^-40 over the 4 slots of each of {@link #MAX_GATES}. */
    private static final int STATISTICAL_BITS = 65;

    private static final int MODULUS_BITS = Numbers.DEFAULT_MODULUS_BITS;
    private static final int CIPHERTEXT_BYTES = Numbers.bytesOf(2 * MODULUS_BITS);

    /** Whether a wire's keys differ by one global shift and a blind is x + b. If not, they are unrelated and it is a x + b. */
    private final boolean shifted;

    private final int keysSent;
    private final int multipleBits;
    private final Packing packing;

    private DjnWires(boolean shifted) {
        this.shifted = shifted;
        this.keysSent = shifted ? 1 : 2;
        this.multipleBits = (shifted ? 0 : KEY_BITS) + STATISTICAL_BITS;
        this.packing = new Packing(MODULUS_BITS, KEY_BITS + multipleBits + 1);
    }

    /** The improved variant (Holz, section 4.2). */
    public static final class Improved extends DjnWires {
        public Improved() {
            super(true);
        }
    }

    /** The original variant (Holz, section 4.1). */
    public static final class Original extends DjnWires {
        public Original() {
            super(false);
        }
    }

    @Override
    public String name() {
        return shifted ? "djn" : "djn-original";
    }

    @Override
    public int keyBytes() {
        return KEY_BYTES;
    }

    @Override
    public int gatesPerStep() {
        return 8 * packing.slots() / keysSent;
    }

    @Override
    public KeyHolder keyHolder() {
        return new Holder();
    }

    @Override
    public Blinder<List<PaillierCiphertext>> blinder(byte[] publicKey) {
        PaillierPublicKey key = PaillierPublicKey.ofModulus(Numbers.decode(publicKey));
        checkArgument(key.plaintextModulus().bitLength() == MODULUS_BITS, "the modulus has another length");
        return new Blinding(key);
    }

    private final class Holder implements KeyHolder {
        private final PaillierSecretKey key = new Paillier().generateKey(MODULUS_BITS);
        private final BigInteger shift = Numbers.randomBelow(P);

        @Override
        public byte[] publicKey() {
            return Numbers.encode(key.publicKey().plaintextModulus());
        }

        @Override
        public List<Wire> newWires(int count) {
            return IntStream.range(0, count).parallel().mapToObj(i -> newWire()).toList();
        }

        @Override
        public List<Keys> open(byte[] hidden, int count) {
            int replies = (count * keysSent + packing.slots() - 1) / packing.slots();
            List<BigInteger> slots = Numbers.decode(hidden, replies, CIPHERTEXT_BYTES).parallelStream()
                    .map(reply -> key.decrypt(key.publicKey().ciphertext(reply)))
                    .flatMap(packed -> packing.unpack(packed, packing.slots()).stream())
                    .toList();
            return Lists.partition(slots.subList(0, count * keysSent), keysSent).stream()
                    .map(this::keys)
                    .toList();
        }

        private Wire newWire() {
            List<BigInteger> sent = Stream.generate(() -> Numbers.randomBelow(P))
                    .limit(keysSent)
                    .toList();
            List<BigInteger> encrypted =
                    sent.stream().map(each -> key.encrypt(each).toBigInteger()).toList();
            return new Wire(keys(sent), Numbers.encode(encrypted, CIPHERTEXT_BYTES));
        }

        private Keys keys(List<BigInteger> sent) {
            return new Keys(residue(sent.get(0)), residue(shifted ? sent.get(0).add(shift) : sent.get(1)));
        }
    }

    private final class Blinding implements Blinder<List<PaillierCiphertext>> {
        private final PaillierPublicKey key;

        Blinding(PaillierPublicKey key) {
            this.key = key;
        }

        @Override
        public List<PaillierCiphertext> read(byte[] encrypted) {
            return Numbers.decode(encrypted, keysSent, CIPHERTEXT_BYTES).stream()
                    .map(key::ciphertext)
                    .toList();
        }

        @Override
        public Blinds<List<PaillierCiphertext>> newBlinds(int count) {
            List<byte[]> values = new ArrayList<>();
            List<BigInteger> factors = new ArrayList<>();
            List<BigInteger> addends = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                BigInteger a = shifted ? BigInteger.ONE : Numbers.randomBelow(P);
                BigInteger b = Numbers.randomBelow(P);
                values.add(Numbers.encode(List.of(a, b), KEY_BYTES));
                for (int sent = 0; sent < keysSent; sent++) {
                    factors.add(a);
                    addends.add(Numbers.random(multipleBits).multiply(P).add(b));
                }
            }
            List<PaillierCiphertext> masks = Lists.partition(addends, packing.slots()).parallelStream()
                    .map(slots -> key.ciphertext(BigInteger.ONE)
                            .add(packing.pack(slots))
                            .rerandomize())
                    .toList();
            return new Blinds<>(
                    values, wires -> hide(wires.stream().flatMap(List::stream).toList(), factors, masks));
        }

        @Override
        public byte[] blind(byte[] wireKey, byte[] blind) {
            List<BigInteger> line = Numbers.decode(blind, 2, KEY_BYTES);
            return residue(line.get(0).multiply(Numbers.decode(wireKey)).add(line.get(1)));
        }

        private byte[] hide(List<PaillierCiphertext> keys, List<BigInteger> factors, List<PaillierCiphertext> masks) {
            List<PaillierCiphertext> scaled = IntStream.range(0, keys.size())
                    .parallel()
                    .mapToObj(i -> keys.get(i).multiply(factors.get(i)))
                    .toList();
            List<List<PaillierCiphertext>> groups = Lists.partition(scaled, packing.slots());
            List<BigInteger> replies = IntStream.range(0, masks.size())
                    .parallel()
                    .mapToObj(i ->
                            packing.combine(groups.get(i)).add(masks.get(i)).toBigInteger())
                    .toList();
            return Numbers.encode(replies, CIPHERTEXT_BYTES);
        }
    }

    private static byte[] residue(BigInteger number) {
        return Numbers.encode(number.mod(P), KEY_BYTES);
    }
}
