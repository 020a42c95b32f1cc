package dev.tacit.mpc.ecelgamal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.ecelgamal.internal.CurvePoint;
import dev.tacit.mpc.ecelgamal.internal.Multiples;
import dev.tacit.mpc.ecelgamal.internal.P256;
import dev.tacit.mpc.ecelgamal.internal.PointPair;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.security.spec.ECPoint;
import java.util.Arrays;
import java.util.List;

/** A public key of {@link EcElGamal}. Immutable. */
public final class ElGamalPublicKey implements AdditiveEncryption.EncryptionKey {
    private final byte[] point;
    private final byte[] fingerprint;
    private final Multiples multiples;

    ElGamalPublicKey(byte[] point) {
        CurvePoint decoded = P256.decode(point, 1).get(0);
        checkArgument(!decoded.isInfinity(), "the key is the point at infinity");
        this.point = point;
        this.fingerprint = Envelope.fingerprint(point);
        this.multiples = new Multiples(decoded);
    }

    /** Returns the order of the curve. */
    @Override
    public BigInteger plaintextModulus() {
        return P256.ORDER;
    }

    @Override
    public AdditiveEncryption.Ciphertext encrypt(BigInteger plaintext) {
        checkArgument(plaintext.abs().compareTo(P256.ORDER) < 0, "the plaintext is not below the plaintext modulus");
        return new Encrypted(this, PointPair.encrypt(multiples, P256.point(plaintext.mod(P256.ORDER))));
    }

    /** Encrypts a point of P-256. Ciphertexts then add as their points do. */
    public AdditiveEncryption.Ciphertext encryptPoint(ECPoint plaintext) {
        CurvePoint message = plaintext.equals(ECPoint.POINT_INFINITY)
                ? CurvePoint.INFINITY
                : CurvePoint.of(plaintext.getAffineX(), plaintext.getAffineY());
        return new Encrypted(this, PointPair.encrypt(multiples, message));
    }

    @Override
    public AdditiveEncryption.Ciphertext readCiphertext(byte[] encoded) {
        List<byte[]> fields = Envelope.CIPHERTEXT.open(EcElGamal.NAME, 2, encoded);
        Envelope.checkSameKey(Arrays.equals(fields.get(0), fingerprint));
        return new Encrypted(this, PointPair.decode(fields.get(1)));
    }

    @Override
    public byte[] toBytes() {
        return Envelope.PUBLIC_KEY.seal(EcElGamal.NAME, point);
    }

    PointPair pairOf(AdditiveEncryption.Ciphertext ciphertext) {
        Envelope.checkSameKey(ciphertext instanceof Encrypted ours && Arrays.equals(ours.key.point, point));
        return ((Encrypted) ciphertext).pair;
    }

    private record Encrypted(ElGamalPublicKey key, PointPair pair) implements AdditiveEncryption.Ciphertext {
        @Override
        public Encrypted add(AdditiveEncryption.Ciphertext other) {
            return new Encrypted(key, pair.add(key.pairOf(other)));
        }

        @Override
        public Encrypted multiply(BigInteger factor) {
            BigInteger scalar = factor.mod(P256.ORDER);
            return new Encrypted(
                    key,
                    new PointPair(
                            pair.ephemeral().multiply(scalar), pair.masked().multiply(scalar)));
        }

        @Override
        public Encrypted rerandomize() {
            return add(key.encrypt(0));
        }

        @Override
        public byte[] toBytes() {
            return Envelope.CIPHERTEXT.seal(EcElGamal.NAME, key.fingerprint, pair.encode());
        }
    }
}
