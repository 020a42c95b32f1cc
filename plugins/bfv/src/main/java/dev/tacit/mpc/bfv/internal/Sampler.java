package dev.tacit.mpc.bfv.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.stream.LongStream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Random coefficients from AES-256 in counter mode under a seed. For one thread. */
public final class Sampler {
    public static final int SEED_BYTES = 32;
    private static final SecureRandom SYSTEM = new SecureRandom();
    /** The JDK compiles its fast AES loop in only after many calls, so each call is short. */
    private static final byte[] ZEROS = new byte[2048];

    private final Cipher stream;
    private final ByteBuffer block = ByteBuffer.allocate(ZEROS.length).order(ByteOrder.LITTLE_ENDIAN);

    public Sampler(byte[] seed) {
        try {
            this.stream = Cipher.getInstance("AES/CTR/NoPadding");
            stream.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(seed, "AES"), new IvParameterSpec(new byte[16]));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Sampler fresh() {
        return new Sampler(secretBytes(SEED_BYTES));
    }

    public static byte[] secretBytes(int count) {
        byte[] bytes = new byte[count];
        SYSTEM.nextBytes(bytes);
        return bytes;
    }

    /** Returns -1, 0 and 1 alike. */
    public long[] ternary() {
        long[] a = words();
        for (int i = 0; i < a.length; i++) {
            a[i] = ((a[i] >>> 2) * 3 >>> 62) - 1;
        }
        return a;
    }

    /** Returns the centred binomial distribution of {@link Noise#ERROR} pairs of coins, whose deviation is 3.24. */
    public long[] error() {
        long coins = (1L << Noise.ERROR) - 1;
        long[] a = words();
        for (int i = 0; i < a.length; i++) {
            a[i] = (long) Long.bitCount(a[i] & coins) - Long.bitCount(a[i] >>> Noise.ERROR & coins);
        }
        return a;
    }

    /** Returns coefficients that are uniform from -2^FLOOD_BITS to below 2^FLOOD_BITS. */
    public Polynomial flood() {
        int lowBits = Noise.FLOOD_BITS / 2;
        long[] high = LongStream.of(words())
                .map(x -> x >> (63 - (Noise.FLOOD_BITS - lowBits)))
                .toArray();
        long[] low =
                LongStream.of(words()).map(x -> x >>> (Long.SIZE - lowBits)).toArray();
        return Polynomial.zero()
                .add(high)
                .scale(Polynomial.constant(BigInteger.ONE.shiftLeft(lowBits)))
                .add(low);
    }

    /** Writes uniform residues of a prime that is just under a power of two. */
    void fillBelow(long prime, long[] a) {
        int excess = Long.numberOfLeadingZeros(prime);
        long overflow;
        do {
            fill(a);
            overflow = 0;
            for (int i = 0; i < a.length; i++) {
                a[i] >>>= excess;
                overflow |= prime - 1 - a[i];
            }
        } while (overflow < 0);
    }

    private long[] words() {
        return fill(new long[Polynomial.DEGREE]);
    }

    private long[] fill(long[] words) {
        LongBuffer view = block.asLongBuffer();
        try {
            for (int at = 0; at < words.length; at += view.capacity()) {
                stream.update(ZEROS, 0, ZEROS.length, block.array());
                view.get(0, words, at, view.capacity());
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return words;
    }
}
