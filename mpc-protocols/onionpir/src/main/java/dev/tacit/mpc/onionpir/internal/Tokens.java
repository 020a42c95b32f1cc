package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import com.google.common.primitives.Bytes;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.engines.RSABlindingEngine;
import org.bouncycastle.crypto.generators.RSABlindingFactorGenerator;
import org.bouncycastle.crypto.params.RSABlindingParameters;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.signers.PSSSigner;
import org.bouncycastle.util.BigIntegers;

/**
 * Write tokens: Chaum's blind signatures, with RSA-PSS. A token is 32 random bytes and their signature, and the server cannot
 * tell whom it gave it to.
 */
public record Tokens(BigInteger modulus) {
    public static final int MODULUS_BITS = 3072;
    public static final int SIGNATURE_BYTES = MODULUS_BITS / 8;
    public static final int NONCE_BYTES = 32;
    public static final int MAX_PER_DAY = 4096;

    private static final BigInteger EXPONENT = BigInteger.valueOf(65_537);

    /** A token on its way, of which the server sees only {@code blinded}. */
    public record Draft(byte[] nonce, BigInteger factor, byte[] blinded) {
        @Override
        public String toString() {
            return "a token on its way";
        }
    }

    public Tokens {
        checkArgument(
                modulus.bitLength() == MODULUS_BITS && modulus.testBit(0),
                "the key for tokens is not one of 3,072 bits");
    }

    /** What the server does with a blinded token. */
    public static byte[] sign(RSAPrivateCrtKey key, byte[] blinded) {
        checkArgument(
                blinded.length == SIGNATURE_BYTES && new BigInteger(1, blinded).compareTo(key.getModulus()) < 0,
                "that is no blinded token");
        try {
            @SuppressWarnings("InsecureCryptoUsage") // The client has padded it.
            Cipher rsa = Cipher.getInstance("RSA/ECB/NoPadding");
            rsa.init(Cipher.ENCRYPT_MODE, key);
            return rsa.doFinal(blinded);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has RSA", e);
        }
    }

    public List<Draft> drafts(int count) {
        RSAKeyParameters key = key();
        RSABlindingFactorGenerator factors = new RSABlindingFactorGenerator();
        factors.init(key);
        return Stream.generate(factors::generateBlindingFactor)
                .limit(count)
                .map(factor -> draft(new RSABlindingParameters(key, factor)))
                .toList();
    }

    /** Returns the tokens whose signatures hold. A server that signed one user's under another key could recognise them. */
    public List<byte[]> finish(List<Draft> drafts, List<byte[]> signatures) {
        RSAKeyParameters key = key();
        return Streams.zip(drafts.stream(), signatures.stream(), (draft, signature) -> {
                    RSABlindingEngine unblinding = new RSABlindingEngine();
                    unblinding.init(false, new RSABlindingParameters(key, draft.factor()));
                    BigInteger plain = new BigInteger(1, unblinding.processBlock(signature, 0, signature.length));
                    return Bytes.concat(draft.nonce(), BigIntegers.asUnsignedByteArray(SIGNATURE_BYTES, plain));
                })
                .filter(this::isValid)
                .toList();
    }

    public boolean isValid(byte[] token) {
        if (token.length != NONCE_BYTES + SIGNATURE_BYTES) {
            return false;
        }
        try {
            Signature pss = Signature.getInstance("RSASSA-PSS");
            pss.setParameter(new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, NONCE_BYTES, 1));
            pss.initVerify(KeyFactory.getInstance("RSA").generatePublic(new RSAPublicKeySpec(modulus, EXPONENT)));
            pss.update(token, 0, NONCE_BYTES);
            return pss.verify(token, NONCE_BYTES, SIGNATURE_BYTES);
        } catch (GeneralSecurityException malformed) {
            return false;
        }
    }

    private RSAKeyParameters key() {
        return new RSAKeyParameters(false, modulus, EXPONENT);
    }

    private static Draft draft(RSABlindingParameters blinding) {
        byte[] nonce = Crypto.random(NONCE_BYTES);
        PSSSigner blinder = new PSSSigner(new RSABlindingEngine(), new SHA256Digest(), NONCE_BYTES);
        blinder.init(true, blinding);
        blinder.update(nonce, 0, nonce.length);
        try {
            return new Draft(nonce, blinding.getBlindingFactor(), blinder.generateSignature());
        } catch (CryptoException e) {
            throw new IllegalStateException("the key is long enough for the padding", e);
        }
    }
}
