package dev.tacit.mpc.paillierdgk;

import dev.tacit.mpc.paillierdgk.internal.Numbers;
import dev.tacit.mpc.spi.AdditiveEncryption;
import java.math.BigInteger;

/** A ciphertext of {@link Paillier}. Immutable. */
public final class PaillierCiphertext implements AdditiveEncryption.Ciphertext {
    private final PaillierPublicKey key;
    private final BigInteger value;

    PaillierCiphertext(PaillierPublicKey key, BigInteger value) {
        this.key = key;
        this.value = value;
    }

    @Override
    public PaillierCiphertext add(AdditiveEncryption.Ciphertext other) {
        return times(key.valueOf(other));
    }

    /** Returns an encryption of the sum with a plain number. */
    public PaillierCiphertext add(BigInteger plaintext) {
        BigInteger n = key.plaintextModulus();
        return times(Numbers.checkPlaintext(plaintext, n).multiply(n).add(BigInteger.ONE));
    }

    @Override
    public PaillierCiphertext multiply(BigInteger factor) {
        return new PaillierCiphertext(key, key.square().power(value, Numbers.centered(factor, key.plaintextModulus())));
    }

    @Override
    public PaillierCiphertext multiply(long factor) {
        return multiply(BigInteger.valueOf(factor));
    }

    @Override
    public PaillierCiphertext rerandomize() {
        return times(key.uniformMask());
    }

    /** Returns the number modulo n^2 that other libraries take as a ciphertext. */
    public BigInteger toBigInteger() {
        return value;
    }

    @Override
    public byte[] toBytes() {
        return key.encode(value);
    }

    PaillierPublicKey key() {
        return key;
    }

    private PaillierCiphertext times(BigInteger other) {
        return new PaillierCiphertext(key, key.square().multiply(value, other));
    }
}
