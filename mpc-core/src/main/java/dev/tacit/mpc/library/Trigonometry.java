package dev.tacit.mpc.library;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.math.BigInteger;

/** Sines and cosines. An angle becomes a count of quarter turns, which is folded into the first quadrant. */
final class Trigonometry {
    /** The exponent of the greatest angles that are reduced. */
    private static final int TOP_EXPONENT = 15;

    private static final int EXTRA = 4;

    /** An angle in [0, 1) quarter turns with the same sine, but for the sign. */
    private record Folded(SecretInt angle, SecretInt negative) {
        /** The cosine is the sine of one more quarter turn. */
        static Folded of(SecretInt quarterTurns, int fractionBits, int more) {
            SecretInt quadrant = quarterTurns.bits(fractionBits, 2).add(more);
            return new Folded(Bits.flipIf(quadrant.bit(0), quarterTurns.bits(0, fractionBits)), quadrant.bit(1));
        }
    }

    private Trigonometry() {}

    static SecretFloat sin(SecretFloat x) {
        // Up to here a sine rounds to its angle.
        SecretFloat tiny = SecretFloat.constant(
                x.raw().builder(), x.type(), Math.scalb(1.0, -(x.type().precision() / 2 + 1)));
        return SecretFloat.select(x.magnitude().atMost(tiny.magnitude()), x, sine(x, 0, x.signBit()));
    }

    static SecretFloat cos(SecretFloat x) {
        return sine(x, 1, x.raw().builder().constant(Type.BIT, 0));
    }

    /** Returns the sine of an angle plus so many quarter turns. */
    static SecretFixed sine(SecretFixed x, int more) {
        Type raw = x.type().raw();
        checkArgument(
                raw.signed() && raw.width() - x.type().fractionBits() >= 2,
                "%s cannot hold both 1 and -1; convert it with to(FixedType)",
                x.type());
        int bits = x.type().fractionBits() + EXTRA;
        SecretInt quarterTurns = Bits.product(Lanes.asBits(x.raw()), PowerSeries.twoOverPi(raw.width() + EXTRA))
                .shiftRight(raw.width());
        Folded folded = Folded.of(quarterTurns, bits, more);
        SecretInt sine = PiecewisePolynomial.evaluate(PowerSeries.sine(bits), folded.angle, bits)
                .to(Type.sint(bits + 2));
        SecretInt rounded =
                Bits.flipIf(folded.negative, sine).add(1 << EXTRA - 1).shiftRight(EXTRA);
        return new SecretFixed(x.type(), rounded.to(raw));
    }

    private static SecretFloat sine(SecretFloat x, int more, SecretInt negated) {
        FloatType type = x.type();
        int bits = type.precision() + EXTRA;
        int lost = cancellation(type);
        int fractionBits = lost + bits;
        Type signed = Type.sint(Math.max(type.exponentBits(), Bits.length(TOP_EXPONENT + type.bias())) + 1);
        SecretInt shift = x.raw()
                .builder()
                .constant(signed, TOP_EXPONENT + type.bias())
                .subtract(x.scale().to(signed));
        int width = fractionBits + TOP_EXPONENT + 1;
        SecretInt atTop = Bits.high(Bits.product(x.significand(), PowerSeries.twoOverPi(width)), width);
        Folded folded = Folded.of(
                Bits.shiftRight(atTop, shift.bits(0, signed.width() - 1)).value(), fractionBits, more);

        FloatParts angle = FloatConversions.parts(folded.angle, fractionBits);
        SecretInt slope = PiecewisePolynomial.evaluate(
                        PowerSeries.sine(bits).overX(), Bits.high(folded.angle, bits), bits)
                .to(Type.uint(bits + 1));
        SecretInt never = negated.builder().constant(Type.BIT, 0);
        return new FloatParts(
                        folded.negative.xor(negated),
                        angle.exponent().add(1),
                        Bits.high(Bits.product(Bits.high(angle.significand(), bits), slope), bits + 2),
                        new FloatParts.Flags(
                                never, never, Bits.top(shift).or(x.isFinite().not())))
                .normalize(3)
                .round(type, -lost - 1);
    }

    /**
     * Returns n such that no angle in range comes within 2^-n quarter turns of a multiple of one. For each exponent, the
     * significand that comes closest is a denominator of a continued fraction (Kahan's search).
     */
    private static int cancellation(FloatType type) {
        int bits = 3 * type.precision() + 80;
        BigInteger twoOverPi = PowerSeries.twoOverPi(bits);
        int most = type.precision() / 2 + 2;
        for (int exponent = -1; exponent <= TOP_EXPONENT; exponent++) {
            BigInteger one = BigInteger.ONE.shiftLeft(bits + type.fractionBits() - exponent);
            BigInteger[] distances = {one, twoOverPi.mod(one)};
            BigInteger[] significands = {BigInteger.ZERO, BigInteger.ONE};
            while (significands[1].bitLength() <= type.precision()) {
                most = Math.max(most, one.bitLength() - distances[1].bitLength());
                BigInteger[] step = distances[0].divideAndRemainder(distances[1]);
                distances = new BigInteger[] {distances[1], step[1]};
                significands = new BigInteger[] {
                    significands[1], significands[1].multiply(step[0]).add(significands[0])
                };
            }
        }
        return most;
    }
}
