package dev.tacit.mpc.c.internal;

/** The conversions and operators of C on values, as gcc -fwrapv has them on x86-64. */
final class Operators {
    private final Terms terms;
    private final Pointers pointers;
    private final Paths paths;

    Operators(Terms terms, Pointers pointers, Paths paths) {
        this.terms = terms;
        this.pointers = pointers;
        this.paths = paths;
    }

    static CType promoted(CType type) {
        return type instanceof CType.Int integer && integer.width() < Integer.SIZE ? Basic.INT : type;
    }

    /** The usual arithmetic conversions. */
    static CType common(CType left, CType right) {
        if (promoted(left) instanceof CType.Int a && promoted(right) instanceof CType.Int b) {
            return a.width() != b.width() ? (a.width() > b.width() ? a : b) : a.signed() ? b : a;
        }
        if (left.equals(Basic.DOUBLE) || right.equals(Basic.DOUBLE)) {
            return Basic.DOUBLE;
        }
        Refusal.unless(left.equals(Basic.FLOAT) || right.equals(Basic.FLOAT), "numbers are needed here");
        return Basic.FLOAT;
    }

    Value integer(CType.Int type, long value) {
        return new Value(type, terms.constant(type.width(), value));
    }

    Value nothing() {
        return new Value(Basic.VOID, terms.bit(false));
    }

    Value ofBit(Term bit) {
        return new Value(Basic.INT, terms.window(bit, 0, Integer.SIZE, false));
    }

    Term truth(Value value) {
        if (value.type() instanceof CType.Address) {
            return terms.nonzero(pointers.address(value.pointer()));
        }
        Term term = value.term();
        return terms.nonzero(value.type() instanceof CType.Real ? terms.window(term, 0, term.width - 1, false) : term);
    }

    Term index(Value value) {
        Refusal.unless(value.type() instanceof CType.Int, "an integer is needed here");
        return convert(value, Basic.LONG).term();
    }

    /** Returns a length or a count, which must not depend on a secret. */
    int size(Value value, String what) {
        Term term = index(value);
        Refusal.unless(term.isConstant(), what + " depends on a secret, and must be public");
        Refusal.unless(
                term.detail >= 0 && term.detail <= CType.MAX_BYTES, what + " is negative or over the limit of 16 MiB");
        return (int) term.detail;
    }

    Value convert(Value value, CType to) {
        CType from = value.type();
        if (from.equals(to)) {
            return value;
        }
        if (to.equals(Basic.VOID)) {
            return nothing();
        }
        if (to instanceof CType.Address) {
            Refusal.unless(from.isScalar(), "a pointer is needed here");
            Pointer pointer = pointers.of(value.datum());
            return new Value(to, to.equals(from) ? pointer : pointer.widened());
        }
        if (to.equals(Basic.BOOL)) {
            return new Value(to, terms.window(truth(value), 0, Byte.SIZE, false));
        }
        int width = Byte.SIZE * to.size();
        Refusal.unless(to.isScalar(), "the types do not match");
        Term term = value.term();
        if (from instanceof CType.Int integer) {
            return new Value(
                    to,
                    to instanceof CType.Int
                            ? terms.window(term, 0, width, integer.signed())
                            : terms.real(
                                    integer.signed() ? FloatOperation.FROM_SIGNED : FloatOperation.FROM_UNSIGNED,
                                    width,
                                    term));
        }
        if (promoted(to) instanceof CType.Int wide) {
            Term whole = terms.real(
                    wide.signed() ? FloatOperation.TO_SIGNED : FloatOperation.TO_UNSIGNED, wide.width(), term);
            return new Value(to, terms.window(whole, 0, width, false));
        }
        return new Value(to, terms.real(FloatOperation.RESIZE, width, term));
    }

    Value unary(String operator, Value operand) {
        if (operator.equals("!")) {
            return ofBit(terms.not(truth(operand)));
        }
        Value value = convert(operand, promoted(operand.type()));
        Term term = value.term();
        boolean real = value.type() instanceof CType.Real;
        Refusal.unless(!real || !operator.equals("~"), "an integer is needed here");
        return new Value(
                value.type(),
                switch (operator) {
                    case "~" -> terms.not(term);
                    case "-" ->
                        real
                                ? terms.xor(term, terms.constant(term.width, 1L << term.width - 1))
                                : terms.binary(Operation.SUBTRACT, terms.constant(term.width, 0), term);
                    default -> term;
                });
    }

    Value binary(String operator, Value left, Value right) {
        if (left.type() instanceof CType.Address || right.type() instanceof CType.Address) {
            return onPointers(operator, left, right);
        }
        if (operator.equals("<<") || operator.equals(">>")) {
            return shift(operator.equals("<<"), left, index(right));
        }
        CType type = common(left.type(), right.type());
        Term a = convert(left, type).term();
        Term b = convert(right, type).term();
        return switch (operator) {
            case "==" -> ofBit(equal(type, a, b));
            case "!=" -> ofBit(terms.not(equal(type, a, b)));
            case "<" -> ofBit(less(type, a, b));
            case ">" -> ofBit(less(type, b, a));
            case "<=" -> ofBit(atMost(type, a, b));
            case ">=" -> ofBit(atMost(type, b, a));
            default ->
                new Value(
                        type,
                        type instanceof CType.Int integer
                                ? onIntegers(operator, integer.signed(), a, b)
                                : onReals(operator, a, b));
        };
    }

    private Term equal(CType type, Term a, Term b) {
        return type instanceof CType.Real
                ? terms.real(FloatOperation.EQUAL, 1, a, b)
                : terms.binary(Operation.EQUAL, a, b);
    }

    private Term less(CType type, Term a, Term b) {
        return type instanceof CType.Int integer
                ? terms.binary(integer.signed() ? Operation.SIGNED_LESS : Operation.LESS, a, b)
                : terms.real(FloatOperation.LESS, 1, a, b);
    }

    private Term atMost(CType type, Term a, Term b) {
        return type instanceof CType.Real ? terms.real(FloatOperation.AT_MOST, 1, a, b) : terms.not(less(type, b, a));
    }

    private Term onIntegers(String operator, boolean signed, Term a, Term b) {
        Refusal.unless(!b.is(0) || !paths.isCertain() || !"/%".contains(operator), "this always divides by zero");
        return terms.binary(
                switch (operator) {
                    case "+" -> Operation.ADD;
                    case "-" -> Operation.SUBTRACT;
                    case "*" -> Operation.MULTIPLY;
                    case "/" -> signed ? Operation.SIGNED_DIVIDE : Operation.DIVIDE;
                    case "%" -> signed ? Operation.SIGNED_REMAINDER : Operation.REMAINDER;
                    case "&" -> Operation.AND;
                    case "|" -> Operation.OR;
                    default -> Operation.XOR;
                },
                a,
                b);
    }

    private Term onReals(String operator, Term a, Term b) {
        return terms.real(
                switch (operator) {
                    case "+" -> FloatOperation.ADD;
                    case "-" -> FloatOperation.SUBTRACT;
                    case "*" -> FloatOperation.MULTIPLY;
                    case "/" -> FloatOperation.DIVIDE;
                    default -> throw new Refusal(operator + " needs integers");
                },
                a.width,
                a,
                b);
    }

    /** The amount counts modulo the width, as in the processor. */
    private Value shift(boolean left, Value value, Term amount) {
        if (!(promoted(value.type()) instanceof CType.Int type)) {
            throw new Refusal("an integer is needed here");
        }
        Term word = convert(value, type).term();
        if (amount.isConstant()) {
            return new Value(type, shift(left, word, (int) amount.detail & type.width() - 1, type.signed()));
        }
        for (int stage = 0; 1 << stage < type.width(); stage++) {
            word = terms.select(
                    terms.window(amount, stage, 1, false), shift(left, word, 1 << stage, type.signed()), word);
        }
        return new Value(type, word);
    }

    private Term shift(boolean left, Term word, int amount, boolean signed) {
        return left
                ? terms.binary(Operation.MULTIPLY, word, terms.constant(word.width, 1L << amount))
                : terms.window(word, amount, word.width, signed);
    }

    private Value onPointers(String operator, Value left, Value right) {
        if (!(left.type() instanceof CType.Address type)) {
            Refusal.unless(!operator.equals("-"), "a pointer cannot be subtracted from a number");
            return onPointers(
                    operator,
                    operator.equals("+") ? right : convert(left, right.type()),
                    operator.equals("+") ? left : right);
        }
        if (operator.equals("+") || operator.equals("-") && !(right.type() instanceof CType.Address)) {
            Term index = unary(operator, new Value(Basic.LONG, index(right))).term();
            return new Value(type, pointers.add(left.pointer(), index, type.stride()));
        }
        Refusal.unless(operator.matches("-|[<>]=?|[=!]="), "pointers cannot be operands of " + operator);
        Value result = binary(
                operator,
                new Value(Basic.LONG, pointers.address(left.pointer())),
                new Value(Basic.LONG, pointers.address(convert(right, type).pointer())));
        return operator.equals("-") ? binary("/", result, integer(Basic.LONG, type.stride())) : result;
    }
}
