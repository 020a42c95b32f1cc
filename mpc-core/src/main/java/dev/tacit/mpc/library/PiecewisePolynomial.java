package dev.tacit.mpc.library;

import com.google.common.collect.Lists;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Evaluates a public function at a secret fraction. The top bits choose a segment, and with it a Taylor polynomial about
 * the segment's middle. Looking up a public table takes about one AND per segment, however wide its rows are.
 */
final class PiecewisePolynomial {
    private PiecewisePolynomial() {}

    /**
     * Returns the function's value as a signed number with so many fraction bits, off by at most two steps.
     *
     * @param x all fraction: in [0, 1) if it is unsigned, and in [-1/2, 1/2) if it is signed
     */
    static SecretInt evaluate(PowerSeries function, SecretInt x, int bits) {
        Type index = new Type(Math.min(8, Bits.length(bits) + 1), x.type().signed());
        // Each row of a product is cut off by less than a step of the working precision.
        int guard = Bits.length(2L * bits + 20);
        List<List<BigInteger>> table = table(function, index, bits + guard, guard);
        int below = Math.max(1, Bits.width(x) - index.width());
        SecretInt padded = Bits.high(x, index.width() + below);
        SecretInt offset = padded.bits(0, below);
        List<SecretInt> chosen = IntStream.range(0, 1 << index.width())
                .mapToObj(Bits.high(padded, index.width())::equalTo)
                .toList();

        SecretInt sum = x.builder().constant(Type.sint(1), 0);
        BigInteger bound = BigInteger.ZERO;
        for (List<BigInteger> coefficients : Lists.reverse(table)) {
            bound = bound.shiftRight(1).add(greatest(coefficients)).add(BigInteger.valueOf(Bits.width(sum) + 2L));
            Type type = Type.sint(bound.bitLength() + 1);
            List<SecretInt> terms = rows(sum, offset, type);
            terms.add(lookUp(coefficients, chosen, type));
            sum = SecretInt.sum(terms);
        }
        return sum.shiftRight(guard).to(Type.sint(Bits.width(sum) - guard));
    }

    /** Returns the rows of factor * (offset - 1/2), without the bit products below the factor's lowest place. */
    private static List<SecretInt> rows(SecretInt factor, SecretInt offset, Type type) {
        List<SecretInt> rows = new ArrayList<>();
        for (int place = 1; place <= Math.min(Bits.width(offset), Bits.width(factor) - 1); place++) {
            SecretInt bit = offset.bit(Bits.width(offset) - place);
            SecretInt row = factor.shiftRight(place).to(type);
            rows.add(place == 1 ? Bits.keepIf(bit.not(), row.not()) : Bits.keepIf(bit, row));
        }
        return rows;
    }

    private static SecretInt lookUp(List<BigInteger> entries, List<SecretInt> chosen, Type type) {
        ProgramBuilder builder = chosen.get(0).builder();
        return IntStream.range(0, entries.size())
                .mapToObj(i -> Bits.keepIf(chosen.get(i), builder.constant(type, entries.get(i))))
                .reduce(SecretInt::xor)
                .orElseThrow();
    }

    /** Returns, for each degree that matters, each segment's coefficient of the offset's power. */
    private static List<List<BigInteger>> table(PowerSeries function, Type index, int bits, int guard) {
        BigInteger[][] series = new BigInteger[1 << index.width()][];
        Arrays.setAll(series, segment -> function.coefficients().toArray(BigInteger[]::new));
        List<List<BigInteger>> table = new ArrayList<>();
        for (int degree = 0; ; degree++) {
            // Half a step of the result in the constant term makes cutting off the guard bits round to nearest.
            BigInteger half = degree == 0 ? BigInteger.ONE.shiftLeft(guard - 1) : BigInteger.ZERO;
            List<BigInteger> coefficients = new ArrayList<>();
            for (int segment = 0; segment < series.length; segment++) {
                BigInteger middle =
                        index.wrap(BigInteger.valueOf(segment)).shiftLeft(1).setBit(0);
                BigInteger[] terms = series[segment];
                // One pass of Horner's rule leaves the next Taylor coefficient.
                for (int n = terms.length - 2; n >= degree; n--) {
                    terms[n] = terms[n].add(terms[n + 1].multiply(middle).shiftRight(index.width() + 1));
                }
                coefficients.add(terms[degree]
                        .shiftRight(function.precision() - bits + degree * index.width())
                        .add(half));
            }
            if (degree > 0 && greatest(coefficients).bitLength() - degree < guard - 1) {
                return table;
            }
            table.add(coefficients);
        }
    }

    private static BigInteger greatest(List<BigInteger> numbers) {
        return numbers.stream().map(BigInteger::abs).reduce(BigInteger.ZERO, BigInteger::max);
    }
}
