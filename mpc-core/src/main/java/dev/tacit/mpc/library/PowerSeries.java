package dev.tacit.mpc.library;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A public power series whose coefficients count in steps of 2^-precision. All is integer arithmetic, so that every
 * party derives the same circuit from it.
 */
record PowerSeries(List<BigInteger> coefficients, int precision) {
    /** Bits that absorb the rounding of each term. */
    private static final int SPARE = 48;

    /** 2^x. */
    static PowerSeries exp2(int bits) {
        return exponential(ln2(bits + SPARE), bits + SPARE);
    }

    /** sin(x pi / 2). */
    static PowerSeries sine(int bits) {
        List<BigInteger> terms = exponential(pi(bits + SPARE - 1), bits + SPARE).coefficients;
        return new PowerSeries(
                IntStream.range(0, terms.size())
                        .mapToObj(n -> terms.get(n).multiply(BigInteger.valueOf(n % 2 == 0 ? 0 : 2 - n % 4)))
                        .toList(),
                bits + SPARE);
    }

    /** ln(1 + x), for x up to 1/2 in magnitude. */
    static PowerSeries ln(int bits) {
        return logarithm(BigInteger.ONE.shiftLeft(bits + SPARE), bits + SPARE);
    }

    /** log2(1 + x), for x up to 1/2 in magnitude. */
    static PowerSeries log2(int bits) {
        return logarithm(log2e(bits + SPARE), bits + SPARE);
    }

    /** Returns ln 2 = 2 artanh(1/3), with so many fraction bits. */
    static BigInteger ln2(int bits) {
        return arcOfInverse(3, 9, bits + SPARE).shiftRight(SPARE - 1);
    }

    static BigInteger log2e(int bits) {
        return BigInteger.ONE.shiftLeft(2 * bits + SPARE).divide(ln2(bits + SPARE));
    }

    static BigInteger twoOverPi(int bits) {
        return BigInteger.TWO.shiftLeft(2 * bits + SPARE).divide(pi(bits + SPARE));
    }

    /** Divides a function that is 0 at 0 by x. An absolute error in the quotient is a relative one in the function. */
    PowerSeries overX() {
        return new PowerSeries(coefficients.subList(1, coefficients.size()), precision);
    }

    /** Machin's formula. */
    private static BigInteger pi(int bits) {
        return arcOfInverse(5, -25, bits + SPARE)
                .shiftLeft(2)
                .subtract(arcOfInverse(239, -239 * 239, bits + SPARE))
                .shiftRight(SPARE - 2);
    }

    /** Returns artanh(1/n) if the ratio is n^2, and arctan(1/n) if it is -n^2. */
    private static BigInteger arcOfInverse(int n, int ratio, int bits) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = BigInteger.ONE.shiftLeft(bits).divide(BigInteger.valueOf(n));
        for (long odd = 1; power.signum() != 0; odd += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(odd)));
            power = power.divide(BigInteger.valueOf(ratio));
        }
        return sum;
    }

    private static PowerSeries exponential(BigInteger rate, int precision) {
        List<BigInteger> terms = new ArrayList<>();
        for (BigInteger term = BigInteger.ONE.shiftLeft(precision); term.signum() != 0; ) {
            terms.add(term);
            term = term.multiply(rate).shiftRight(precision).divide(BigInteger.valueOf(terms.size()));
        }
        return new PowerSeries(terms, precision);
    }

    private static PowerSeries logarithm(BigInteger slope, int precision) {
        return new PowerSeries(
                IntStream.range(0, precision)
                        .mapToObj(n -> n == 0 ? BigInteger.ZERO : slope.divide(BigInteger.valueOf(n % 2 == 0 ? -n : n)))
                        .toList(),
                precision);
    }
}
