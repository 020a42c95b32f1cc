package dev.tacit.mpc.c.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions. */
final class Expressions {
    /** A value, or the place of one. */
    private record Result(Value value, boolean isPlace) {}

    private final Execution run;
    private final Map<CParser.ExprContext, Value> literals = new HashMap<>();
    private final Map<CParser.ExprContext, Boolean> boundingOperands = new HashMap<>();
    private final Map<CParser.ExprContext, Long> lastReadings = new HashMap<>();

    /** Sums up the public values that the present operand of {@code &&} or {@code ||} has read. */
    private long reading;

    Expressions(Execution run) {
        this.run = run;
    }

    Value value(CParser.SequenceContext sequence) {
        return load(evaluate(sequence));
    }

    Value value(CParser.ExprContext expression) {
        return load(evaluate(expression));
    }

    Term test(CParser.SequenceContext condition) {
        return run.operators.truth(value(condition));
    }

    private Value load(Result result) {
        Value value = result.isPlace ? run.memory.load(result.value) : result.value;
        if (value.datum() instanceof Term term && term.isConstant()) {
            reading = 31 * reading + term.detail;
        } else if (value.datum() instanceof Pointer pointer
                && !pointer.targets().isEmpty()) {
            reading = 31 * (31 * reading + pointer.targets().get(0).storage().serial)
                    + pointer.targets().get(0).offset();
        }
        return value;
    }

    private Value place(CParser.ExprContext expression) {
        Result result = evaluate(expression);
        Refusal.unless(result.isPlace, "a variable, an element or a member is needed here");
        return result.value;
    }

    private Result evaluate(CParser.SequenceContext sequence) {
        for (int i = 0; i < sequence.parts.size() - 1; i++) {
            evaluate(sequence.parts.get(i));
        }
        return evaluate(sequence.parts.get(sequence.parts.size() - 1));
    }

    private Result evaluate(CParser.ExprContext expression) {
        ParserRuleContext outer = run.terms.site();
        run.terms.at(expression);
        Result result;
        if (expression instanceof CParser.IdentifierContext identifier) {
            result = identifier(identifier.name.getText());
        } else if (expression instanceof CParser.GroupContext group) {
            result = evaluate(group.inner);
        } else {
            Value place = placeOrNull(expression);
            result = place != null ? new Result(place, true) : new Result(compute(expression), false);
        }
        run.terms.at(outer);
        return result;
    }

    private Result identifier(String name) {
        Names.Meaning meaning = run.names.find(name);
        if (meaning instanceof Names.Variable variable) {
            return new Result(variable.place(), true);
        }
        if (meaning instanceof Names.Constant constant) {
            return new Result(constant.value(), false);
        }
        throw new Refusal(meaning == null ? name + " is not declared" : "pointers to functions are not supported");
    }

    private @Nullable Value placeOrNull(CParser.ExprContext expression) {
        if (expression instanceof CParser.SubscriptContext subscript) {
            Result base = evaluate(subscript.base);
            if (base.value.type() instanceof CType.Array array && array.length() >= 0) {
                Term index = run.operators.index(value(subscript.index));
                return new Value(
                        array.element(),
                        run.pointers.element(
                                base.value.pointer(),
                                index,
                                array.element().size(),
                                array.length() + (isAddressed(subscript) ? 1 : 0)));
            }
            return target(run.operators.binary("+", load(base), value(subscript.index)));
        }
        if (expression instanceof CParser.AccessContext access) {
            Value whole = access.op.getText().equals(".") ? value(access.base) : target(value(access.base));
            CType.Field field = whole.type() instanceof CType.Struct struct ? struct.find(access.name.getText()) : null;
            if (field == null) {
                throw new Refusal("there is no member " + access.name.getText() + " here");
            }
            return new Value(
                    field.type(),
                    whole.pointer().member(field.offset(), field.type().size()));
        }
        if (expression instanceof CParser.PrefixContext prefix
                && prefix.op.getText().equals("*")) {
            return target(value(prefix.operand));
        }
        if (expression instanceof CParser.CompoundContext compound) {
            return new Initializer(run).compound(run.declarations.type(compound.typeName()), compound.braces());
        }
        return expression instanceof CParser.QuotedContext quoted ? new Initializer(run).string(quoted) : null;
    }

    private static Value target(Value pointer) {
        if (pointer.type() instanceof CType.Address address) {
            return new Value(address.target(), pointer.pointer());
        }
        throw new Refusal("a pointer or an array is needed here");
    }

    private Value compute(CParser.ExprContext expression) {
        if (expression instanceof CParser.LiteralContext literal) {
            return literals.computeIfAbsent(literal, unused -> Literals.value(literal.token.getText(), run.terms));
        }
        if (expression instanceof CParser.BinaryContext binary) {
            return run.operators.binary(binary.op.getText(), value(binary.left), value(binary.right));
        }
        if (expression instanceof CParser.AssignmentContext assignment) {
            String operator = assignment.op.getText();
            Value right = value(assignment.right);
            Value place = place(assignment.left);
            return assign(
                    place,
                    operator.equals("=")
                            ? right
                            : run.operators.binary(
                                    operator.substring(0, operator.length() - 1), run.memory.load(place), right));
        }
        if (expression instanceof CParser.PostfixContext postfix) {
            Value place = place(postfix.operand);
            Value before = run.memory.load(place);
            step(place, before, postfix.op.getText());
            return before;
        }
        if (expression instanceof CParser.PrefixContext prefix) {
            return prefix(prefix.op.getText(), prefix.operand);
        }
        if (expression instanceof CParser.CallContext call) {
            return run.calls.call(call);
        }
        if (expression instanceof CParser.CastContext cast) {
            return run.operators.convert(value(cast.operand), run.declarations.type(cast.typeName()));
        }
        if (expression instanceof CParser.SizeOfTypeContext sizeOf) {
            return run.operators.integer(
                    Basic.SIZE, run.declarations.type(sizeOf.typeName()).size());
        }
        return expression instanceof CParser.LogicalContext logical
                ? logical(logical)
                : conditional((CParser.ConditionalContext) expression);
    }

    /** Whether only the address is taken, which may be that of the end of an array. */
    private static boolean isAddressed(ParserRuleContext place) {
        ParserRuleContext outer = place.getParent();
        return outer instanceof CParser.PrefixContext prefix
                ? prefix.op.getText().equals("&")
                : (outer instanceof CParser.SequenceContext || outer instanceof CParser.GroupContext)
                        && isAddressed(outer);
    }

    private Value prefix(String operator, CParser.ExprContext operand) {
        return switch (operator) {
            case "sizeof" ->
                run.operators.integer(
                        Basic.SIZE,
                        run.paths
                                .unevaluated(() -> evaluate(operand))
                                .value
                                .type()
                                .size());
            case "&" -> {
                Value place = place(operand);
                yield new Value(new CType.Address(place.type()), place.datum());
            }
            case "++", "--" -> {
                Value place = place(operand);
                yield step(place, run.memory.load(place), operator);
            }
            default -> run.operators.unary(operator, value(operand));
        };
    }

    private Value step(Value place, Value before, String operator) {
        return assign(
                place,
                run.operators.binary(operator.equals("++") ? "+" : "-", before, run.operators.integer(Basic.INT, 1)));
    }

    private Value assign(Value place, Value value) {
        Value converted = run.operators.convert(value, place.type());
        run.memory.store(place, converted);
        return converted;
    }

    private Value logical(CParser.LogicalContext logical) {
        boolean and = logical.op.getText().equals("&&");
        Term left = operand(logical.left);
        Term[] right = {left};
        run.paths.branch(and ? left : run.terms.not(left), () -> right[0] = operand(logical.right), () -> {});
        return run.operators.ofBit(run.terms.binary(and ? Operation.AND : Operation.OR, left, right[0]));
    }

    private Term operand(CParser.ExprContext operand) {
        long outer = reading;
        reading = 0;
        Term bit = run.operators.truth(value(operand));
        boolean changed = !Objects.equals(lastReadings.put(operand, reading), reading);
        boundingOperands.put(operand, bit.isConstant() && changed);
        reading += 31 * outer;
        return bit;
    }

    /** Returns whether an operand of {@code &&} or {@code ||} was public when it was last evaluated, and had read something new. */
    boolean couldBound(CParser.ExprContext operand) {
        ParserRuleContext outer = operand.getParent();
        return boundingOperands.getOrDefault(operand, false)
                || outer instanceof CParser.SequenceContext
                        && outer.getParent() instanceof CParser.GroupContext group
                        && couldBound(group);
    }

    private Value conditional(CParser.ConditionalContext choice) {
        Term bit = run.operators.truth(value(choice.test));
        Value[] arms = new Value[2];
        if (bit.isConstant()) {
            // The arm that is not taken still has its say in the type.
            arms[(int) bit.detail] =
                    run.paths.unevaluated(() -> bit.is(1) ? value(choice.otherwise) : value(choice.then));
        }
        run.paths.branch(bit, () -> arms[0] = held(value(choice.then)), () -> arms[1] = held(value(choice.otherwise)));
        CType first = arms[0].type();
        CType second = arms[1].type();
        if (first.equals(Basic.VOID) || second.equals(Basic.VOID)) {
            return run.operators.nothing();
        }
        CType type = arms[0].datum() instanceof Pointer && !first.equals(new CType.Address(Basic.VOID))
                ? first
                : arms[1].datum() instanceof Pointer
                        ? second
                        : arms[0].datum() instanceof Pointer ? first : Operators.common(first, second);
        return new Value(
                type,
                run.pointers.select(
                        bit,
                        run.operators.convert(arms[0], type).datum(),
                        run.operators.convert(arms[1], type).datum(),
                        Long.SIZE));
    }

    /** Copies a struct, which later writes must not change. */
    private Value held(Value value) {
        if (!(value.type() instanceof CType.Struct)) {
            return value;
        }
        Value copy = run.memory.allocate(value.type(), false);
        run.memory.store(copy, value);
        return copy;
    }
}
