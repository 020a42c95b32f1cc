package dev.tacit.mpc.paillierdgk;

import dev.tacit.mpc.paillierdgk.internal.DgkPublicKey;
import dev.tacit.mpc.paillierdgk.internal.DgkSecretKey;
import dev.tacit.mpc.paillierdgk.internal.Numbers;
import dev.tacit.mpc.spi.AdditiveEncryption;

/**
 * The encryption of Damgard, Geisler and Kroigaard, as corrected in 2009, with plaintexts that wrap at a power of two and
 * are decrypted in full by Pohlig and Hellman's method. Ciphertexts are half as long as Paillier's. Threads may share it.
 */
public final class Dgk implements AdditiveEncryption {
    /** Returns the scheme, which has no state. */
    public Dgk() {}

    @Override
    public String name() {
        return DgkPublicKey.SCHEME;
    }

    /** Returns a key with a modulus of 3,072 bits and plaintexts of 64. */
    @Override
    public DecryptionKey generateKey() {
        return generateKey(Numbers.DEFAULT_MODULUS_BITS, Long.SIZE);
    }

    /** Returns a key with a modulus of 2,048 to 8,192 bits, and plaintexts of 8 to 256 bits in whole bytes. */
    public DecryptionKey generateKey(int modulusBits, int plaintextBits) {
        return DgkSecretKey.generate(modulusBits, plaintextBits);
    }

    @Override
    public EncryptionKey readPublicKey(byte[] encoded) {
        return DgkPublicKey.read(encoded);
    }

    @Override
    public DecryptionKey readSecretKey(byte[] encoded) {
        return DgkSecretKey.read(encoded);
    }
}
