package dev.tacit.mpc.paillierdgk.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.util.BigIntegers;

/** Secret random numbers, the limits on moduli, and unsigned big-endian encodings. */
public final class Numbers {
    public static final int DEFAULT_MODULUS_BITS = 3072;
    private static final int MIN_MODULUS_BITS = 2048;
    private static final int MAX_MODULUS_BITS = 8192;
    private static final SecureRandom RANDOM = new SecureRandom();

    private Numbers() {}

    public static BigInteger random(int bits) {
        return new BigInteger(bits, RANDOM);
    }

    /** Returns a uniform number from 1 to below a bound. */
    public static BigInteger randomBelow(BigInteger bound) {
        return BigIntegers.createRandomInRange(BigInteger.ONE, bound.subtract(BigInteger.ONE), RANDOM);
    }

    public static int checkModulusBits(int bits) {
        checkArgument(
                bits >= MIN_MODULUS_BITS && bits <= MAX_MODULUS_BITS,
                "a modulus has %s to %s bits, not %s",
                MIN_MODULUS_BITS,
                MAX_MODULUS_BITS,
                bits);
        return bits;
    }

    /** Refuses what plainly is no product of two large primes. */
    public static BigInteger checkModulus(BigInteger n) {
        checkModulusBits(n.bitLength());
        checkArgument(!Primes.hasSmallFactor(n), "the modulus has a small factor");
        checkArgument(
                !Primes.isPrime(n) && n.sqrtAndRemainder()[1].signum() != 0, "the modulus is a prime or a square");
        return n;
    }

    /** Returns whether a number lies below a bound and is invertible modulo n. */
    public static boolean isUnit(BigInteger x, BigInteger bound, BigInteger n) {
        return x.signum() > 0 && x.compareTo(bound) < 0 && x.gcd(n).equals(BigInteger.ONE);
    }

    public static BigInteger checkPlaintext(BigInteger plaintext, BigInteger modulus) {
        checkArgument(plaintext.abs().compareTo(modulus) < 0, "the plaintext is not below the plaintext modulus");
        return plaintext.mod(modulus);
    }

    /** Returns the residue of least magnitude, so that a small negative factor stays a short exponent. */
    public static BigInteger centered(BigInteger x, BigInteger modulus) {
        BigInteger residue = x.mod(modulus);
        return residue.shiftLeft(1).compareTo(modulus) < 0 ? residue : residue.subtract(modulus);
    }

    public static int bytesOf(int bits) {
        return (bits + 7) / 8;
    }

    public static byte[] encode(BigInteger x) {
        return BigIntegers.asUnsignedByteArray(x);
    }

    public static byte[] encode(BigInteger x, int length) {
        return BigIntegers.asUnsignedByteArray(length, x);
    }

    /** Encodes numbers side by side, each in so many bytes. */
    public static byte[] encode(List<BigInteger> all, int length) {
        ByteBuffer out = ByteBuffer.allocate(all.size() * length);
        all.forEach(x -> out.put(encode(x, length)));
        return out.array();
    }

    public static BigInteger decode(byte[] bytes) {
        return new BigInteger(1, bytes);
    }

    /** Undoes {@link #encode(List, int)} of so many numbers. */
    public static List<BigInteger> decode(byte[] bytes, int count, int length) {
        checkArgument(bytes.length == count * length, "%s bytes are not %s numbers", bytes.length, count);
        return IntStream.range(0, count)
                .mapToObj(i -> new BigInteger(1, bytes, i * length, length))
                .toList();
    }
}
