package dev.tacit.mpc.bfv;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.bfv.internal.Noise;
import dev.tacit.mpc.bfv.internal.Polynomial;
import dev.tacit.mpc.bfv.internal.Sampler;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.Arrays;

/** A public key of {@link Bfv}: the values of a uniform a, as their seed, and of b = e - a s. Immutable. */
public final class BfvPublicKey implements AdditiveEncryption.EncryptionKey {
    private final Polynomial.Fixed a;
    private final Polynomial.Fixed b;
    private final byte[] encoded;
    private final byte[] fingerprint;

    BfvPublicKey(byte[] seed, Polynomial b) {
        this.a = Polynomial.uniform(new Sampler(seed)).fixed();
        this.b = b.fixed();
        this.encoded = Envelope.PUBLIC_KEY.seal(Bfv.NAME, seed, b.toBytes());
        this.fingerprint = Envelope.fingerprint(encoded);
    }

    @Override
    public BigInteger plaintextModulus() {
        return BigInteger.valueOf(Polynomial.PLAINTEXT_MODULUS);
    }

    @Override
    public BfvCiphertext encrypt(BigInteger plaintext) {
        checkArgument(
                plaintext.abs().compareTo(plaintextModulus()) < 0, "the plaintext is not below the plaintext modulus");
        return encryptSlots(plaintext.intValue());
    }

    @Override
    public BfvCiphertext encrypt(long plaintext) {
        return encrypt(BigInteger.valueOf(plaintext));
    }

    /** Encrypts up to {@link Bfv#SLOTS} numbers. The other slots are zero. */
    public BfvCiphertext encryptSlots(int... slots) {
        Sampler random = Sampler.fresh();
        Polynomial u = Polynomial.zero().add(random.ternary()).toValues();
        Polynomial body =
                u.copy().multiply(b).toCoefficients().add(random.error()).addPlaintext(slots);
        Polynomial mask =
                u.multiply(a).add(Polynomial.zero().add(random.error()).toValues());
        return new BfvCiphertext(this, body, new BfvCiphertext.Expanded(mask), Noise.PUBLIC);
    }

    @Override
    public BfvCiphertext readCiphertext(byte[] bytes) {
        return BfvCiphertext.read(this, bytes);
    }

    @Override
    public byte[] toBytes() {
        return encoded.clone();
    }

    byte[] fingerprint() {
        return fingerprint;
    }

    BfvCiphertext own(AdditiveEncryption.Ciphertext ciphertext) {
        Envelope.checkSameKey(
                ciphertext instanceof BfvCiphertext ours && Arrays.equals(ours.key().fingerprint, fingerprint));
        return (BfvCiphertext) ciphertext;
    }
}
