package dev.tacit.mpc.library;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.library.FloatParts.Flags;
import java.math.BigInteger;

/** Powers and logarithms of floats. They work in fixed point with four more bits than the format, and round once. */
final class Exponentials {
    private Exponentials() {}

    static SecretFloat exp2(SecretFloat x) {
        return powerOfTwo(x, clamped(x));
    }

    static SecretFloat exp(SecretFloat x) {
        SecretInt steps = clamped(x);
        int width = Bits.width(steps);
        SecretInt scaled = Bits.product(steps, PowerSeries.log2e(width)).shiftRight(width);
        return powerOfTwo(x, scaled.to(Type.sint(width + 1)));
    }

    static SecretFloat ln(SecretFloat x) {
        return logarithm(x, PowerSeries.ln(bits(x)), PowerSeries.ln2(bits(x)));
    }

    static SecretFloat log2(SecretFloat x) {
        return logarithm(x, PowerSeries.log2(bits(x)), BigInteger.ONE.shiftLeft(bits(x)));
    }

    private static int bits(SecretFloat x) {
        return x.type().precision() + 4;
    }

    /** The ends of this range, where greater numbers land, give zero and infinity. */
    private static SecretInt clamped(SecretFloat x) {
        int wholeBits = Bits.length(3L - x.type().leastExponent());
        return FloatConversions.toSteps(x, Type.sint(1 + wholeBits + bits(x)), bits(x));
    }

    private static SecretFloat powerOfTwo(SecretFloat x, SecretInt steps) {
        int bits = bits(x);
        SecretInt never = steps.builder().constant(Type.BIT, 0);
        SecretInt whole = steps.shiftRight(bits).to(Type.sint(Bits.width(steps) - bits + 1));
        // The error may carry the power just outside [1, 2).
        SecretInt power = PiecewisePolynomial.evaluate(PowerSeries.exp2(bits), steps.bits(0, bits), bits);
        return new FloatParts(never, whole.add(1), power.to(Type.uint(bits + 2)), new Flags(never, never, x.isNaN()))
                .normalize(3)
                .round(x.type());
    }

    /** With x = 2^e (1 + t) and t in [-1/4, 1/2), nothing cancels in e log 2 + t (log(1 + t) / t). */
    private static SecretFloat logarithm(SecretFloat x, PowerSeries series, BigInteger ofTwo) {
        int bits = bits(x);
        int precision = x.type().precision();
        FloatParts parts = FloatParts.of(x);
        SecretInt significand = parts.significand();
        SecretInt halved = significand.bit(precision - 2);
        SecretInt t = halved.select(significand, significand.shiftLeft(1)).to(Type.sint(precision));
        SecretInt e = parts.exponent().add(halved.to(parts.exponent().type()));
        SecretInt slope = PiecewisePolynomial.evaluate(series.overX(), t, bits).to(Type.uint(bits + 2));
        Type exact = Type.sint(Bits.width(e) + bits + precision);
        FloatParts sum = FloatConversions.parts(
                Bits.product(e, ofTwo.shiftLeft(precision))
                        .to(exact)
                        .add(Bits.product(t, slope).to(exact)),
                bits + precision);
        SecretInt zero = parts.flags().zero();
        SecretInt infinite = parts.flags().infinite();
        SecretInt nan = parts.flags().nan().or(parts.sign().and(zero.not()));
        return sum.with(zero.or(sum.sign()), new Flags(sum.flags().zero(), infinite.or(zero), nan))
                .round(x.type(), -precision - 1);
    }
}
