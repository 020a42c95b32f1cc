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
        long c0 = 0;
        long c1 = 0;
        long c2 = 0;
        long c3 = 0;
        long c4 = 0;
        for (int i = 0; i < LIMBS; i++) {
            long x = b[i] << ALIGN;
            long lowest = c0 + low(a0, x);
            // Since p is -1 modulo 2^52, adding m p clears the lowest limb, and takes only shifts.
            long m = lowest & MASK;
            c0 = c1 + high(a0, x) + low(a1, x) + (lowest >> BITS) + (m << 44 & MASK);
            c1 = c2 + high(a1, x) + low(a2, x) + (m >>> 8);
            c2 = c3 + high(a2, x) + low(a3, x) + (m << 36 & MASK);
            c3 = c4 + high(a3, x) + low(a4, x) + (m >>> 16) - (m << 16 & MASK) + (m << 48 & MASK);
            c4 = high(a4, x) - (m >>> 36) + (m >>> 4);
        }
        carry(c0, c1, c2, c3, c4, out);
    }

    static void square(long[] a, long[] out) {
        multiply(a, a, out);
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
