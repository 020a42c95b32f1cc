package dev.tacit.mpc.c.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Breaks the chains that loops leave behind, so that their rounds can run side by side: sums become one operation, sums
 * of products a dot product, and minima, maxima and bitwise chains balanced trees. Floats keep their order.
 */
final class Reassociation {
    private static final int LEAST_DOT = 4;

    private final Trace trace;
    private final int[] uses;
    private final BitSet absorbed = new BitSet();
    private final List<Term> rewritten = new ArrayList<>();

    private Reassociation(Trace trace) {
        this.trace = trace;
        this.uses = new int[trace.terms.size()];
    }

    static Trace of(Trace trace) {
        return new Reassociation(trace).rewrite();
    }

    private Trace rewrite() {
        trace.forEachUse((term, user) -> uses[term.index]++);
        trace.terms.forEach(this::findExtremum);
        for (Term term : trace.terms) {
            for (Term operand : term.operands) {
                if (family(term) != null && family(term) == family(operand) && isPrivate(operand)) {
                    absorbed.set(operand.index);
                }
            }
        }
        for (Term term : trace.terms) {
            if (family(term) != null
                    && !absorbed.get(term.index)
                    && (isAbsorbed(term.operands[0]) || isAbsorbed(term.operands[1]))) {
                flatten(term);
            }
            rewritten.add(term);
        }
        return new Trace(trace.inputs, trace.outputs, rewritten);
    }

    private void findExtremum(Term term) {
        Term test = term.operation == Operation.SELECT ? term.operands[0] : term;
        if (test == term
                || test.operation != Operation.LESS && test.operation != Operation.SIGNED_LESS
                || !isPrivate(test)) {
            return;
        }
        Term a = test.operands[0];
        Term b = test.operands[1];
        boolean min = Terms.same(a, term.operands[1]) && Terms.same(b, term.operands[2]);
        if (min || Terms.same(b, term.operands[1]) && Terms.same(a, term.operands[2])) {
            boolean signed = test.operation.isSigned();
            term.operation = min
                    ? (signed ? Operation.SIGNED_MIN : Operation.MIN)
                    : signed ? Operation.SIGNED_MAX : Operation.MAX;
            term.operands = a.isConstant() ? new Term[] {b, a} : new Term[] {a, b};
            Stream.of(a, b).filter(operand -> !operand.isConstant()).forEach(operand -> uses[operand.index]--);
        }
    }

    private static @Nullable Operation family(Term term) {
        return switch (term.operation) {
            case ADD, SUBTRACT -> Operation.ADD;
            case AND, OR, XOR, MIN, SIGNED_MIN, MAX, SIGNED_MAX -> term.operation;
            default -> null;
        };
    }

    private boolean isPrivate(Term term) {
        return !term.isConstant() && uses[term.index] == 1;
    }

    private boolean isAbsorbed(Term term) {
        return !term.isConstant() && absorbed.get(term.index);
    }

    private void flatten(Term root) {
        List<Term> added = new ArrayList<>();
        List<Term> subtracted = new ArrayList<>();
        Deque<Map.Entry<Term, Boolean>> open = new ArrayDeque<>(List.of(Map.entry(root, false)));
        while (!open.isEmpty()) {
            Term term = open.element().getKey();
            boolean negative = open.pop().getValue();
            if (term == root || isAbsorbed(term)) {
                open.push(Map.entry(term.operands[1], negative != (term.operation == Operation.SUBTRACT)));
                open.push(Map.entry(term.operands[0], negative));
            } else {
                (negative ? subtracted : added).add(term);
            }
        }
        if (family(root) != Operation.ADD) {
            root.become(tree(root, added));
        } else {
            root.become(
                    subtracted.isEmpty()
                            ? sum(root, added)
                            : root.sibling(Operation.SUBTRACT, sum(root, added), sum(root, subtracted)));
        }
    }

    private Term tree(Term root, List<Term> leaves) {
        int half = Integer.highestOneBit(leaves.size() - 1);
        return leaves.size() == 1
                ? leaves.get(0)
                : add(root.sibling(
                        root.operation,
                        tree(root, leaves.subList(0, half)),
                        tree(root, leaves.subList(half, leaves.size()))));
    }

    private Term sum(Term root, List<Term> parts) {
        List<Term> products = parts.stream().filter(this::isProduct).toList();
        List<Term> rest = parts;
        if (products.size() >= LEAST_DOT) {
            Term[] factors = new Term[2 * products.size()];
            Arrays.setAll(factors, i -> products.get(i % products.size()).operands[i / products.size()]);
            rest = new ArrayList<>(
                    parts.stream().filter(part -> !isProduct(part)).toList());
            rest.add(add(new Term(Operation.DOT, root.width, 0, factors, products.get(0).site, root.span)));
        }
        return rest.size() == 1 ? rest.get(0) : add(root.sibling(Operation.ADD, rest.toArray(Term.NONE)));
    }

    /** Squares and multiples are cheaper by themselves. */
    private boolean isProduct(Term term) {
        return term.operation == Operation.MULTIPLY
                && isPrivate(term)
                && term.operands[0] != term.operands[1]
                && !term.operands[1].isConstant();
    }

    private Term add(Term term) {
        rewritten.add(term);
        return term;
    }
}
