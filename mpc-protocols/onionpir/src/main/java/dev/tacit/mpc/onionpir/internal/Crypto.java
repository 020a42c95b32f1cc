package dev.tacit.mpc.onionpir.internal;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.math.ec.rfc7748.X25519;

/** X25519, HMAC-SHA-256 and AES-GCM, as OnionPIR uses them. */
public final class Crypto {
    public static final int KEY = 32;
    static final int SEAL_OVERHEAD = 12 + 16;
    static final SecureRandom RANDOM = new SecureRandom();

    private static final int NONCE = 12;

    private Crypto() {}

    public static byte[] random(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return random;
    }

    static byte[] publicKey(byte[] secret) {
        byte[] key = new byte[KEY];
        X25519.scalarMultBase(secret, 0, key, 0);
        return key;
    }

    /** Returns nothing for a key of small order, whose result anyone would know. */
    static Optional<byte[]> agree(byte[] secret, byte[] theirs) {
        byte[] shared = new byte[KEY];
        return X25519.calculateAgreement(secret, 0, theirs, 0, shared, 0) ? Optional.of(shared) : Optional.empty();
    }

    /** Each purpose has data of one length. */
    static byte[] derive(byte[] key, String purpose, byte[]... data) {
        return Hashing.hmacSha256(key)
                .hashBytes(Bytes.concat((purpose + "\0").getBytes(StandardCharsets.US_ASCII), Bytes.concat(data)))
                .asBytes();
    }

    /** A part of a duration that looks random to whoever lacks the key. */
    static long millisWithin(Duration whole, byte[] key, String purpose) {
        return Math.floorMod(Longs.fromByteArray(derive(key, purpose)), whole.toMillis());
    }

    /** Binds the result to its drop, so that it cannot be moved to another. */
    static byte[] seal(byte[] key, byte[] drop, byte[] plain) {
        byte[] nonce = random(NONCE);
        return Bytes.concat(
                nonce, gcm(Cipher.ENCRYPT_MODE, key, nonce, drop, plain).orElseThrow());
    }

    static Optional<byte[]> open(byte[] key, byte[] drop, byte[] sealed) {
        return gcm(
                Cipher.DECRYPT_MODE,
                key,
                Arrays.copyOf(sealed, NONCE),
                drop,
                Arrays.copyOfRange(sealed, NONCE, sealed.length));
    }

    private static Optional<byte[]> gcm(int mode, byte[] key, byte[] nonce, byte[] drop, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, new SecretKeySpec(derive(key, "seal"), "AES"), new GCMParameterSpec(128, nonce));
            cipher.updateAAD(drop);
            return Optional.of(cipher.doFinal(input));
        } catch (AEADBadTagException forged) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES-GCM", e);
        }
    }
}
