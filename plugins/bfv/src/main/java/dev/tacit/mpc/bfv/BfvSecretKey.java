package dev.tacit.mpc.bfv;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.bfv.internal.Noise;
import dev.tacit.mpc.bfv.internal.Polynomial;
import dev.tacit.mpc.bfv.internal.Sampler;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;

/** A secret key of {@link Bfv}, which one seed expands to together with its public key. Immutable. */
public final class BfvSecretKey implements AdditiveEncryption.DecryptionKey {
    private final byte[] seed;
    private final Polynomial.Fixed secret;
    private final Polynomial.Fixed negated;
    private final BfvPublicKey publicKey;

    BfvSecretKey(byte[] seed) {
        this.seed = seed;
        Sampler random = new Sampler(seed);
        Polynomial s = Polynomial.zero().add(random.ternary()).toValues();
        this.secret = s.fixed();
        this.negated = s.scale(Polynomial.constant(BigInteger.ONE.negate())).fixed();
        byte[] publicSeed = Hashing.sha256().hashBytes(seed).asBytes();
        Polynomial error = Polynomial.zero().add(random.error()).toValues();
        this.publicKey = new BfvPublicKey(
                publicSeed,
                Polynomial.uniform(new Sampler(publicSeed)).multiply(negated).add(error));
    }

    @Override
    public BfvPublicKey publicKey() {
        return publicKey;
    }

    /** Encrypts with far less noise than the public key does, and to half the length: a seed stands for one polynomial. */
    public BfvCiphertext encryptSlots(int... slots) {
        BfvCiphertext.Mask mask = new BfvCiphertext.Seeded(Sampler.secretBytes(Sampler.SEED_BYTES));
        Polynomial body = mask.values()
                .multiply(negated)
                .toCoefficients()
                .add(Sampler.fresh().error())
                .addPlaintext(slots);
        return new BfvCiphertext(publicKey, body, mask, Noise.SYMMETRIC);
    }

    /** Returns the first slot. */
    @Override
    public BigInteger decrypt(AdditiveEncryption.Ciphertext ciphertext) {
        return BigInteger.valueOf(decryptSlots(ciphertext)[0]);
    }

    /** Returns every slot, from 0 to 65,535. */
    public int[] decryptSlots(AdditiveEncryption.Ciphertext ciphertext) {
        return phase(publicKey.own(ciphertext)).decode();
    }

    @Override
    public byte[] toBytes() {
        return Envelope.SECRET_KEY.seal(Bfv.NAME, seed);
    }

    /** Returns c0 + c1 s: the scaled plaintext and the noise. */
    Polynomial phase(BfvCiphertext ciphertext) {
        return ciphertext.mask().values().multiply(secret).toCoefficients().add(ciphertext.body());
    }
}
