package dev.tacit.mpc.library;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;

/**
 * A float taken apart, or a result on its way to being rounded.
 *
 * @param exponent signed and without a bias: the top bit of the significand counts 2^exponent
 * @param significand of any width, with its top bit set unless a flag is
 */
record FloatParts(SecretInt sign, SecretInt exponent, SecretInt significand, Flags flags) {
    /** The results that are no ordinary number. NaN overrides the others, and infinity overrides zero. */
    record Flags(SecretInt zero, SecretInt infinite, SecretInt nan) {
        static Flags of(SecretFloat x) {
            return new Flags(x.isZero(), x.isInfinite(), x.isNaN());
        }

        static Flags finite(SecretInt zero) {
            SecretInt never = zero.builder().constant(Type.BIT, 0);
            return new Flags(zero, never, never);
        }
    }

    static FloatParts of(SecretFloat x) {
        SecretInt exponent =
                x.scale().to(x.type().exponentType()).subtract(x.type().bias());
        return new FloatParts(x.signBit(), exponent, x.significand(), Flags.of(x))
                .normalize(x.type().precision());
    }

    FloatParts with(SecretInt newSign, Flags newFlags) {
        return new FloatParts(newSign, exponent, significand, newFlags);
    }

    /** Moves the highest set bit, which is among the top so many, to the top. */
    FloatParts normalize(int within) {
        SecretInt zeros = Bits.leadingZeros(Bits.high(significand, within)).count();
        return new FloatParts(
                sign, exponent.subtract(zeros.to(exponent.type())), Bits.shiftLeft(significand, zeros), flags);
    }

    /** Rounds to nearest, ties to even. */
    SecretFloat round(FloatType type) {
        return round(type, Integer.MIN_VALUE);
    }

    /** Rounds a number whose exponent has a known lower bound, which may save the shift for subnormal results. */
    SecretFloat round(FloatType type, int leastExponent) {
        SecretInt wide = exponent.to(
                Type.sint(Math.max(Bits.width(exponent), type.exponentType().width()) + 1));
        SecretInt digits = Bits.sticky(significand, type.precision() + 2);
        SecretInt field = wide.add(type.bias()).bits(0, type.exponentBits());
        if (leastExponent < 1 - type.bias()) {
            SecretInt deficit =
                    wide.builder().constant(wide.type(), 1L - type.bias()).subtract(wide);
            digits = Bits.shiftRight(digits, Bits.keepIf(Bits.top(deficit).not(), deficit))
                    .sticky();
            field = Bits.keepIf(Bits.top(digits), field);
        }
        SecretInt overflow = wide.greaterThan(wide.builder().constant(wide.type(), type.bias()));
        SecretInt infinite = flags.infinite.or(overflow.and(flags.zero.not()));
        return pack(type, sign, field, digits, new Flags(flags.zero, infinite, flags.nan));
    }

    /**
     * Puts a number together. A carry out of the fraction raises the exponent, up to that of infinity.
     *
     * @param digits the sticky bit, the guard bit, the fraction and the hidden bit
     */
    static SecretFloat pack(FloatType type, SecretInt sign, SecretInt field, SecretInt digits, Flags flags) {
        SecretInt up = digits.bit(1).and(digits.bit(0).or(digits.bit(2)));
        SecretInt truncated = Bits.concat(digits.bits(2, type.fractionBits()), field);
        SecretInt notFinite = flags.infinite.or(flags.nan);
        SecretInt special =
                Bits.concat(Bits.high(flags.nan, type.fractionBits()), Bits.spread(notFinite, field.type()));
        SecretInt magnitude = notFinite.or(flags.zero).select(special, truncated.add(up.to(truncated.type())));
        return new SecretFloat(type, Bits.concat(magnitude, sign.and(flags.nan.not())));
    }
}
