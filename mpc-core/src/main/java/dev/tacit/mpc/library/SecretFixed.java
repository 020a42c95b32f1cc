package dev.tacit.mpc.library;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.math.BigDecimal;

/**
 * A secret fixed-point number. Operands have one type, results wrap as their integers do, and no operation has an error
 * beyond its stated rounding. It is for the thread that builds its program.
 *
 * @param raw the number times 2^fractionBits, which is what inputs, outputs and lane operations take
 */
public record SecretFixed(FixedType type, SecretInt raw) {
    /** Checks that the types agree. */
    public SecretFixed {
        checkArgument(raw.type().equals(type.raw()), "%s is held in %s, not %s", type, type.raw(), raw.type());
    }

    /** Declares a number of one lane that a party supplies with {@link FixedType#encode}. */
    public static SecretFixed input(ProgramBuilder builder, String name, Party owner, FixedType type) {
        return new SecretFixed(type, builder.input(name, owner, type.raw()));
    }

    /** Returns a public constant. */
    public static SecretFixed constant(ProgramBuilder builder, FixedType type, BigDecimal value) {
        return new SecretFixed(type, builder.constant(type.encode(value)));
    }

    /** Returns the number that equals an integer. */
    public static SecretFixed ofInteger(FixedType type, SecretInt integer) {
        return new SecretFixed(new FixedType(integer.type(), 0), integer).to(type);
    }

    /** Returns {@code this + other}. */
    public SecretFixed add(SecretFixed other) {
        return with(raw.add(rawOf(other)));
    }

    /** Returns {@code this - other}. */
    public SecretFixed subtract(SecretFixed other) {
        return with(raw.subtract(rawOf(other)));
    }

    /** Returns {@code -this}. */
    public SecretFixed negate() {
        return with(raw.negate());
    }

    /** Returns the absolute value. */
    public SecretFixed abs() {
        return with(raw.abs());
    }

    /** Returns {@code this * other}, rounded down. */
    public SecretFixed multiply(SecretFixed other) {
        return with(widen(raw).multiply(widen(rawOf(other))).shiftRight(type.fractionBits()));
    }

    /** Returns {@code this / other}, rounded towards zero. Division by zero sets every bit. */
    public SecretFixed divide(SecretFixed other) {
        SecretInt dividend = widen(Lanes.asBits(raw)).shiftLeft(type.fractionBits());
        return with(dividend.divide(widen(Lanes.asBits(rawOf(other)))));
    }

    /** Returns the sine of so many radians, off by less than one step. The type must hold 1 and -1. */
    public SecretFixed sin() {
        return Trigonometry.sine(this, 0);
    }

    /** Returns the cosine of so many radians, off by less than one step. The type must hold 1 and -1. */
    public SecretFixed cos() {
        return Trigonometry.sine(this, 1);
    }

    /** Returns the bit {@code this < other}. */
    public SecretInt lessThan(SecretFixed other) {
        return raw.lessThan(rawOf(other));
    }

    /** Returns the bit {@code this == other}. */
    public SecretInt equalTo(SecretFixed other) {
        return raw.equalTo(rawOf(other));
    }

    /** Returns the greatest integer that is not above this number, in the raw type. */
    public SecretInt floor() {
        return raw.shiftRight(type.fractionBits());
    }

    /** Converts to another type, rounding down and wrapping. */
    public SecretFixed to(FixedType target) {
        int gained = target.fractionBits() - type.fractionBits();
        return new SecretFixed(
                target,
                gained >= 0
                        ? raw.to(target.raw()).shiftLeft(gained)
                        : raw.shiftRight(-gained).to(target.raw()));
    }

    private SecretInt widen(SecretInt value) {
        return value.to(
                new Type(type.raw().width() + type.fractionBits(), type.raw().signed()));
    }

    private SecretInt rawOf(SecretFixed other) {
        checkArgument(type.equals(other.type), "%s meets %s; convert one with to(FixedType)", type, other.type);
        return other.raw;
    }

    private SecretFixed with(SecretInt result) {
        return new SecretFixed(type, result.to(type.raw()));
    }
}
