package dev.tacit.mpc.bfv;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.bfv.internal.Polynomial;
import dev.tacit.mpc.bfv.internal.Sampler;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.util.List;

/**
 * The additive part of the scheme of Brakerski, Fan and Vercauteren. A plaintext has 4,096 slots, its coefficients, that
 * wrap at 2^16; a single number takes the first. The degree is 4,096, the modulus has 108 bits, secrets are ternary and
 * errors have a deviation of 3.24, for which the Homomorphic Encryption Standard gives 128 bits. Threads may share it.
 */
public final class Bfv implements AdditiveEncryption {
    /** The numbers in a plaintext. */
    public static final int SLOTS = Polynomial.DEGREE;

    static final String NAME = "bfv";

    /** Returns the scheme, which has no state. */
    public Bfv() {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public BfvSecretKey generateKey() {
        return new BfvSecretKey(Sampler.secretBytes(Sampler.SEED_BYTES));
    }

    @Override
    public BfvPublicKey readPublicKey(byte[] encoded) {
        List<byte[]> fields = Envelope.PUBLIC_KEY.open(NAME, 2, encoded);
        return new BfvPublicKey(checkSeed(fields.get(0)), Polynomial.read(fields.get(1)));
    }

    @Override
    public BfvSecretKey readSecretKey(byte[] encoded) {
        return new BfvSecretKey(
                checkSeed(Envelope.SECRET_KEY.open(NAME, 1, encoded).get(0)));
    }

    private static byte[] checkSeed(byte[] seed) {
        checkArgument(seed.length == Sampler.SEED_BYTES, "%s bytes are not a seed", seed.length);
        return seed;
    }
}
