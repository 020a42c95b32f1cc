package dev.tacit.mpc.c.internal;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions of the standard library that a program may call without defining them. */
final class Library {
    private static final Pattern MATH = Pattern.compile("(fabs|sqrt|exp|exp2|log|log2|sin|cos|fmin|fmax)(f?)");

    private final Execution run;
    private final Operators operators;

    Library(Execution run) {
        this.run = run;
        this.operators = run.operators;
    }

    Value call(String name, Supplier<List<Value>> arguments) {
        Matcher math = MATH.matcher(name);
        if (math.matches()) {
            CType.Real type = math.group(2).isEmpty() ? Basic.DOUBLE : Basic.FLOAT;
            List<Value> x = expect(name, name.startsWith("fm") ? 2 : 1, arguments);
            return new Value(
                    type,
                    math(
                            math.group(1),
                            operators.convert(x.get(0), type),
                            operators.convert(x.get(x.size() - 1), type)));
        }
        return switch (name) {
            case "memcpy", "memmove", "memset", "memcmp" -> onBytes(name, expect(name, 3, arguments));
            case "abs", "labs", "llabs" -> {
                Value x = operators.convert(
                        expect(name, 1, arguments).get(0), name.equals("abs") ? Basic.INT : Basic.LONG);
                Value signs = operators.binary(">>", x, operators.integer(Basic.INT, x.term().width - 1));
                yield operators.binary("-", operators.binary("^", x, signs), signs);
            }
            case "isnan" -> {
                Value x = expect(name, 1, arguments).get(0);
                yield operators.binary("!=", x, x);
            }
            case "malloc", "calloc", "realloc", "free" ->
                throw new Refusal(name + " is not supported; declare an array");
            case "printf", "fprintf", "puts", "putchar", "scanf", "assert", "exit", "abort" ->
                throw new Refusal(name
                        + " is not supported, since only outputs may show anything; put it under #ifndef __TACIT__");
            default -> throw new Refusal("the function " + name + " is not defined");
        };
    }

    private static List<Value> expect(String name, int count, Supplier<List<Value>> arguments) {
        List<Value> values = arguments.get();
        Refusal.unless(values.size() == count, name + " takes " + count + " arguments, not " + values.size());
        return values;
    }

    private Term math(String name, Value first, Value last) {
        Term x = first.term();
        return switch (name) {
            case "fabs" -> run.terms.and(x, run.terms.constant(x.width, Term.mask(x.width - 1)));
            case "fmin", "fmax" -> {
                Value better = operators.binary(name.equals("fmin") ? "<" : ">", last, first);
                Value takeLast = operators.binary("|", better, operators.binary("!=", first, first));
                yield run.terms.select(operators.truth(takeLast), last.term(), x);
            }
            default -> run.terms.real(FloatOperation.valueOf(Ascii.toUpperCase(name)), x.width, x);
        };
    }

    private Value onBytes(String name, List<Value> x) {
        Pointer first = x.get(0).pointer().widened();
        int bytes = run.paths.isDead() ? 0 : operators.size(x.get(2), "the number of bytes");
        switch (name) {
            case "memcmp" -> {
                return compare(first, x.get(1).pointer().widened(), bytes);
            }
            case "memset" ->
                run.memory.fill(first, operators.convert(x.get(1), Basic.CHAR).term(), bytes);
            default -> run.memory.copy(first, x.get(1).pointer().widened(), bytes);
        }
        return new Value(new CType.Address(Basic.VOID), first);
    }

    /** Gives the difference of the first bytes that differ. */
    private Value compare(Pointer left, Pointer right, int bytes) {
        CType type = CType.Int.of(Byte.SIZE, false);
        Term result = run.terms.constant(Integer.SIZE, 0);
        for (int i = bytes - 1; i >= 0; i--) {
            Value a = run.memory.load(new Value(type, left.plus(i)));
            Value b = run.memory.load(new Value(type, right.plus(i)));
            result = run.terms.select(
                    operators.truth(operators.binary("==", a, b)),
                    result,
                    operators.binary("-", a, b).term());
        }
        return new Value(Basic.INT, result);
    }
}
