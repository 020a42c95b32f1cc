package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Subroutine;
import dev.tacit.mpc.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds a trace as a function. Terms of one level that one expression made become the lanes of one operation. */
final class Vectorizer {
    /** Moving fewer values into lanes and out again costs more than it saves. */
    private static final int LEAST_LANES = 8;

    private static final int FAN_IN = 8;

    private record Kind(
            ParserRuleContext site,
            Operation operation,
            int width,
            long detail,
            @Nullable Trace routine,
            int arity,
            List<Long> operands) {}

    private record Routine(Trace trace, int copies) {}

    private final Trace trace;
    private final Source source;
    private final ProgramBuilder builder;
    private final Map<Routine, Subroutine> routines;
    private final Placement placement;
    private final Map<Term, List<SecretInt>> returned = new HashMap<>();
    private final int[] callLanes;
    /** How many runs of the trace lie side by side. */
    private final int copies;

    private Vectorizer(Routine routine, Source source, ProgramBuilder builder, Map<Routine, Subroutine> routines) {
        this.trace = routine.trace;
        this.copies = routine.copies;
        this.source = source;
        this.builder = builder;
        this.routines = routines;
        this.placement = new Placement(builder, trace.terms.size(), copies);
        this.callLanes = new int[trace.terms.size()];
    }

    static Subroutine function(Trace trace, Source source) {
        return function(new Routine(trace, 1), source, new HashMap<>());
    }

    private static Subroutine function(Routine routine, Source source, Map<Routine, Subroutine> routines) {
        Subroutine function = routines.get(routine);
        if (function == null) {
            function = Subroutine.define(
                    routine.trace.inputs.stream().map(Trace.Port::type).toList(),
                    routine.trace.inputs.stream()
                            .map(port -> port.terms().size() * routine.copies)
                            .toList(),
                    (builder, parameters) -> new Vectorizer(routine, source, builder, routines).build(parameters));
            routines.put(routine, function);
        }
        return function;
    }

    private List<SecretInt> build(List<SecretInt> parameters) {
        for (int i = 0; i < parameters.size(); i++) {
            builder.at(source.origin(trace.inputs.get(i).terms().get(0).site));
            placement.put(trace.inputs.get(i).terms(), parameters.get(i));
        }
        int[] levels = trace.levels();
        NavigableMap<Integer, Map<Kind, List<Term>>> groups = new TreeMap<>();
        for (Term term : trace.terms) {
            if (term.operation != Operation.PARAMETER) {
                groups.computeIfAbsent(levels[term.index], unused -> new LinkedHashMap<>())
                        .computeIfAbsent(kind(term), unused -> new ArrayList<>())
                        .add(term);
            }
        }
        groups.values()
                .forEach(level -> level.forEach((kind, group) -> {
                    builder.at(source.origin(kind.site));
                    Lists.partition(
                                    group,
                                    group.size() * copies >= LEAST_LANES || kind.arity > FAN_IN ? group.size() : 1)
                            .forEach(this::emit);
                }));
        return trace.outputs.stream()
                .map(port -> placement.gather(port.terms()).to(port.type()))
                .toList();
    }

    private static Kind kind(Term term) {
        List<Long> operands = new ArrayList<>();
        for (int i = 0; term.operands.length <= FAN_IN && i < term.operands.length; i++) {
            Term operand = term.operands[i];
            operands.add((long)
                    (operand.isConstant()
                            ? -operand.width
                            : operand == term.operands[0] ? operand.width + Long.SIZE : operand.width));
            if (term.specializesOn(operand)) {
                operands.add(operand.detail);
            }
        }
        return new Kind(
                term.site, term.operation, term.width, term.detail, term.routine, term.operands.length, operands);
    }

    private void emit(List<Term> group) {
        Term model = group.get(0);
        int arity = model.operands.length;
        if (model.operation == Operation.RESULT) {
            for (Term result : group) {
                Term call = result.operands[0];
                placement.put(
                        result, requireNonNull(returned.get(call)).get((int) result.detail), callLanes[call.index]);
            }
        } else if (model.operation == Operation.DOT) {
            dot(group, arity / 2);
        } else if (model.operation == Operation.ADD && arity > FAN_IN) {
            placement.put(group, sum(columns(group, 0, arity), arity));
        } else {
            List<SecretInt> x = new ArrayList<>();
            for (int i = 0; i < arity; i++) {
                x.add(
                        i > 0
                                        && arity <= FAN_IN
                                        && model.operands[i] == model.operands[0]
                                        && !model.operands[0].isConstant()
                                ? x.get(0)
                                : columns(group, i, 1));
            }
            if (model.routine != null) {
                List<SecretInt> results = function(new Routine(model.routine, copies * group.size()), source, routines)
                        .call(x.toArray(SecretInt[]::new));
                for (int i = 0; i < group.size(); i++) {
                    returned.put(group.get(i), results);
                    callLanes[group.get(i).index] = i;
                }
            } else {
                placement.put(group, apply(model, x));
            }
        }
    }

    private static SecretInt apply(Term model, List<SecretInt> x) {
        Type type = new Type(x.get(0).type().width(), model.operation.isSigned());
        SecretInt a = x.get(0).to(type);
        SecretInt b = x.size() > 1 && model.operation.isSigned() ? x.get(1).to(type) : x.get(x.size() - 1);
        return switch (model.operation) {
            case ADD -> SecretInt.sum(x);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE, SIGNED_DIVIDE -> a.divide(b);
            case REMAINDER, SIGNED_REMAINDER -> a.remainder(b);
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case LESS, SIGNED_LESS -> a.lessThan(b);
            case EQUAL -> a.equalTo(b);
            case MIN, SIGNED_MIN -> a.min(b);
            case MAX, SIGNED_MAX -> a.max(b);
            case SELECT -> a.select(x.get(1), b);
            case WINDOW, SIGNED_WINDOW ->
                (model.detail == 0 ? a : a.shiftRight((int) model.detail)).to(Type.uint(model.width));
            case CONCAT -> SecretInt.concat(x);
            case FLOAT -> FloatOperation.of(model).apply(model.width, a, b);
            case CONSTANT, PARAMETER, DOT, CALL, RESULT ->
                throw new IllegalStateException(model.operation + " is not lane-wise");
        };
    }

    /** Dot products of every one of some rows with every one of some columns are one product of matrices. */
    private void dot(List<Term> group, int length) {
        Map<List<Term>, Integer> rows = new LinkedHashMap<>();
        Map<List<Term>, Integer> columns = new LinkedHashMap<>();
        int[] row = new int[group.size()];
        int[] column = new int[group.size()];
        for (int i = 0; i < group.size(); i++) {
            List<Term> factors = Arrays.asList(group.get(i).operands);
            row[i] = rows.computeIfAbsent(factors.subList(0, length), unused -> rows.size());
            column[i] = columns.computeIfAbsent(factors.subList(length, 2 * length), unused -> columns.size());
        }
        if (copies > 1 || (long) rows.size() * columns.size() > group.size()) {
            placement.put(group, sum(columns(group, 0, length).multiply(columns(group, length, length)), length));
            return;
        }
        List<Term> right = new ArrayList<>();
        for (int k = 0; k < length; k++) {
            for (List<Term> factors : columns.keySet()) {
                right.add(factors.get(k));
            }
        }
        SecretInt product = placement
                .gather(rows.keySet().stream().flatMap(List::stream).toList())
                .matrixProduct(placement.gather(right), rows.size(), length, columns.size());
        for (int i = 0; i < group.size(); i++) {
            placement.put(group.get(i), product, row[i] * columns.size() + column[i]);
        }
    }

    /** Returns one operand of every term, then the next of every term, and so on. */
    private SecretInt columns(List<Term> group, int first, int count) {
        List<Term> operands = new ArrayList<>(group.size() * count);
        for (int i = first; i < first + count; i++) {
            for (Term term : group) {
                operands.add(term.operands[i]);
            }
        }
        return placement.gather(operands);
    }

    /** Adds so many equal runs of lanes. */
    private static SecretInt sum(SecretInt runs, int count) {
        int lanes = runs.lanes() / count;
        if (lanes == 1 || count <= FAN_IN) {
            return lanes == 1 ? runs.sumLanes() : SecretInt.sum(runs.split(count));
        }
        int whole = count / FAN_IN * FAN_IN;
        SecretInt sums = sum(SecretInt.sum(runs.lanes(0, whole * lanes).split(FAN_IN)), count / FAN_IN);
        return whole == count ? sums : sums.add(sum(runs.lanes(whole * lanes, (count - whole) * lanes), count - whole));
    }
}
