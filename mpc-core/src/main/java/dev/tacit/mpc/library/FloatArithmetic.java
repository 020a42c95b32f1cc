package dev.tacit.mpc.library;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.library.FloatParts.Flags;

/** The correctly rounded operations of IEEE 754. Their adders and multipliers take the form that the sharing prefers. */
final class FloatArithmetic {
    /** The guard, round and sticky bits of a sum. */
    private static final int EXTRA = 3;

    private FloatArithmetic() {}

    static SecretFloat add(SecretFloat a, SecretFloat b) {
        FloatType type = a.type();
        SecretFloat large = SecretFloat.select(a.magnitude().lessThan(b.magnitude()), b, a);
        SecretFloat small = new SecretFloat(type, a.raw().xor(b.raw()).xor(large.raw()));
        SecretInt opposite = a.signBit().xor(b.signBit());
        int width = type.precision() + EXTRA;
        SecretInt aligned = Bits.shiftRight(
                        Bits.high(small.significand(), width), large.scale().subtract(small.scale()))
                .sticky();
        // The 1 that completes the negation lies in the larger operand's empty lowest bit.
        SecretInt sum = Bits.concat(opposite, Bits.high(large.significand(), width - 1))
                .to(Type.uint(width + 1))
                .add(Bits.flipIf(opposite, aligned.to(Type.uint(width + 1))));

        // Shifting stops at the least exponent, which leaves a subnormal sum as it must be.
        Bits.LeadingZeros zeros = Bits.leadingZeros(sum);
        Type signed = Type.sint(Math.max(type.exponentBits(), Bits.width(zeros.count())) + 1);
        SecretInt rest = large.scale().to(signed).subtract(zeros.count().to(signed));
        SecretInt subnormal = Bits.top(rest);
        SecretInt shift = subnormal.select(large.scale().to(zeros.count().type()), zeros.count());
        SecretInt digits = Bits.sticky(Bits.shiftLeft(sum, shift), type.precision() + 2);
        SecretInt field = Bits.keepIf(subnormal.not(), rest.add(1).bits(0, type.exponentBits()));

        SecretInt overflow = field.not().equalTo(0).and(zeros.all().not());
        SecretInt nan = large.isNaN().or(opposite.and(small.isFinite().not()));
        SecretInt sign = large.signBit().and(opposite.and(zeros.all()).not());
        return FloatParts.pack(
                type,
                sign,
                field,
                digits,
                new Flags(zeros.all(), overflow.or(large.isFinite().not()), nan));
    }

    static SecretFloat multiply(SecretFloat a, SecretFloat b) {
        FloatParts x = FloatParts.of(a);
        FloatParts y = FloatParts.of(b);
        SecretInt product = Bits.product(x.significand(), y.significand());
        return new FloatParts(
                        x.sign().xor(y.sign()),
                        x.exponent().add(y.exponent()).add(1),
                        Bits.sticky(product, a.type().precision() + 3),
                        ofProduct(x.flags(), y.flags()))
                .normalize(2)
                .round(a.type());
    }

    /** Non-restoring division: each bit takes one addition, of the divisor or of its negative. */
    static SecretFloat divide(SecretFloat a, SecretFloat b) {
        FloatParts x = FloatParts.of(a);
        FloatParts y = FloatParts.of(b);
        int precision = a.type().precision();
        Type signed = Type.sint(precision + 1);
        SecretInt divisor = y.significand().to(signed);
        SecretInt rest = x.significand().to(signed).subtract(divisor);
        SecretInt quotient = Bits.top(rest).not();
        while (Bits.width(quotient) < precision + 2) {
            SecretInt fitted = quotient.bit(0);
            rest = Bits.concat(fitted, rest).to(signed).add(Bits.flipIf(fitted, divisor));
            quotient = Bits.concat(Bits.top(rest).not(), quotient);
        }
        // An exact quotient ends before its last bit, and from there on the rest is minus the divisor.
        SecretInt inexact = rest.equalTo(divisor.negate()).not();
        Flags reciprocal = new Flags(
                /* zero= */ y.flags().infinite(),
                /* infinite= */ y.flags().zero(),
                y.flags().nan());
        return new FloatParts(
                        x.sign().xor(y.sign()),
                        x.exponent().subtract(y.exponent()),
                        Bits.concat(inexact, quotient),
                        ofProduct(x.flags(), reciprocal))
                .normalize(2)
                .round(a.type());
    }

    /** Non-restoring too: a root r takes 4r + 1 from a rest that is not negative, and adds 4r + 3 to one that is. */
    static SecretFloat sqrt(SecretFloat a) {
        FloatParts x = FloatParts.of(a);
        int digits = a.type().precision() + 1;
        SecretInt doubled = Bits.high(x.significand(), 2 * digits);
        SecretInt radicand = x.exponent().bit(0).select(doubled, doubled.shiftRight(1));
        SecretInt three = radicand.builder().constant(Type.uint(2), 3);
        SecretInt root = radicand.builder().constant(Type.BIT, 1);
        SecretInt rest = Bits.high(radicand, 2).to(Type.sint(3)).subtract(1);
        for (int done = 1; done < digits; done++) {
            Type signed = Type.sint(done + 3);
            SecretInt term = Bits.concat(three, Bits.flipIf(root.bit(0), root.to(Type.uint(done + 1))));
            rest = Bits.concat(radicand.bits(2 * (digits - 1 - done), 2), rest)
                    .to(signed)
                    .add(term.to(signed));
            root = Bits.concat(Bits.top(rest).not(), root);
        }
        // An exact root ends before its last bit, and from there on the rest is -(2r + 1).
        SecretInt inexact =
                rest.not().equalTo(Bits.high(root, digits + 1).to(rest.type())).not();
        SecretInt nan = x.flags().nan().or(x.sign().and(x.flags().zero().not()));
        return new FloatParts(
                        x.sign(),
                        x.exponent().shiftRight(1),
                        Bits.concat(inexact, root),
                        new Flags(x.flags().zero(), x.flags().infinite(), nan))
                .round(a.type(), a.type().leastExponent() >> 1);
    }

    private static Flags ofProduct(Flags x, Flags y) {
        SecretInt zero = x.zero().or(y.zero());
        SecretInt infinite = x.infinite().or(y.infinite());
        return new Flags(zero, infinite, x.nan().or(y.nan()).or(zero.and(infinite)));
    }
}
