package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * Finds the calls of a function and the rounds of a loop that follow each other and do the same on other values, and
 * makes them calls of one routine, whose gates exist once. What can run side by side is left to the {@link Vectorizer}.
 */
final class Outlining {
    /** Calls are barriers to rounds and to folding bits, so they have to save this many operations. */
    private static final int LEAST_SAVING = 256;

    private static final int LEAST_SIZE = 3;
    private static final int MAX_ARGUMENTS = 512;

    /** A run of terms, with what it reads from before it and what is read after it. */
    private record Instance(int first, int end, List<Term> arguments, List<Term> results) {}

    private record Place(ParserRuleContext site, Operation operation, int level) {}

    private final Trace trace;
    private final int[] levels;
    private final int[] lastUses;
    private final BitSet outlined = new BitSet();
    private final Map<Integer, Term> calls = new HashMap<>();

    private Outlining(Trace trace) {
        this.trace = trace;
        this.levels = trace.levels();
        this.lastUses = new int[trace.terms.size()];
        trace.forEachUse((term, user) -> lastUses[term.index] = user);
    }

    static Trace of(Trace trace) {
        Outlining outlining = new Outlining(trace);
        return Ints.max(outlining.levels) < LEAST_SAVING / 4 ? trace : outlining.rewrite();
    }

    private Trace rewrite() {
        for (Collection<int[]> ranges : ranges()) {
            Map<List<Object>, List<Instance>> alike = new LinkedHashMap<>();
            int end = 0;
            for (int[] range : ranges) {
                int next = outlined.nextSetBit(range[0]);
                if (range[0] >= end && range[1] - range[0] >= LEAST_SIZE && (next < 0 || next >= range[1])) {
                    end = classify(range[0], range[1], alike) ? range[1] : end;
                }
            }
            alike.values().stream().filter(this::pays).forEachOrdered(this::outline);
        }
        List<Term> terms = new ArrayList<>();
        for (Term term : trace.terms) {
            Optional.ofNullable(calls.get(term.index)).ifPresent(terms::add);
            terms.add(term);
        }
        return new Trace(trace.inputs, trace.outputs, terms);
    }

    /** Returns where the spans of each function and loop start and end, outer ones first. */
    private List<Collection<int[]>> ranges() {
        Map<ParserRuleContext, Map<Span, int[]>> bySite = new LinkedHashMap<>();
        for (int first = 0, end = 0; first < trace.terms.size(); first = end) {
            Span innermost = trace.terms.get(first).span;
            while (end < trace.terms.size() && trace.terms.get(end).span == innermost) {
                end++;
            }
            Deque<Span> chain = new ArrayDeque<>();
            for (Span span = innermost; span != null; span = span.parent) {
                chain.push(span);
            }
            int[] range = {first, end};
            chain.forEach(span -> bySite.computeIfAbsent(span.site, unused -> new LinkedHashMap<>())
                            .computeIfAbsent(span, unused -> range.clone())[1] =
                    range[1]);
        }
        return bySite.values().stream()
                .filter(spans -> spans.size() > 1)
                .map(Map::values)
                .toList();
    }

    /** Files a run under all that it does, apart from the values that it does it to. */
    private boolean classify(int first, int end, Map<List<Object>, List<Instance>> alike) {
        Instance instance = new Instance(first, end, new ArrayList<>(), new ArrayList<>());
        Map<Term, Integer> positions = new HashMap<>();
        List<Object> form = new ArrayList<>();
        for (Term term : trace.terms.subList(first, end)) {
            if (term.operation == Operation.PARAMETER || instance.arguments.size() > MAX_ARGUMENTS) {
                return false;
            }
            boolean isResult = lastUses[term.index] >= end;
            Collections.addAll(form, term.operation, term.width, term.detail, term.operands.length, isResult);
            for (Term operand : term.operands) {
                if (term.specializesOn(operand)) {
                    Collections.addAll(form, "constant", operand.width, operand.detail);
                } else if (!operand.isConstant() && operand.index >= first) {
                    Collections.addAll(form, "term", operand.index - first);
                } else {
                    int position = positions.getOrDefault(operand, -1);
                    if (operand.isConstant() || position < 0) {
                        position = instance.arguments.size();
                        positions.put(operand, position);
                        instance.arguments.add(operand);
                    }
                    Collections.addAll(form, "argument", operand.width, position);
                }
            }
            if (isResult) {
                instance.results.add(term);
            }
        }
        alike.computeIfAbsent(form, unused -> new ArrayList<>()).add(instance);
        return true;
    }

    /** Whether copies would be many, and lanes would not merge most of them. */
    private boolean pays(List<Instance> instances) {
        long each = operations(instances.subList(0, 1));
        long copied = operations(instances);
        long inTurn = instances.stream()
                .mapToInt(instance -> levels[instance.end - 1])
                .distinct()
                .count();
        return copied - each >= LEAST_SAVING
                && inTurn > 1
                && 2 * copied >= inTurn * each
                && 4 * inTurn > instances.size();
    }

    private long operations(List<Instance> instances) {
        return instances.stream()
                .flatMap(instance -> trace.terms.subList(instance.first, instance.end).stream())
                .map(term -> new Place(term.site, term.operation, levels[term.index]))
                .distinct()
                .count();
    }

    private void outline(List<Instance> instances) {
        Instance model = instances.get(0);
        BitSet varying = new BitSet();
        for (int i = 0; i < model.arguments.size(); i++) {
            for (Instance instance : instances) {
                varying.set(
                        i,
                        varying.get(i)
                                || !model.arguments.get(i).isConstant()
                                || !Terms.same(model.arguments.get(i), instance.arguments.get(i)));
            }
        }
        Trace routine = of(copy(model, varying));
        for (Instance instance : instances) {
            Term call = trace.terms
                    .get(instance.first)
                    .sibling(
                            Operation.CALL,
                            varying.stream().mapToObj(instance.arguments::get).toArray(Term[]::new));
            call.routine = routine;
            calls.put(instance.first, call);
            outlined.set(instance.first, instance.end);
            for (int i = 0; i < instance.results.size(); i++) {
                Term result = instance.results.get(i);
                result.become(new Term(Operation.RESULT, result.width, i, new Term[] {call}, result.site, result.span));
            }
        }
    }

    private Trace copy(Instance model, BitSet varying) {
        List<Term> terms = new ArrayList<>();
        List<Term> arguments = new ArrayList<>(model.arguments);
        Term start = trace.terms.get(model.first);
        varying.stream().forEachOrdered(i -> {
            arguments.set(
                    i,
                    new Term(
                            Operation.PARAMETER,
                            arguments.get(i).width,
                            i,
                            Term.NONE,
                            start.site,
                            new Span(null, start.site)));
            terms.add(arguments.get(i));
        });
        List<Trace.Port> inputs = ports(terms);
        Map<Term, Term> copies = new HashMap<>();
        Iterator<Term> nextArgument = arguments.iterator();
        for (Term term : trace.terms.subList(model.first, model.end)) {
            Term[] operands = term.operands.clone();
            for (int i = 0; i < operands.length; i++) {
                if (!term.specializesOn(operands[i])) {
                    operands[i] = operands[i].isConstant()
                            ? nextArgument.next()
                            : copies.computeIfAbsent(operands[i], unused -> nextArgument.next());
                }
            }
            terms.add(new Term(term.operation, term.width, term.detail, operands, term.site, term.span));
            copies.put(term, terms.get(terms.size() - 1));
        }
        return new Trace(
                inputs,
                ports(model.results.stream()
                        .map(result -> requireNonNull(copies.get(result)))
                        .toList()),
                terms);
    }

    private static List<Trace.Port> ports(List<Term> terms) {
        return terms.stream()
                .map(term -> new Trace.Port(Type.uint(term.width), List.of(term)))
                .toList();
    }
}
