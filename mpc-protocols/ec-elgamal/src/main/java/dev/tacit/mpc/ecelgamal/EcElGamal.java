package dev.tacit.mpc.ecelgamal;

import dev.tacit.mpc.ecelgamal.internal.P256;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;

/**
 * ElGamal encryption on P-256, of points and of small integers. An integer m is encrypted as m times the generator, so
 * decryption is a search, which succeeds from -2^32 to 2^32. Threads may share it.
 */
public final class EcElGamal implements AdditiveEncryption {
    static final String NAME = "ec-elgamal";

    /** Returns the scheme, which has no state. */
    public EcElGamal() {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public ElGamalSecretKey generateKey() {
        return new ElGamalSecretKey(P256.randomScalar());
    }

    @Override
    public ElGamalPublicKey readPublicKey(byte[] encoded) {
        return new ElGamalPublicKey(Envelope.PUBLIC_KEY.open(NAME, 1, encoded).get(0));
    }

    @Override
    public ElGamalSecretKey readSecretKey(byte[] encoded) {
        return new ElGamalSecretKey(
                new BigInteger(1, Envelope.SECRET_KEY.open(NAME, 1, encoded).get(0)));
    }
}
