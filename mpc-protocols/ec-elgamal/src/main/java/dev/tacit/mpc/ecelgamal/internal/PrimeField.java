package dev.tacit.mpc.ecelgamal.internal;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Arithmetic modulo p = 2^256 - 2^224 + 2^192 + 2^96 - 1, on five signed limbs of 52 bits in Montgomery's form. Sums are
 * not carried: a factor may be a sum of up to 16 products. A result may overwrite an operand.
 */
final class PrimeField {
    static final BigInteger P = new BigInteger("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff", 16);
    static final int LIMBS = 5;

    private static final int BITS = 52;
    private static final long MASK = (1L << BITS) - 1;
    /** With both factors shifted so far, the high word of their product starts at the next limb. */
    private static final int ALIGN = (Long.SIZE - BITS) / 2;

    private static final int EXCESS = 2 * ALIGN;
    private static final long[] PLAIN_ONE = limbs(BigInteger.ONE);
    private static final long[] PLAIN_P = limbs(P);
    private static final long[] RADIX_SQUARED =
            limbs(BigInteger.ONE.shiftLeft(2 * LIMBS * BITS).mod(P));

    private PrimeField() {}

    /** Takes a number from 0 to below p. */
    static long[] of(BigInteger number) {
        return product(limbs(number), RADIX_SQUARED);
    }

    static BigInteger toBigInteger(long[] a) {
        long[] plain = product(a, PLAIN_ONE);
        BigInteger number = BigInteger.ZERO;
        for (int i = LIMBS - 1; i >= 0; i--) {
            number = number.shiftLeft(BITS).add(BigInteger.valueOf(plain[i]));
        }
        return number.mod(P);
    }

    static boolean isZero(long[] a) {
        // Folding the top leaves the number between -p and 2 p, so it is 0 or p.
        long[] folded = new long[LIMBS];
        carry(a[0], a[1], a[2], a[3], a[4], folded);
        long fromZero = 0;
        long fromP = 0;
        long rest = 0;
        for (int i = 0; i < LIMBS; i++) {
            rest += folded[i];
            fromZero |= rest & MASK;
            fromP |= (rest & MASK) ^ PLAIN_P[i];
            rest >>= BITS;
        }
        return fromZero == 0 || fromP == 0;
    }

    /** Writes a j + b k. */
    static void combine(long[] a, int j, long[] b, int k, long[] out) {
        out[0] = a[0] * j + b[0] * k;
        out[1] = a[1] * j + b[1] * k;
        out[2] = a[2] * j + b[2] * k;
        out[3] = a[3] * j + b[3] * k;
        out[4] = a[4] * j + b[4] * k;
    }

    /** Makes a sum as small as one product. */
    static void shrink(long[] a) {
        carry(a[0], a[1], a[2], a[3], a[4], a);
    }

    static long[] product(long[] a, long[] b) {
        long[] out = new long[LIMBS];
        multiply(a, b, out);
        return out;
    }

    static void multiply(long[] a, long[] b, long[] out) {
        long a0 = a[0] << ALIGN;
        long a1 = a[1] << ALIGN;
        long a2 = a[2] << ALIGN;
        long a3 = a[3] << ALIGN;
        long a4 = a[4] << ALIGN;
        long b0 = b[0] << ALIGN;
        long b1 = b[1] << ALIGN;
        long b2 = b[2] << ALIGN;
        long b3 = b[3] << ALIGN;
        long b4 = b[4] << ALIGN;
        reduce(
                low(a0, b0),
                low(a0, b1) + low(a1, b0) + high(a0, b0),
                low(a0, b2) + low(a1, b1) + low(a2, b0) + high(a0, b1) + high(a1, b0),
                low(a0, b3) + low(a1, b2) + low(a2, b1) + low(a3, b0) + high(a0, b2) + high(a1, b1) + high(a2, b0),
                low(a0, b4)
                        + low(a1, b3)
                        + low(a2, b2)
                        + low(a3, b1)
                        + low(a4, b0)
                        + high(a0, b3)
                        + high(a1, b2)
                        + high(a2, b1)
                        + high(a3, b0),
                low(a1, b4)
                        + low(a2, b3)
                        + low(a3, b2)
                        + low(a4, b1)
                        + high(a0, b4)
                        + high(a1, b3)
                        + high(a2, b2)
                        + high(a3, b1)
                        + high(a4, b0),
                low(a2, b4) + low(a3, b3) + low(a4, b2) + high(a1, b4) + high(a2, b3) + high(a3, b2) + high(a4, b1),
                low(a3, b4) + low(a4, b3) + high(a2, b4) + high(a3, b3) + high(a4, b2),
                low(a4, b4) + high(a3, b4) + high(a4, b3),
                high(a4, b4),
                out);
    }

    static void square(long[] a, long[] out) {
        long a0 = a[0] << ALIGN;
        long a1 = a[1] << ALIGN;
        long a2 = a[2] << ALIGN;
        long a3 = a[3] << ALIGN;
        long a4 = a[4] << ALIGN;
        reduce(
                low(a0, a0),
                2 * low(a0, a1) + high(a0, a0),
                2 * (low(a0, a2) + high(a0, a1)) + low(a1, a1),
                2 * (low(a0, a3) + low(a1, a2) + high(a0, a2)) + high(a1, a1),
                2 * (low(a0, a4) + low(a1, a3) + high(a0, a3) + high(a1, a2)) + low(a2, a2),
                2 * (low(a1, a4) + low(a2, a3) + high(a0, a4) + high(a1, a3)) + high(a2, a2),
                2 * (low(a2, a4) + high(a1, a4) + high(a2, a3)) + low(a3, a3),
                2 * (low(a3, a4) + high(a2, a4)) + high(a3, a3),
                2 * high(a3, a4) + low(a4, a4),
                high(a4, a4),
                out);
    }

    static long[] inverse(long[] a) {
        return power(a, P.subtract(BigInteger.TWO));
    }

    /** Returns a square root, if there is one. */
    static long[] root(long[] a) {
        return power(a, P.add(BigInteger.ONE).shiftRight(2));
    }

    /** The exponents are public and are mostly runs of ones or zeros, so a run of eight ones is one product. */
    private static long[] power(long[] a, BigInteger exponent) {
        long[] eightOnes = a.clone();
        for (int i = 1; i < Byte.SIZE; i++) {
            square(eightOnes, eightOnes);
            multiply(eightOnes, a, eightOnes);
        }
        long[] result = of(BigInteger.ONE);
        for (byte digit : exponent.toByteArray()) {
            for (int bit = Byte.SIZE - 1; bit >= 0; bit--) {
                square(result, result);
                if (digit != -1 && (digit >> bit & 1) != 0) {
                    multiply(result, a, result);
                }
            }
            if (digit == -1) {
                multiply(result, eightOnes, result);
            }
        }
        return result;
    }

    /** Divides ten limbs by 2^260. Since p is -1 modulo 2^52, adding m p clears a limb m, and takes only shifts. */
    private static void reduce(
            long c0, long c1, long c2, long c3, long c4, long c5, long c6, long c7, long c8, long c9, long[] out) {
        long m0 = c0 & MASK;
        long d1 = c1 + (c0 >> BITS) + limb1(m0);
        long m1 = d1 & MASK;
        long d2 = c2 + (d1 >> BITS) + limb2(m0) + limb1(m1);
        long m2 = d2 & MASK;
        long d3 = c3 + (d2 >> BITS) + limb3(m0) + limb2(m1) + limb1(m2);
        long m3 = d3 & MASK;
        long d4 = c4 + (d3 >> BITS) + limb4(m0) + limb3(m1) + limb2(m2) + limb1(m3);
        long m4 = d4 & MASK;
        carry(
                c5 + (d4 >> BITS) + limb5(m0) + limb4(m1) + limb3(m2) + limb2(m3) + limb1(m4),
                c6 + limb5(m1) + limb4(m2) + limb3(m3) + limb2(m4),
                c7 + limb5(m2) + limb4(m3) + limb3(m4),
                c8 + limb5(m3) + limb4(m4),
                c9 + limb5(m4),
                out);
    }

    /** This and the next four are the limbs of m (p + 1). */
    private static long limb1(long m) {
        return m << 44 & MASK;
    }

    private static long limb2(long m) {
        return m >>> 8;
    }

    private static long limb3(long m) {
        return m << 36 & MASK;
    }

    private static long limb4(long m) {
        return (m >>> 16) - (m << 16 & MASK) + (m << 48 & MASK);
    }

    private static long limb5(long m) {
        return (m >>> 4) - (m >>> 36);
    }

    /** Carries, and folds what lies above 2^256 back in as 2^224 - 2^192 - 2^96 + 1. */
    private static void carry(long c0, long c1, long c2, long c3, long c4, long[] out) {
        long d1 = c1 + (c0 >> BITS);
        long d2 = c2 + (d1 >> BITS);
        long d3 = c3 + (d2 >> BITS);
        long d4 = c4 + (d3 >> BITS);
        long top = d4 >> 48;
        out[0] = (c0 & MASK) + top;
        out[1] = (d1 & MASK) - (top << 44);
        out[2] = d2 & MASK;
        out[3] = (d3 & MASK) - (top << 36);
        out[4] = d4 - (top << 48) + (top << 16);
    }

    private static long low(long a, long b) {
        return a * b >>> EXCESS;
    }

    private static long high(long a, long b) {
        return Math.multiplyHigh(a, b);
    }

    private static long[] limbs(BigInteger number) {
        long[] limbs = new long[LIMBS];
        Arrays.setAll(limbs, i -> number.shiftRight(i * BITS).longValue() & MASK);
        return limbs;
    }
}
