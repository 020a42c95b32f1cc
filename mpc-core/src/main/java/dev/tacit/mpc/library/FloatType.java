package dev.tacit.mpc.library;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * A binary floating-point format, laid out as in IEEE 754: the fraction lowest, then the biased exponent, then the sign.
 * Immutable.
 *
 * @param exponentBits from 2 to 15
 * @param fractionBits from 1 to 112, without the hidden bit
 */
public record FloatType(int exponentBits, int fractionBits) {
    /** Java's {@code float}. */
    public static final FloatType BINARY32 = new FloatType(8, 23);

    /** Java's {@code double}. */
    public static final FloatType BINARY64 = new FloatType(11, 52);

    /** Checks the sizes. */
    public FloatType {
        checkArgument(
                exponentBits >= 2 && exponentBits <= 15 && fractionBits >= 1 && fractionBits <= 112,
                "a float has 2 to 15 exponent bits and 1 to 112 fraction bits, not %s and %s",
                exponentBits,
                fractionBits);
    }

    /** Returns the unsigned type that holds the bits. */
    public Type raw() {
        return Type.uint(1 + exponentBits + fractionBits);
    }

    /** Returns the nearest numbers of this format, ties to even, as an input or a constant. */
    public Values encode(double... lanes) {
        return Values.of(
                raw(),
                Arrays.stream(lanes)
                        .mapToObj(lane -> nearest(BINARY64, BigInteger.valueOf(Double.doubleToLongBits(lane))))
                        .toList());
    }

    /** Returns the doubles nearest to the lanes of an output, which are exact unless the format is wider. */
    public double[] decode(Values values) {
        checkArgument(values.type().equals(raw()), "%s is held in %s, not %s", this, raw(), values.type());
        return values.toList().stream()
                .mapToDouble(bits ->
                        Double.longBitsToDouble(BINARY64.nearest(this, bits).longValue()))
                .toArray();
    }

    @Override
    public String toString() {
        return "float" + raw().width() + "e" + exponentBits;
    }

    /** The bits of a significand, with the hidden one. */
    int precision() {
        return fractionBits + 1;
    }

    /** What is added to an exponent to store it, which is also the greatest exponent. */
    int bias() {
        return (1 << exponentBits - 1) - 1;
    }

    /** The exponent of the least subnormal number. */
    int leastExponent() {
        return 1 - bias() - fractionBits;
    }

    /** Holds the exponent of any product or quotient. */
    Type exponentType() {
        return Type.sint(Bits.length(2L * (bias() + precision())) + 1);
    }

    private BigInteger nearest(FloatType source, BigInteger bits) {
        BigInteger infinity = BigInteger.valueOf(2L * bias() + 1).shiftLeft(fractionBits);
        int field = bits.shiftRight(source.fractionBits).intValue() & 2 * source.bias() + 1;
        BigInteger fraction = Type.uint(source.fractionBits).wrap(bits);
        boolean special = field > 2 * source.bias();
        if (special && fraction.signum() != 0) {
            return infinity.setBit(fractionBits - 1);
        }
        BigInteger significand = field == 0 ? fraction : fraction.setBit(source.fractionBits);
        BigInteger magnitude = special
                ? infinity
                : round(significand, source.leastExponent() + Math.max(0, field - 1))
                        .min(infinity);
        return bits.testBit(source.raw().width() - 1) ? magnitude.setBit(raw().width() - 1) : magnitude;
    }

    /** Rounds significand * 2^exponent. The hidden bit, and a carry out of it, add to the exponent field. */
    private BigInteger round(BigInteger significand, int exponent) {
        if (significand.signum() == 0) {
            return significand;
        }
        int step = Math.max(leastExponent(), exponent + significand.bitLength() - precision());
        int dropped = step - exponent;
        BigInteger kept = significand.shiftRight(dropped);
        boolean up = dropped > 0
                && significand.testBit(dropped - 1)
                && (kept.testBit(0) || significand.getLowestSetBit() < dropped - 1);
        return BigInteger.valueOf((long) step - leastExponent())
                .shiftLeft(fractionBits)
                .add(up ? kept.add(BigInteger.ONE) : kept);
    }
}
