package dev.tacit.mpc.ecelgamal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.ecelgamal.internal.CurvePoint;
import dev.tacit.mpc.ecelgamal.internal.P256;
import dev.tacit.mpc.ecelgamal.internal.SmallLogarithm;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.security.spec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/** A secret key of {@link EcElGamal}. Immutable. */
public final class ElGamalSecretKey implements AdditiveEncryption.DecryptionKey {

    private final BigInteger secret;
    private final ElGamalPublicKey publicKey;

    ElGamalSecretKey(BigInteger secret) {
        checkArgument(secret.signum() > 0 && secret.compareTo(P256.ORDER) < 0, "the secret key is out of range");
        this.secret = secret;
        this.publicKey = new ElGamalPublicKey(P256.encode(P256.point(secret)));
    }

    @Override
    public ElGamalPublicKey publicKey() {
        return publicKey;
    }

    /** Refuses a plaintext that is not an integer from -2^32 to 2^32. */
    @Override
    public BigInteger decrypt(AdditiveEncryption.Ciphertext ciphertext) {
        return BigInteger.valueOf(SmallLogarithm.of(publicKey.pairOf(ciphertext).decrypt(secret)))
                .mod(P256.ORDER);
    }

    /** Returns the plaintext as a point. */
    public ECPoint decryptPoint(AdditiveEncryption.Ciphertext ciphertext) {
        CurvePoint point = publicKey.pairOf(ciphertext).decrypt(secret).normalize();
        return point.isInfinity() ? ECPoint.POINT_INFINITY : new ECPoint(point.affineX(), point.affineY());
    }

    @Override
    public byte[] toBytes() {
        return Envelope.SECRET_KEY.seal(EcElGamal.NAME, BigIntegers.asUnsignedByteArray(P256.SCALAR_BYTES, secret));
    }
}
