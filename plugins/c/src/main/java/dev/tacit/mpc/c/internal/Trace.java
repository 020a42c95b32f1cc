package dev.tacit.mpc.c.internal;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Straight-line code on scalars: the terms that its outputs depend on, operands first and without the constants. */
final class Trace {
    /** A parameter or a result, with a term for each lane. */
    record Port(Type type, List<Term> terms) {}

    final List<Port> inputs;
    final List<Port> outputs;
    final List<Term> terms = new ArrayList<>();

    /** Keeps the candidates that are needed, and numbers them. */
    Trace(List<Port> inputs, List<Port> outputs, List<Term> candidates) {
        this.inputs = inputs;
        this.outputs = outputs;
        candidates.forEach(term -> term.index = -1);
        Iterables.concat(inputs, outputs).forEach(port -> port.terms.forEach(term -> term.index = 0));
        for (Term term : Lists.reverse(candidates)) {
            for (int i = 0; term.index == 0 && i < term.operands.length; i++) {
                term.operands[i].index = 0;
            }
        }
        for (Term term : candidates) {
            if (term.index == 0) {
                term.index = terms.size();
                terms.add(term);
            }
        }
    }

    /** Visits every use of a term other than a constant, with the position of its user, or the size for an output. */
    void forEachUse(ObjIntConsumer<Term> visitor) {
        for (Term term : terms) {
            for (Term operand : term.operands) {
                if (!operand.isConstant()) {
                    visitor.accept(operand, term.index);
                }
            }
        }
        outputs.forEach(port -> port.terms.stream()
                .filter(term -> !term.isConstant())
                .forEach(term -> visitor.accept(term, terms.size())));
    }

    /** Returns the length of the longest chain before each term. Terms of one level do not depend on each other. */
    int[] levels() {
        int[] levels = new int[terms.size() + 1];
        forEachUse((operand, user) -> levels[user] = Math.max(levels[user], levels[operand.index] + 1));
        return levels;
    }
}
