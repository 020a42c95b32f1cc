package dev.tacit.mpc.c.internal;

/** What a {@link Term} computes. */
enum Operation {
    CONSTANT,
    PARAMETER,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    SIGNED_DIVIDE,
    REMAINDER,
    SIGNED_REMAINDER,
    AND,
    OR,
    XOR,
    LESS,
    SIGNED_LESS,
    EQUAL,
    /** Operands: a bit, the value if it is set, the value if it is clear. */
    SELECT,
    /** Bits from the detail on, with zeros beyond the operand's. */
    WINDOW,
    SIGNED_WINDOW,
    /** Two words, the low one first. */
    CONCAT,
    /** The detail is the position of a {@link FloatOperation}. */
    FLOAT,
    MIN,
    SIGNED_MIN,
    MAX,
    SIGNED_MAX,
    /** The sum of the products of the first half of the operands with the second. */
    DOT,
    CALL,
    RESULT;

    boolean isWindow() {
        return this == WINDOW || this == SIGNED_WINDOW;
    }

    boolean isSigned() {
        return switch (this) {
            case SIGNED_DIVIDE, SIGNED_REMAINDER, SIGNED_LESS, SIGNED_WINDOW, SIGNED_MIN, SIGNED_MAX -> true;
            default -> false;
        };
    }

    /** Computes a binary operation on constants as the circuits do. Bits beyond the width may hold anything. */
    long fold(Term left, Term right) {
        long a = isSigned() ? left.signedValue() : left.detail;
        long b = isSigned() ? right.signedValue() : right.detail;
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> b == 0 ? -1 : Long.divideUnsigned(a, b);
            case SIGNED_DIVIDE -> b == 0 ? -1 : a / b;
            case REMAINDER -> b == 0 ? a : Long.remainderUnsigned(a, b);
            case SIGNED_REMAINDER -> b == 0 ? a : a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case LESS -> Long.compareUnsigned(a, b) < 0 ? 1 : 0;
            case SIGNED_LESS -> a < b ? 1 : 0;
            case EQUAL -> a == b ? 1 : 0;
            case CONCAT -> a | b << left.width;
            default -> throw new IllegalStateException(this + " is not binary");
        };
    }
}
