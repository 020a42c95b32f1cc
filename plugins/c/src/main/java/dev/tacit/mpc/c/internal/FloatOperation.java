package dev.tacit.mpc.c.internal;

import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFloat;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The operations on floats and doubles, on public bits and on secret ones. */
enum FloatOperation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    LESS,
    AT_MOST,
    EQUAL,
    RESIZE,
    FROM_SIGNED,
    FROM_UNSIGNED,
    TO_SIGNED,
    TO_UNSIGNED,
    SQRT,
    EXP,
    EXP2,
    LOG,
    LOG2,
    SIN,
    COS;

    private static final ImmutableList<FloatOperation> ALL = ImmutableList.copyOf(values());

    static FloatOperation of(Term term) {
        return ALL.get((int) term.detail);
    }

    long position() {
        return ALL.indexOf(this);
    }

    static long bits(double value, int width) {
        return width == Float.SIZE ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
    }

    /** A double has over twice the precision of a float, so rounding its results again is exact. */
    long fold(int width, Term first, Term last) {
        double a = real(first);
        double b = real(last);
        return switch (this) {
            case ADD -> bits(a + b, width);
            case SUBTRACT -> bits(a - b, width);
            case MULTIPLY -> bits(a * b, width);
            case DIVIDE -> bits(a / b, width);
            case LESS -> a < b ? 1 : 0;
            case AT_MOST -> a <= b ? 1 : 0;
            case EQUAL -> a == b ? 1 : 0;
            case RESIZE -> bits(a, width);
            case FROM_SIGNED -> nearest(BigInteger.valueOf(first.signedValue()), width);
            case FROM_UNSIGNED -> nearest(new BigInteger(Long.toUnsignedString(first.detail)), width);
            case TO_SIGNED -> width == Long.SIZE ? (long) a : (int) a;
            case TO_UNSIGNED -> a >= Math.scalb(1.0, width) ? -1 : a > 0 ? new BigDecimal(a).longValue() : 0;
            case SQRT -> bits(Math.sqrt(a), width);
            case EXP -> bits(StrictMath.exp(a), width);
            case EXP2 -> bits(StrictMath.pow(2, a), width);
            case LOG -> bits(StrictMath.log(a), width);
            case LOG2 -> bits(log2(a), width);
            case SIN -> bits(StrictMath.sin(a), width);
            case COS -> bits(StrictMath.cos(a), width);
        };
    }

    SecretInt apply(int width, SecretInt first, SecretInt last) {
        return switch (this) {
            case ADD -> real(first).add(real(last)).raw();
            case SUBTRACT -> real(first).subtract(real(last)).raw();
            case MULTIPLY -> real(first).multiply(real(last)).raw();
            case DIVIDE -> real(first).divide(real(last)).raw();
            case LESS -> real(first).lessThan(real(last));
            case AT_MOST -> real(first).atMost(real(last));
            case EQUAL -> real(first).equalTo(real(last));
            case RESIZE -> real(first).to(format(width)).raw();
            case FROM_SIGNED ->
                SecretFloat.ofInteger(
                                format(width), first.to(Type.sint(first.type().width())))
                        .raw();
            case FROM_UNSIGNED -> SecretFloat.ofInteger(format(width), first).raw();
            case TO_SIGNED -> real(first).toInteger(Type.sint(width));
            case TO_UNSIGNED -> real(first).toInteger(Type.uint(width));
            case SQRT -> real(first).sqrt().raw();
            case EXP -> real(first).exp().raw();
            case EXP2 -> real(first).exp2().raw();
            case LOG -> real(first).ln().raw();
            case LOG2 -> real(first).log2().raw();
            case SIN -> real(first).sin().raw();
            case COS -> real(first).cos().raw();
        };
    }

    /** Splits off the exponent first, so that powers of two come out exact. */
    private static double log2(double value) {
        int exponent = value >= Double.MIN_NORMAL && Double.isFinite(value) ? Math.getExponent(value * 0.75) + 1 : 0;
        return exponent + StrictMath.log(Math.scalb(value, -exponent)) / StrictMath.log(2);
    }

    private static long nearest(BigInteger integer, int width) {
        return bits(width == Float.SIZE ? integer.floatValue() : integer.doubleValue(), width);
    }

    private static double real(Term constant) {
        return constant.width == Float.SIZE
                ? Float.intBitsToFloat((int) constant.detail)
                : Double.longBitsToDouble(constant.detail);
    }

    private static SecretFloat real(SecretInt raw) {
        return new SecretFloat(format(raw.type().width()), raw);
    }

    private static FloatType format(int width) {
        return width == Float.SIZE ? FloatType.BINARY32 : FloatType.BINARY64;
    }
}
