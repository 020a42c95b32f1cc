package dev.tacit.mpc.spi;

import java.math.BigInteger;
import java.util.ServiceLoader;

/**
 * Public-key encryption under which anyone can add plaintexts, found through {@link ServiceLoader}. It hides plaintexts
 * from whoever lacks the secret key, but does not authenticate them: never decrypt for a party that may cheat. Running
 * times depend on secrets. Threads may share a scheme, its keys and its ciphertexts, which are all immutable.
 *
 * <p>A malformed encoding, and any mix of two keys, is refused with an {@link IllegalArgumentException}.
 *
 * <pre>{@code
 * DecryptionKey secret = Plugins.named(AdditiveEncryption.class, "paillier").generateKey();
 * Ciphertext sum = secret.publicKey().encrypt(40).add(secret.publicKey().encrypt(2));
 * BigInteger answer = secret.decrypt(sum.rerandomize());
 * }</pre>
 */
public interface AdditiveEncryption extends Plugin {
    /** Returns a fresh key for 128-bit security. */
    DecryptionKey generateKey();

    /** Undoes {@link EncryptionKey#toBytes}. */
    EncryptionKey readPublicKey(byte[] encoded);

    /** Undoes {@link DecryptionKey#toBytes}. */
    DecryptionKey readSecretKey(byte[] encoded);

    /** A public key. */
    interface EncryptionKey {
        /** Returns the number at which plaintexts wrap. */
        BigInteger plaintextModulus();

        /** Encrypts a number whose magnitude is below the plaintext modulus. */
        Ciphertext encrypt(BigInteger plaintext);

        /** Encrypts a number whose magnitude is below the plaintext modulus. */
        default Ciphertext encrypt(long plaintext) {
            return encrypt(BigInteger.valueOf(plaintext));
        }

        /** Undoes {@link Ciphertext#toBytes} for a ciphertext under this key. */
        Ciphertext readCiphertext(byte[] encoded);

        /** Returns the versioned encoding. */
        byte[] toBytes();
    }

    /** A secret key. Its {@code toString} shows no secret. */
    interface DecryptionKey {
        /** Returns the key to hand out. */
        EncryptionKey publicKey();

        /** Returns the plaintext, from 0 to below the plaintext modulus. */
        BigInteger decrypt(Ciphertext ciphertext);

        /** Returns the plaintext, with the upper half of the range read as negative. */
        default BigInteger decryptSigned(Ciphertext ciphertext) {
            BigInteger plaintext = decrypt(ciphertext);
            BigInteger modulus = publicKey().plaintextModulus();
            return plaintext.shiftLeft(1).compareTo(modulus) < 0 ? plaintext : plaintext.subtract(modulus);
        }

        /** Returns the versioned encoding, which is the secret itself. */
        byte[] toBytes();
    }

    /** An encrypted number. */
    interface Ciphertext {
        /** Returns an encryption of the sum. */
        Ciphertext add(Ciphertext other);

        /** Returns an encryption of the product with any integer. */
        Ciphertext multiply(BigInteger factor);

        /** Returns an encryption of the product with any integer. */
        default Ciphertext multiply(long factor) {
            return multiply(BigInteger.valueOf(factor));
        }

        /**
         * Returns an encryption of the same number that shows nothing else, even to the key's owner. Call it before a
         * result leaves: without it, the result gives away how it was computed.
         */
        Ciphertext rerandomize();

        /** Returns the versioned encoding, which names the key. */
        byte[] toBytes();
    }
}
