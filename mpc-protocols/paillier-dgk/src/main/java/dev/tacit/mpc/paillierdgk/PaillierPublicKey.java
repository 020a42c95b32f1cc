package dev.tacit.mpc.paillierdgk;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import dev.tacit.mpc.paillierdgk.internal.FixedBase;
import dev.tacit.mpc.paillierdgk.internal.Modulus;
import dev.tacit.mpc.paillierdgk.internal.Numbers;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A public key of {@link Paillier}. Immutable. */
public final class PaillierPublicKey implements AdditiveEncryption.EncryptionKey {
    private final BigInteger n;
    /** Zero if the key has no fixed base: the primes of a foreign key may not suit one. */
    private final BigInteger h;

    private final Modulus square;
    private final byte[] fingerprint;
    private final Supplier<FixedBase> masks;

    PaillierPublicKey(BigInteger n, BigInteger h) {
        this.n = Numbers.checkModulus(n);
        checkArgument(
                h.signum() == 0 || Numbers.isUnit(h, n, n) && !h.pow(2).mod(n).equals(BigInteger.ONE),
                "the key's fixed base is not valid");
        this.h = h;
        this.square = new Modulus(n.pow(2));
        this.fingerprint = Envelope.fingerprint(Numbers.encode(n));
        this.masks = Suppliers.memoize(() -> new FixedBase(square, square.power(h, n), maskBits()));
    }

    /** Returns the key of a bare modulus. It encrypts in Paillier's original form, which is slower. */
    public static PaillierPublicKey ofModulus(BigInteger n) {
        checkArgument(n.signum() > 0, "a modulus is positive");
        return new PaillierPublicKey(n, BigInteger.ZERO);
    }

    @Override
    public BigInteger plaintextModulus() {
        return n;
    }

    @Override
    public PaillierCiphertext encrypt(BigInteger plaintext) {
        BigInteger mask = h.signum() == 0 ? uniformMask() : masks.get().power(Numbers.random(maskBits()));
        return new PaillierCiphertext(this, mask).add(plaintext);
    }

    @Override
    public PaillierCiphertext encrypt(long plaintext) {
        return encrypt(BigInteger.valueOf(plaintext));
    }

    /** Undoes {@link PaillierCiphertext#toBigInteger}. A bare number does not say which key it is under. */
    public PaillierCiphertext ciphertext(BigInteger value) {
        checkArgument(Numbers.isUnit(value, square.value(), n), "the number is not a ciphertext under this key");
        return new PaillierCiphertext(this, value);
    }

    @Override
    public PaillierCiphertext readCiphertext(byte[] encoded) {
        List<byte[]> fields = Envelope.CIPHERTEXT.open(Paillier.NAME, 2, encoded);
        Envelope.checkSameKey(Arrays.equals(fields.get(0), fingerprint));
        return ciphertext(Numbers.decode(fields.get(1)));
    }

    @Override
    public byte[] toBytes() {
        return Envelope.PUBLIC_KEY.seal(Paillier.NAME, Numbers.encode(n), Numbers.encode(h));
    }

    byte[] encode(BigInteger ciphertext) {
        return Envelope.CIPHERTEXT.seal(
                Paillier.NAME, fingerprint, Numbers.encode(ciphertext, Numbers.bytesOf(2 * n.bitLength())));
    }

    BigInteger valueOf(AdditiveEncryption.Ciphertext ciphertext) {
        Envelope.checkSameKey(
                ciphertext instanceof PaillierCiphertext ours && ours.key().n.equals(n));
        return ((PaillierCiphertext) ciphertext).toBigInteger();
    }

    /** A short power of the fixed base hides nothing from one who knows the primes. This does. */
    BigInteger uniformMask() {
        return square.power(Numbers.randomBelow(n), n);
    }

    BigInteger base() {
        return h;
    }

    int maskBits() {
        return (n.bitLength() + 1) / 2;
    }

    Modulus square() {
        return square;
    }
}
