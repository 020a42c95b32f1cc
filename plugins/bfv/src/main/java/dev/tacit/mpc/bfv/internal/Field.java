package dev.tacit.mpc.bfv.internal;

import java.math.BigInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Polynomials modulo X^4096 + 1 and one prime of 54 bits, as arrays, with the number-theoretic transform between their
 * coefficients and their values. Every product has one fixed factor, whose precomputed quotient spares the division
 * (Shoup). Immutable.
 */
final class Field {
    static final int LOG_DEGREE = 12;
    static final int DEGREE = 1 << LOG_DEGREE;
    static final int BITS = 54;

    final long prime;
    /** The powers of a root of unity of order 2 DEGREE. */
    private final Factors powers;

    private final Factors forwardRoots;
    private final Factors inverseRoots;
    private final Factors degreeInverse;

    /** Numbers of least magnitude, and each times 2^64 over the prime. */
    record Factors(long[] values, long[] quotients) {
        Factors gather(IntUnaryOperator index) {
            Factors gathered = new Factors(new long[DEGREE], new long[DEGREE]);
            for (int i = 0; i < DEGREE; i++) {
                int from = index.applyAsInt(i) & (2 * DEGREE - 1);
                gathered.values[i] = values[from];
                gathered.quotients[i] = quotients[from];
            }
            return gathered;
        }
    }

    Field(long prime) {
        this.prime = prime;
        BigInteger modulus = BigInteger.valueOf(prime);
        BigInteger root = Stream.iterate(BigInteger.TWO, BigInteger.ONE::add)
                .map(x -> x.modPow(BigInteger.valueOf((prime - 1) / (2 * DEGREE)), modulus))
                .filter(x -> x.modPow(BigInteger.valueOf(DEGREE), modulus).longValue() == prime - 1)
                .findFirst()
                .orElseThrow();
        this.powers =
                factors(Stream.iterate(BigInteger.ONE, x -> x.multiply(root).mod(modulus))
                        .limit(2 * DEGREE)
                        .mapToLong(BigInteger::longValue)
                        .toArray());
        this.forwardRoots = powers.gather(Field::reverse);
        this.inverseRoots = powers.gather(i -> -reverse(i));
        this.degreeInverse = factors(inverseOf(DEGREE));
    }

    long inverseOf(long x) {
        return BigInteger.valueOf(x).modInverse(BigInteger.valueOf(prime)).longValue();
    }

    Factors factors(long... residues) {
        long[] values =
                LongStream.of(residues).map(x -> x > prime / 2 ? x - prime : x).toArray();
        BigInteger modulus = BigInteger.valueOf(prime);
        return new Factors(
                values,
                LongStream.of(values)
                        .map(x -> BigInteger.valueOf(x)
                                .shiftLeft(Long.SIZE)
                                .divide(modulus)
                                .longValue())
                        .toArray());
    }

    /** Returns the values of X^exponent. */
    Factors monomial(int exponent) {
        return powers.gather(i -> exponent * (2 * reverse(i) + 1));
    }

    /** Turns coefficients into values in place, by Cooley and Tukey's butterflies. The spare bits hold the growth. */
    void forward(long[] a) {
        for (int blocks = 1, half = DEGREE / 2; half > 0; blocks *= 2, half /= 2) {
            for (int block = 0; block < blocks; block++) {
                long root = forwardRoots.values[blocks + block];
                long quotient = forwardRoots.quotients[blocks + block];
                for (int i = 2 * block * half, end = i + half; i < end; i++) {
                    long product = roughProduct(a[i + half], root, quotient, prime);
                    a[i + half] = a[i] - product;
                    a[i] += product;
                }
            }
        }
        scale(a, powers);
    }

    /** Turns values into coefficients in place, by Gentleman and Sande's butterflies, two levels in a pass. */
    void inverse(long[] a) {
        for (int level = 0; level < LOG_DEGREE; level += 2) {
            inverseLevels(a, level);
        }
        scale(a, degreeInverse);
    }

    /** Multiplies any numbers by the first of some factors, and reduces them. */
    void scale(long[] a, Factors factor) {
        long q = prime;
        long value = factor.values[0];
        long quotient = factor.quotients[0];
        for (int i = 0; i < DEGREE; i++) {
            a[i] = reduce(roughProduct(a[i], value, quotient, q), q);
        }
    }

    void multiply(long[] a, Factors factors) {
        long q = prime;
        long[] values = factors.values;
        long[] quotients = factors.quotients;
        for (int i = 0; i < DEGREE; i++) {
            a[i] = reduce(roughProduct(a[i], values[i], quotients[i], q), q);
        }
    }

    /** Adds numbers of a magnitude below the prime. */
    void add(long[] sum, long[] terms) {
        long q = prime;
        for (int i = 0; i < DEGREE; i++) {
            sum[i] = reduce(sum[i] + terms[i], q);
        }
    }

    /** Adds some numbers, each times the first of some factors. */
    void addScaled(long[] sum, int[] terms, Factors factor) {
        for (int i = 0; i < terms.length; i++) {
            long product = reduce(roughProduct(terms[i], factor.values[0], factor.quotients[0], prime), prime);
            sum[i] = reduce(sum[i] + product, prime);
        }
    }

    /** Adds coefficients times X^shift. What passes the top comes back negated. */
    void addShifted(long[] sum, long[] terms, int shift) {
        long q = prime;
        for (int i = shift; i < DEGREE; i++) {
            sum[i] = reduce(sum[i] + terms[i - shift], q);
        }
        for (int i = 0; i < shift; i++) {
            sum[i] = reduce(sum[i] - terms[DEGREE - shift + i], q);
        }
    }

    private void inverseLevels(long[] a, int level) {
        long q = prime;
        long[] roots = inverseRoots.values;
        long[] quotients = inverseRoots.quotients;
        int gap = 1 << level;
        int blocks = DEGREE >> (level + 2);
        for (int block = 0; block < blocks; block++) {
            int outer = blocks + block;
            long root = roots[outer];
            long quotient = quotients[outer];
            long lowRoot = roots[2 * outer];
            long lowQuotient = quotients[2 * outer];
            long highRoot = roots[2 * outer + 1];
            long highQuotient = quotients[2 * outer + 1];
            int i = 4 * block * gap;
            int end = i + gap;

            do {
                long a0 = a[i];
                long a1 = a[i + gap];
                long a2 = a[i + 2 * gap];
                long a3 = a[i + 3 * gap];
                long low = roughProduct(a0 - a1, lowRoot, lowQuotient, q);
                long high = roughProduct(a2 - a3, highRoot, highQuotient, q);
                long sum = a0 + a1 + a2 + a3;
                // The prime is just under 2^BITS, so this keeps the sum from growing.
                a[i] = sum - (sum >> BITS) * q;
                a[i + gap] = low + high;
                a[i + 2 * gap] = roughProduct(a0 + a1 - a2 - a3, root, quotient, q);
                a[i + 3 * gap] = roughProduct(low - high, root, quotient, q);
            } while (++i != end);
        }
    }

    /** For any x, the result lies between -q/2 and 3q/2. */
    private static long roughProduct(long x, long factor, long quotient, long q) {
        return x * factor - Math.multiplyHigh(x, quotient) * q;
    }

    /** Reduces a number from -q to below 2q, without a branch. */
    private static long reduce(long x, long q) {
        long lowered = x + (q & (x >> 63)) - q;
        return lowered + (q & (lowered >> 63));
    }

    private static int reverse(int index) {
        return Integer.reverse(index) >>> (Integer.SIZE - LOG_DEGREE);
    }
}
