package dev.tacit.mpc.paillierdgk.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A ciphertext is g^m h^r modulo n, where h has the secret order v_p v_q and g has 2^k times that. */
public final class DgkPublicKey implements AdditiveEncryption.EncryptionKey {
    public static final String SCHEME = "dgk";
    /** The length of v_p and v_q. A square-root attack on either takes 2^128 steps. */
    static final int ORDER_BITS = 256;
    /** Enough for h^r to be within 2^-128 of uniform, also for the key's owner. */
    private static final int MASK_BITS = 2 * ORDER_BITS + 128;
    /** The primes' low k bits are public, which is safe up to 128 fewer than a quarter of the modulus. */
    private static final int MAX_PLAINTEXT_BITS = 256;

    final Modulus modulus;
    final BigInteger g;
    final BigInteger h;
    final int plaintextBits;
    private final FixedBase ofG;
    private final FixedBase ofH;
    private final byte[] fingerprint;

    DgkPublicKey(BigInteger n, BigInteger g, BigInteger h, int plaintextBits) {
        this.modulus = new Modulus(Numbers.checkModulus(n));
        this.plaintextBits = checkPlaintextBits(plaintextBits);
        checkArgument(
                n.subtract(BigInteger.ONE).getLowestSetBit() > plaintextBits
                        && Stream.of(g, h)
                                .allMatch(x -> Numbers.isUnit(x, n, n)
                                        && !modulus.multiply(x, x).equals(BigInteger.ONE)),
                "the numbers are not a DGK key");
        this.g = g;
        this.h = h;
        this.ofG = new FixedBase(modulus, g, plaintextBits);
        this.ofH = new FixedBase(modulus, h, MASK_BITS);
        this.fingerprint = Envelope.fingerprint(toBytes());
    }

    public static DgkPublicKey read(byte[] encoded) {
        List<BigInteger> fields = Lists.transform(Envelope.PUBLIC_KEY.open(SCHEME, 4, encoded), Numbers::decode);
        int plaintextBits =
                fields.get(3).min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue();
        return new DgkPublicKey(fields.get(0), fields.get(1), fields.get(2), plaintextBits);
    }

    static int checkPlaintextBits(int bits) {
        checkArgument(
                bits > 0 && bits <= MAX_PLAINTEXT_BITS && bits % Byte.SIZE == 0,
                "a DGK plaintext has 8 to %s bits in whole bytes, not %s",
                MAX_PLAINTEXT_BITS,
                bits);
        return bits;
    }

    @Override
    public BigInteger plaintextModulus() {
        return BigInteger.ONE.shiftLeft(plaintextBits);
    }

    @Override
    public AdditiveEncryption.Ciphertext encrypt(BigInteger plaintext) {
        return new Encrypted(this, encryptBare(Numbers.checkPlaintext(plaintext, plaintextModulus())));
    }

    @Override
    public AdditiveEncryption.Ciphertext readCiphertext(byte[] encoded) {
        List<byte[]> fields = Envelope.CIPHERTEXT.open(SCHEME, 2, encoded);
        Envelope.checkSameKey(Arrays.equals(fields.get(0), fingerprint));
        BigInteger value = Numbers.decode(fields.get(1));
        checkArgument(
                Numbers.isUnit(value, modulus.value(), modulus.value()),
                "the number is not a ciphertext under this key");
        return new Encrypted(this, value);
    }

    @Override
    public byte[] toBytes() {
        return Envelope.PUBLIC_KEY.seal(
                SCHEME,
                Numbers.encode(modulus.value()),
                Numbers.encode(g),
                Numbers.encode(h),
                Ints.toByteArray(plaintextBits));
    }

    BigInteger encryptBare(BigInteger plaintext) {
        return modulus.multiply(ofG.power(plaintext), ofH.power(Numbers.random(MASK_BITS)));
    }

    BigInteger valueOf(AdditiveEncryption.Ciphertext ciphertext) {
        Envelope.checkSameKey(ciphertext instanceof Encrypted ours && Arrays.equals(ours.key.fingerprint, fingerprint));
        return ((Encrypted) ciphertext).value;
    }

    private record Encrypted(DgkPublicKey key, BigInteger value) implements AdditiveEncryption.Ciphertext {
        @Override
        public Encrypted add(AdditiveEncryption.Ciphertext other) {
            return new Encrypted(key, key.modulus.multiply(value, key.valueOf(other)));
        }

        @Override
        public Encrypted multiply(BigInteger factor) {
            return new Encrypted(key, key.modulus.power(value, factor.mod(key.plaintextModulus())));
        }

        @Override
        public Encrypted rerandomize() {
            return add(key.encrypt(0));
        }

        @Override
        public byte[] toBytes() {
            int length = Numbers.bytesOf(key.modulus.value().bitLength());
            return Envelope.CIPHERTEXT.seal(SCHEME, key.fingerprint, Numbers.encode(value, length));
        }
    }
}
