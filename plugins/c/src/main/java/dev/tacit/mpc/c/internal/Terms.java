package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Makes terms: folds constants, simplifies, and returns the first of equal ones. */
final class Terms {
    static final int LIMIT = 1 << 22;
    private static final int NARROWING_DEPTH = 4;

    /** Constants are not shared, so they compare by value. */
    private record Key(Term term) {
        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Key key)
                    || key.term.operation != term.operation
                    || key.term.width != term.width
                    || key.term.detail != term.detail) {
                return false;
            }
            return Arrays.equals(term.operands, key.term.operands, (a, b) -> same(a, b) ? 0 : 1);
        }

        @Override
        public int hashCode() {
            long hash = term.operation.hashCode() + 31 * (term.width + 67 * term.detail);
            for (Term operand : term.operands) {
                hash = (hash + (operand.isConstant() ? ~operand.detail : operand.index)) * 0x9e37_79b9_7f4a_7c15L;
            }
            return Long.hashCode(hash);
        }
    }

    private final Map<Key, Term> known = new HashMap<>();
    private final List<Term> made = new ArrayList<>();
    private ParserRuleContext site;
    private Span span;

    Terms(ParserRuleContext unit) {
        this.site = unit;
        this.span = new Span(null, unit);
    }

    static boolean same(Term a, Term b) {
        return a == b || a.isConstant() && b.is(a.detail) && a.width == b.width;
    }

    /** Returns every term but the constants, operands first. */
    List<Term> finish() {
        known.clear();
        return made;
    }

    ParserRuleContext site() {
        return site;
    }

    /** Says which construct the next terms, or the next refusal, belong to. */
    void at(ParserRuleContext construct) {
        site = construct;
    }

    void enter(ParserRuleContext repeated) {
        span = new Span(span, repeated);
    }

    void leave() {
        span = requireNonNull(span.parent);
    }

    Term constant(int width, long value) {
        return new Term(Operation.CONSTANT, width, value & Term.mask(width), Term.NONE, site, span);
    }

    Term bit(boolean set) {
        return constant(1, set ? 1 : 0);
    }

    Term parameter(int width) {
        return make(Operation.PARAMETER, width, made.size());
    }

    Term not(Term a) {
        return binary(Operation.XOR, a, constant(a.width, -1));
    }

    Term and(Term a, Term b) {
        return binary(Operation.AND, a, b);
    }

    Term xor(Term a, Term b) {
        return binary(Operation.XOR, a, b);
    }

    Term nonzero(Term a) {
        return not(binary(Operation.EQUAL, a, constant(a.width, 0)));
    }

    Term real(FloatOperation operation, int width, Term... operands) {
        Term last = operands[operands.length - 1];
        return operands[0].isConstant() && last.isConstant()
                ? constant(width, operation.fold(width, operands[0], last))
                : make(Operation.FLOAT, width, operation.position(), operands);
    }

    Term binary(Operation operation, Term a, Term b) {
        int width = switch (operation) {
            case LESS, SIGNED_LESS, EQUAL -> 1;
            case CONCAT -> a.width + b.width;
            default -> a.width;
        };
        if (a.isConstant() && b.isConstant()) {
            return constant(width, operation.fold(a, b));
        }
        Term simpler = switch (operation) {
            case ADD, MULTIPLY, AND, OR, XOR -> a.isConstant() ? binary(operation, b, a) : commutative(operation, a, b);
            case SUBTRACT -> a == b ? constant(width, 0) : b.is(0) ? a : null;
            case DIVIDE, SIGNED_DIVIDE, REMAINDER -> byConstant(operation, a, b);
            case EQUAL -> a.isConstant() ? binary(operation, b, a) : comparison(operation, a, b);
            case LESS, SIGNED_LESS -> comparison(operation, a, b);
            default -> null;
        };
        return simpler != null ? simpler : make(operation, width, 0, a, b);
    }

    Term select(Term bit, Term ifSet, Term ifClear) {
        if (bit.isConstant() || same(ifSet, ifClear)) {
            return bit.is(0) ? ifClear : ifSet;
        }
        if (bit.operation == Operation.XOR && bit.operands[1].is(1)) {
            return select(bit.operands[0], ifClear, ifSet);
        }
        if (ifSet.is(1) && ifClear.is(0)) {
            return window(bit, 0, ifSet.width, false);
        }
        // A conditional step of a sum becomes a plain one, so that the steps do not wait for each other.
        Term zero = constant(ifSet.width, 0);
        if (isStep(ifSet, ifClear)) {
            return binary(ifSet.operation, ifClear, select(bit, ifSet.operands[1], zero));
        }
        if (isStep(ifClear, ifSet)) {
            return binary(ifClear.operation, ifSet, select(bit, zero, ifClear.operands[1]));
        }
        return make(Operation.SELECT, ifSet.width, 0, bit, ifSet, ifClear);
    }

    /** Shifts right and then cuts or extends to a width. */
    Term window(Term a, int lowest, int width, boolean signed) {
        if (a.isConstant()) {
            return constant(
                    width,
                    signed
                            ? a.signedValue() >> Math.min(lowest, Long.SIZE - 1)
                            : lowest < Long.SIZE ? a.detail >>> lowest : 0);
        }
        if (lowest == 0 && width == a.width) {
            return a;
        }
        boolean inside = lowest + width <= a.width;
        if (a.operation.isWindow()) {
            boolean sameFill = a.detail + a.width >= a.operands[0].width && signed == a.operation.isSigned();
            if (inside || sameFill || a.isExtension() && !a.operation.isSigned()) {
                return window(a.operands[0], (int) a.detail + lowest, width, a.operation.isSigned());
            }
        }
        if (lowest + width < a.width && isArithmetic(a) && isWidened(a, lowest + width, NARROWING_DEPTH)) {
            // Undoes C's promotions, which would take the operands out of a ring only to widen them.
            Term narrow = binary(
                    a.operation,
                    window(a.operands[0], 0, lowest + width, false),
                    window(a.operands[1], 0, lowest + width, false));
            return window(narrow, lowest, width, false);
        }
        return make(signed && !inside ? Operation.SIGNED_WINDOW : Operation.WINDOW, width, lowest, a);
    }

    private @Nullable Term commutative(Operation operation, Term a, Term b) {
        boolean bitwise = operation != Operation.ADD && operation != Operation.MULTIPLY;
        if (b.is(0)) {
            return operation == Operation.MULTIPLY || operation == Operation.AND ? b : a;
        }
        if (operation == Operation.MULTIPLY && b.is(1) || operation == Operation.AND && b.is(-1)) {
            return a;
        }
        if (operation == Operation.OR && b.is(-1)) {
            return b;
        }
        if (bitwise && a == b) {
            return operation == Operation.XOR ? constant(a.width, 0) : a;
        }
        if (b.isConstant() && a.operation == operation && a.operands[1].isConstant()) {
            return binary(operation, a.operands[0], binary(operation, a.operands[1], b));
        }
        return null;
    }

    private @Nullable Term byConstant(Operation operation, Term a, Term b) {
        if (!b.isConstant() || Long.bitCount(b.detail) != 1) {
            return null;
        }
        return switch (operation) {
            case DIVIDE -> window(a, Long.numberOfTrailingZeros(b.detail), a.width, false);
            case REMAINDER -> and(a, constant(a.width, b.detail - 1));
            default -> b.is(1) ? a : null;
        };
    }

    private @Nullable Term comparison(Operation operation, Term a, Term b) {
        if (a == b) {
            return bit(operation == Operation.EQUAL);
        }
        if (operation == Operation.EQUAL && a.width == 1) {
            return xor(a, not(b));
        }
        Term wide = a.isConstant() ? b : a;
        if (!wide.isExtension()
                || !fitsLike(a, wide)
                || !fitsLike(b, wide)
                || operation == Operation.LESS && wide.operation.isSigned()) {
            return null;
        }
        int width = wide.operands[0].width;
        return binary(
                operation == Operation.SIGNED_LESS && !wide.operation.isSigned() ? Operation.LESS : operation,
                window(a, 0, width, false),
                window(b, 0, width, false));
    }

    private boolean fitsLike(Term term, Term extension) {
        int width = extension.operands[0].width;
        return term.isConstant()
                ? same(term, window(window(term, 0, width, false), 0, term.width, extension.operation.isSigned()))
                : term.isExtension() && term.operation == extension.operation && term.operands[0].width == width;
    }

    private static boolean isStep(Term after, Term before) {
        return (after.operation == Operation.ADD || after.operation == Operation.SUBTRACT)
                && after.operands[0] == before;
    }

    private static boolean isArithmetic(Term term) {
        return term.operation == Operation.ADD
                || term.operation == Operation.SUBTRACT
                || term.operation == Operation.MULTIPLY;
    }

    private static boolean isWidened(Term term, int width, int depth) {
        return term.isConstant()
                || term.isExtension() && term.operands[0].width <= width
                || depth > 0
                        && isArithmetic(term)
                        && isWidened(term.operands[0], width, depth - 1)
                        && isWidened(term.operands[1], width, depth - 1);
    }

    private Term make(Operation operation, int width, long detail, Term... operands) {
        Term term = new Term(operation, width, detail, operands, site, span);
        Term first = known.putIfAbsent(new Key(term), term);
        if (first != null) {
            return first;
        }
        Refusal.unless(made.size() < LIMIT, "unrolling ends here, at the limit of 4,194,304 operations on secrets");
        term.index = made.size();
        made.add(term);
        return term;
    }
}
