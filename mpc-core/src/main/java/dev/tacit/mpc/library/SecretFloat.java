package dev.tacit.mpc.library;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;

/**
 * A secret IEEE 754 number in each lane. Arithmetic, comparisons and conversions give Java's results to the bit: ties go
 * to even, and there are subnormals, signed zeros, infinities and NaN. Every NaN that is computed is the one of
 * {@link Float#floatToIntBits}. Operands have one type. It is for the thread that builds its program.
 *
 * @param raw the bits, which is what inputs, outputs, loops and lane operations take; with the constructor, a free
 *     bit-cast in both directions
 */
public record SecretFloat(FloatType type, SecretInt raw) {
    /** Reads the bits of an integer of the format's width, signed or not. */
    public SecretFloat {
        checkArgument(
                raw.type().width() == type.raw().width(), "%s is held in %s, not %s", type, type.raw(), raw.type());
        raw = raw.to(type.raw());
    }

    /** Declares a number of one lane that a party supplies with {@link FloatType#encode}. */
    public static SecretFloat input(ProgramBuilder builder, String name, Party owner, FloatType type) {
        return input(builder, name, owner, type, 1);
    }

    /** Declares a number with SIMD lanes that a party supplies with {@link FloatType#encode}. */
    public static SecretFloat input(ProgramBuilder builder, String name, Party owner, FloatType type, int lanes) {
        return new SecretFloat(type, builder.input(name, owner, type.raw(), lanes));
    }

    /** Returns a public constant, with a lane for each number. */
    public static SecretFloat constant(ProgramBuilder builder, FloatType type, double... lanes) {
        return new SecretFloat(type, builder.constant(type.encode(lanes)));
    }

    /** Returns the number nearest to an integer of any type. */
    public static SecretFloat ofInteger(FloatType type, SecretInt integer) {
        return FloatConversions.ofSteps(type, integer, 0);
    }

    /** Returns the number nearest to a fixed-point one. */
    public static SecretFloat ofFixed(FloatType type, SecretFixed fixed) {
        return FloatConversions.ofSteps(type, fixed.raw(), fixed.type().fractionBits());
    }

    /** Returns {@code bit ? ifSet : ifClear}. */
    public static SecretFloat select(SecretInt bit, SecretFloat ifSet, SecretFloat ifClear) {
        return new SecretFloat(ifSet.type, bit.select(ifSet.raw, ifSet.like(ifClear).raw));
    }

    /** Returns {@code this + other}. */
    public SecretFloat add(SecretFloat other) {
        return FloatArithmetic.add(this, like(other));
    }

    /** Returns {@code this - other}. */
    public SecretFloat subtract(SecretFloat other) {
        return add(other.negate());
    }

    /** Returns {@code this * other}. */
    public SecretFloat multiply(SecretFloat other) {
        return FloatArithmetic.multiply(this, like(other));
    }

    /** Returns {@code this * this}, for a little over half the cost of a product. */
    public SecretFloat square() {
        return multiply(this);
    }

    /** Returns {@code this / other}. */
    public SecretFloat divide(SecretFloat other) {
        return FloatArithmetic.divide(this, like(other));
    }

    /** Returns the square root. */
    public SecretFloat sqrt() {
        return FloatArithmetic.sqrt(this);
    }

    /** Returns the number with its sign bit flipped. */
    public SecretFloat negate() {
        return withSign(signBit().not());
    }

    /** Returns the number with its sign bit cleared. */
    public SecretFloat abs() {
        return new SecretFloat(type, magnitude().to(type.raw()));
    }

    /** Returns the lesser number as {@link Math#min} does: -0 is below 0, and NaN wins. */
    public SecretFloat min(SecretFloat other) {
        return unlessUnordered(other, select(like(other).key().lessThan(key()), other, this));
    }

    /** Returns the greater number as {@link Math#max} does. */
    public SecretFloat max(SecretFloat other) {
        return unlessUnordered(other, select(like(other).key().lessThan(key()), this, other));
    }

    /** Returns e^this, within one unit in the last place. */
    public SecretFloat exp() {
        return Exponentials.exp(this);
    }

    /** Returns 2^this, within one unit in the last place and exact for whole numbers. */
    public SecretFloat exp2() {
        return Exponentials.exp2(this);
    }

    /** Returns the natural logarithm, within one unit in the last place. */
    public SecretFloat ln() {
        return Exponentials.ln(this);
    }

    /** Returns the logarithm to base 2, within one unit in the last place and exact for powers of two. */
    public SecretFloat log2() {
        return Exponentials.log2(this);
    }

    /** Returns the sine of so many radians, within one unit in the last place. From a magnitude of 2^16 on it is NaN. */
    public SecretFloat sin() {
        return Trigonometry.sin(this);
    }

    /** Returns the cosine, with the accuracy and the range of {@link #sin}. */
    public SecretFloat cos() {
        return Trigonometry.cos(this);
    }

    /** Returns the bit {@code this < other}. Like all comparisons, it is 0 if either is NaN. */
    public SecretInt lessThan(SecretFloat other) {
        return key().lessThan(like(other).key())
                .and(bothZero(other).or(unordered(other)).not());
    }

    /** Returns the bit {@code this > other}. */
    public SecretInt greaterThan(SecretFloat other) {
        return other.lessThan(this);
    }

    /** Returns the bit {@code this <= other}. */
    public SecretInt atMost(SecretFloat other) {
        return key().atMost(like(other).key())
                .or(bothZero(other))
                .and(unordered(other).not());
    }

    /** Returns the bit {@code this >= other}. */
    public SecretInt atLeast(SecretFloat other) {
        return other.atMost(this);
    }

    /** Returns the bit {@code this == other}, for which -0 equals 0. */
    public SecretInt equalTo(SecretFloat other) {
        return raw.equalTo(like(other).raw).and(isNaN().not()).or(bothZero(other));
    }

    /** Returns whether it is not a number. */
    public SecretInt isNaN() {
        return isFinite().not().and(Bits.any(fraction()));
    }

    /** Returns whether it is an infinity. */
    public SecretInt isInfinite() {
        return isFinite().not().xor(isNaN());
    }

    /** Returns whether it is neither an infinity nor NaN. */
    public SecretInt isFinite() {
        return Bits.any(field().not());
    }

    /** Returns whether it is 0 or -0. */
    public SecretInt isZero() {
        return field().equalTo(0).and(fraction().equalTo(0));
    }

    /** Returns the sign bit, which -0 has too. */
    public SecretInt signBit() {
        return Bits.top(raw);
    }

    /** Converts to the nearest number of another format. */
    public SecretFloat to(FloatType target) {
        return target.equals(type) ? this : FloatParts.of(this).round(target, type.leastExponent());
    }

    /** Converts as Java casts to int and long: towards zero, to the type's nearest end if beyond it, and NaN to 0. */
    public SecretInt toInteger(Type target) {
        return FloatConversions.toSteps(this, target, 0);
    }

    /** Converts to a fixed-point number by the rules of {@link #toInteger}. */
    public SecretFixed toFixed(FixedType target) {
        return new SecretFixed(target, FloatConversions.toSteps(this, target.raw(), target.fractionBits()));
    }

    SecretFloat withSign(SecretInt sign) {
        return new SecretFloat(type, Bits.concat(magnitude(), sign));
    }

    SecretInt magnitude() {
        return Lanes.asBits(raw).bits(0, raw.type().width() - 1);
    }

    /** The fraction under its hidden bit, which a subnormal number has clear. */
    SecretInt significand() {
        return Bits.concat(fraction(), Bits.any(field()));
    }

    /** The biased exponent of the hidden bit's place, which is 1 for a subnormal number. */
    SecretInt scale() {
        return field().xor(field().equalTo(0).to(field().type()));
    }

    private SecretInt fraction() {
        return magnitude().bits(0, type.fractionBits());
    }

    private SecretInt field() {
        return raw.bits(type.fractionBits(), type.exponentBits());
    }

    /** A signed integer in the order of the numbers, with -0 just below 0. */
    private SecretInt key() {
        return Bits.concat(Bits.flipIf(signBit(), magnitude()), signBit())
                .to(Type.sint(raw.type().width()));
    }

    private SecretInt bothZero(SecretFloat other) {
        return isZero().and(other.isZero());
    }

    private SecretInt unordered(SecretFloat other) {
        return isNaN().or(other.isNaN());
    }

    private SecretFloat unlessUnordered(SecretFloat other, SecretFloat result) {
        return select(unordered(other), constant(raw.builder(), type, Double.NaN), result);
    }

    private SecretFloat like(SecretFloat other) {
        checkArgument(type.equals(other.type), "%s meets %s; convert one with to(FloatType)", type, other.type);
        return other;
    }
}
