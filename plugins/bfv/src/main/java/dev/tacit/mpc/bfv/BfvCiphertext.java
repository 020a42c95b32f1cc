package dev.tacit.mpc.bfv;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Longs;
import dev.tacit.mpc.bfv.internal.Noise;
import dev.tacit.mpc.bfv.internal.Polynomial;
import dev.tacit.mpc.bfv.internal.Sampler;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/**
 * A ciphertext of {@link Bfv}. It carries a worst-case bound on its noise, and an operation whose result might not decrypt,
 * or might not be hidden, throws an {@link ArithmeticException}. Immutable.
 */
public final class BfvCiphertext implements AdditiveEncryption.Ciphertext {
    private final BfvPublicKey key;
    /** The coefficients of c0. */
    private final Polynomial body;

    private final Mask mask;
    private final double noise;

    /** The values of c1, which need no transform when they come from a seed. */
    sealed interface Mask {
        /** Returns a copy. */
        Polynomial values();

        /** Returns the values to read, which may be written into a scratch polynomial. */
        Polynomial view(Polynomial scratch);

        byte[] toBytes();
    }

    record Seeded(byte[] seed) implements Mask {
        @Override
        public Polynomial values() {
            return view(Polynomial.zero());
        }

        @Override
        public Polynomial view(Polynomial scratch) {
            return scratch.setUniform(new Sampler(seed));
        }

        @Override
        public byte[] toBytes() {
            return seed;
        }
    }

    static final class Expanded implements Mask {
        private final Polynomial values;

        Expanded(Polynomial values) {
            this.values = values;
        }

        @Override
        public Polynomial values() {
            return values.copy();
        }

        @Override
        public Polynomial view(Polynomial scratch) {
            return values;
        }

        @Override
        public byte[] toBytes() {
            return values.toBytes();
        }
    }

    BfvCiphertext(BfvPublicKey key, Polynomial body, Mask mask, double noise) {
        if (noise > Noise.DECRYPTABLE) {
            throw new ArithmeticException(
                    "the result might be too noisy to decrypt; rerandomize only as the last step");
        }
        this.key = key;
        this.body = body;
        this.mask = mask;
        this.noise = noise;
    }

    /** Returns the sum of the parts, with part i moved up by {@code i * width} slots. Each should be zero past the width. */
    public static BfvCiphertext pack(List<BfvCiphertext> parts, int width) {
        checkArgument(
                width > 0 && !parts.isEmpty() && (long) parts.size() * width <= Bfv.SLOTS,
                "%s parts of %s slots do not make a plaintext of up to %s",
                parts.size(),
                width,
                Bfv.SLOTS);
        BfvPublicKey key = parts.get(0).key;
        Polynomial.Fixed step = Polynomial.monomial(width);
        Polynomial body = Polynomial.zero();
        Polynomial mask = Polynomial.zero();
        Polynomial scratch = Polynomial.zero();
        double noise = 0;
        for (int i = parts.size() - 1; i >= 0; i--) {
            BfvCiphertext part = key.own(parts.get(i));
            body.addShifted(part.body, i * width);
            mask.multiply(step).add(part.mask.view(scratch));
            noise += part.noise;
        }
        return new BfvCiphertext(key, body, new Expanded(mask), noise);
    }

    /** Adds slot by slot. */
    @Override
    public BfvCiphertext add(AdditiveEncryption.Ciphertext other) {
        BfvCiphertext that = key.own(other);
        return new BfvCiphertext(
                key,
                body.copy().add(that.body),
                new Expanded(mask.values().add(that.mask.values())),
                noise + that.noise);
    }

    /** Multiplies every slot. The noise grows by the factor's magnitude, at most 2^15. */
    @Override
    public BfvCiphertext multiply(BigInteger factor) {
        int least = factor.shortValue();
        Polynomial.Fixed constant = Polynomial.constant(BigInteger.valueOf(least));
        return new BfvCiphertext(
                key, body.copy().scale(constant), new Expanded(mask.values().scale(constant)), noise * Math.abs(least));
    }

    @Override
    public BfvCiphertext multiply(long factor) {
        return multiply(BigInteger.valueOf(factor));
    }

    /** Hides this one ciphertext to within 2^-40. */
    @Override
    public BfvCiphertext rerandomize() {
        return rerandomize(1);
    }

    /**
     * Adds a fresh public-key encryption of zero, which hides c1, and a flood, which hides the noise. The result has no
     * room for a product, or for the sum with another flooded one.
     *
     * @param ciphertextsInRun so many calls together stay within a statistical distance of 2^-40
     */
    public BfvCiphertext rerandomize(long ciphertextsInRun) {
        checkArgument(ciphertextsInRun > 0, "a run has at least one ciphertext");
        BfvCiphertext sum = add(key.encryptSlots());
        if (sum.noise * (double) ciphertextsInRun > Noise.HIDDEN) {
            throw new ArithmeticException(
                    "the ciphertext might be too noisy to hide; use fewer terms or smaller factors");
        }
        return new BfvCiphertext(key, sum.body.add(Sampler.fresh().flood()), sum.mask, Noise.FLOODED);
    }

    @Override
    public byte[] toBytes() {
        byte[] bound = Longs.toByteArray(Double.doubleToLongBits(noise));
        return Envelope.CIPHERTEXT.seal(Bfv.NAME, key.fingerprint(), bound, body.toBytes(), mask.toBytes());
    }

    static BfvCiphertext read(BfvPublicKey key, byte[] encoded) {
        List<byte[]> fields = Envelope.CIPHERTEXT.open(Bfv.NAME, 4, encoded);
        Envelope.checkSameKey(Arrays.equals(fields.get(0), key.fingerprint()));
        double noise =
                fields.get(1).length == Long.BYTES ? Double.longBitsToDouble(Longs.fromByteArray(fields.get(1))) : -1;
        checkArgument(noise >= 0 && noise <= Noise.DECRYPTABLE, "the ciphertext's noise bound is out of range");
        byte[] mask = fields.get(3);
        return new BfvCiphertext(
                key,
                Polynomial.read(fields.get(2)),
                mask.length == Sampler.SEED_BYTES ? new Seeded(mask) : new Expanded(Polynomial.read(mask)),
                noise);
    }

    BfvPublicKey key() {
        return key;
    }

    Polynomial body() {
        return body;
    }

    Mask mask() {
        return mask;
    }

    double noiseBound() {
        return noise;
    }
}
