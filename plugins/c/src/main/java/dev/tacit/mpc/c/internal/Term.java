package dev.tacit.mpc.c.internal;

import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** One operation of the unrolled program on words of up to 64 bits, which have no sign. Equal only to itself. */
final class Term implements Datum {
    static final Term[] NONE = {};

    final int width;
    final ParserRuleContext site;
    final Span span;
    Operation operation;
    Term[] operands;
    /** The value of a constant, the lowest bit of a window, or the position of a result. */
    long detail;
    /** The callee of a call. */
    @Nullable
    Trace routine;
    /** The position in its {@link Trace}. */
    int index = -1;

    Term(Operation operation, int width, long detail, Term[] operands, ParserRuleContext site, Span span) {
        this.operation = operation;
        this.width = width;
        this.detail = detail;
        this.operands = operands;
        this.site = site;
        this.span = span;
    }

    /** Returns a new term of this one's width and place. */
    Term sibling(Operation other, Term... arguments) {
        return new Term(other, width, 0, arguments, site, span);
    }

    void become(Term other) {
        operation = other.operation;
        operands = other.operands;
        detail = other.detail;
    }

    boolean isConstant() {
        return operation == Operation.CONSTANT;
    }

    boolean is(long value) {
        return isConstant() && detail == (value & mask(width));
    }

    long signedValue() {
        return detail << -width >> -width;
    }

    /** Whether it is its operand with zeros or signs on top. */
    boolean isExtension() {
        return operation.isWindow() && detail == 0 && width > operands[0].width;
    }

    /** Whether the circuit depends so much on a constant operand that lanes or calls must not vary it. */
    boolean specializesOn(Term operand) {
        return operand.isConstant()
                && switch (operation) {
                    case MULTIPLY, DIVIDE, SIGNED_DIVIDE, REMAINDER, SIGNED_REMAINDER, AND, OR -> true;
                    case SELECT -> operands[1].isConstant() && operands[2].isConstant();
                    default -> false;
                };
    }

    static long mask(int width) {
        return -1L >>> -width;
    }
}
