package dev.tacit.mpc.c.internal;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;

/** Ends loops and recursions that no public value ends. */
final class Bounds {
    static final String REMEDY = "give it a public bound, or pass --unroll N for at most N rounds";
    /** How long to wait for a public end that the form of a loop or a recursion does not promise. */
    private static final int PATIENCE = 4096;

    private static final int MAX_ROUNDS = 1 << 24;

    private final Terms terms;
    private final Paths paths;
    private final int unroll;
    private final Set<ParserRuleContext> cut = new LinkedHashSet<>();
    private Term exceeded;
    private int rounds;

    Bounds(Terms terms, Paths paths, int unroll) {
        this.terms = terms;
        this.paths = paths;
        this.unroll = unroll;
        this.exceeded = terms.bit(false);
    }

    boolean isGiven() {
        return unroll > 0;
    }

    /** Counts a round of any loop, or a call. */
    void count(ParserRuleContext site) {
        terms.at(site);
        Refusal.unless(
                ++rounds <= MAX_ROUNDS,
                "unrolling ends here, at the limit of 16,777,216 rounds and calls; does this end?");
    }

    /** Ends the current path if it would start one round too many, and records that it got here. */
    void limit(ParserRuleContext site, int roundsDone, String what) {
        terms.at(site);
        if (!isGiven() && roundsDone >= PATIENCE) {
            throw new Refusal("the end of this " + what + " depends on a secret; " + REMEDY);
        }
        if (isGiven() && roundsDone >= unroll) {
            exceeded = terms.binary(Operation.OR, exceeded, paths.guard());
            cut.add(site);
            paths.setGuard(terms.bit(false));
        }
    }

    /** Returns whether the real run needs more rounds than were compiled. */
    Term exceeded() {
        return exceeded;
    }

    /** Leaves the file's name out, since the parties compare this text. */
    String complaint(Source source) {
        return "--unroll " + unroll + " is too small for these inputs, at line "
                + cut.stream()
                        .map(site -> Integer.toString(source.origin(site).line()))
                        .distinct()
                        .collect(Collectors.joining(" or "));
    }
}
