package dev.tacit.mpc.library;

import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.math.BigInteger;

/** Converts between floats and integers that count in steps of 2^-fractionBits. */
final class FloatConversions {
    private FloatConversions() {}

    static SecretFloat ofSteps(FloatType type, SecretInt steps, int fractionBits) {
        return parts(Lanes.asBits(steps), fractionBits).round(type, -fractionBits);
    }

    static FloatParts parts(SecretInt steps, int fractionBits) {
        int width = Bits.width(steps);
        SecretInt sign =
                steps.type().signed() ? Bits.top(steps) : steps.builder().constant(Type.BIT, 0);
        SecretInt magnitude = steps.abs().bits(0, width);
        SecretInt exponent = steps.builder()
                .constant(Type.sint(Bits.length(Math.max(width, fractionBits)) + 1), width - 1L - fractionBits);
        // The count of leading zeros has this flag among its gates.
        SecretInt zero = Bits.leadingZeros(magnitude).all();
        return new FloatParts(sign, exponent, magnitude, FloatParts.Flags.finite(zero)).normalize(width);
    }

    static SecretInt toSteps(SecretFloat x, Type target, int fractionBits) {
        ProgramBuilder builder = x.raw().builder();
        int width = target.width();
        int topScale = x.type().bias() + width - fractionBits;
        Type signed = Type.sint(Math.max(Bits.length(topScale), x.type().exponentBits()) + 1);
        SecretInt shift = builder.constant(signed, topScale).subtract(x.scale().to(signed));
        SecretInt magnitude = Bits.shiftRight(Bits.high(x.significand(), width + 1), shift.bits(0, signed.width() - 1))
                .value();
        SecretInt beyond = Bits.any(Bits.concat(
                Bits.high(magnitude, target.signed() ? 2 : 1),
                Bits.top(shift),
                x.isFinite().not()));
        SecretInt greatest = builder.constant(
                target,
                BigInteger.ONE.shiftLeft(target.signed() ? width - 1 : width).subtract(BigInteger.ONE));
        if (!target.signed()) {
            return Bits.keepIf(x.isNaN().or(x.signBit()).not(), beyond.select(greatest, magnitude.to(target)));
        }
        SecretInt end = Bits.keepIf(x.isNaN().not(), Bits.flipIf(x.signBit(), greatest));
        return beyond.select(end, Bits.negateIf(x.signBit(), magnitude.to(target)));
    }
}
