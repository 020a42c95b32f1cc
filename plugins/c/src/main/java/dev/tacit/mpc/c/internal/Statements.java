package dev.tacit.mpc.c.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Executes statements. */
final class Statements {
    /** Where the jumps of a statement lead, and who watches its declarations. */
    record Context(
            Value result,
            Paths.Join returned,
            Paths.@Nullable Join broken,
            Paths.@Nullable Join continued,
            Declarations.@Nullable Watcher watcher) {
        Context inside(Paths.Join end, Paths.@Nullable Join next) {
            return new Context(result, returned, end, next, watcher);
        }
    }

    private final Execution run;

    Statements(Execution run) {
        this.run = run;
    }

    void execute(List<CParser.StatementContext> statements, Context context) {
        for (CParser.StatementContext statement : statements) {
            execute(statement, context);
        }
    }

    private void execute(CParser.@Nullable StatementContext statement, Context context) {
        if (statement == null || run.paths.isDead()) {
            return;
        }
        run.terms.at(statement);
        if (statement instanceof CParser.EvaluateContext plain) {
            evaluate(plain.value);
        } else if (statement instanceof CParser.NestedContext nested) {
            run.inBlock(() -> execute(nested.block().items, context));
        } else if (statement instanceof CParser.DeclareContext declare) {
            run.declarations.execute(declare.declaration(), context.watcher);
        } else if (statement instanceof CParser.IfContext branch) {
            run.paths.branch(
                    run.expressions.test(branch.test),
                    () -> execute(branch.then, context),
                    () -> execute(branch.otherwise, context));
        } else if (statement instanceof CParser.ForContext loop) {
            run.inBlock(() -> {
                if (loop.declaration() != null) {
                    run.declarations.execute(loop.declaration(), context.watcher);
                }
                evaluate(loop.first);
                loop(loop, loop.test, loop.body, loop.step, context);
            });
        } else if (statement instanceof CParser.WhileContext loop) {
            loop(loop, loop.test, loop.body, null, context);
        } else if (statement instanceof CParser.DoContext loop) {
            loop(loop, loop.test, loop.body, null, context);
        } else if (statement instanceof CParser.SwitchContext choice) {
            run.inBlock(() -> choose(choice, context));
        } else if (statement instanceof CParser.LabelContext label) {
            execute(label.body, context);
        } else {
            jump(statement, context);
        }
    }

    private void jump(CParser.StatementContext statement, Context context) {
        if (statement instanceof CParser.ReturnContext exit) {
            if (exit.value != null) {
                Value value = run.operators.convert(run.expressions.value(exit.value), context.result.type());
                if (!value.type().equals(Basic.VOID)) {
                    run.memory.store(context.result, value);
                }
            }
            context.returned.arrive();
            return;
        }
        Refusal.unless(
                !(statement instanceof CParser.GotoContext), "goto is not supported; use break, continue or return");
        Refusal.unless(
                !(statement instanceof CParser.CaseContext), "a case must stand directly in the block of its switch");
        Paths.Join target = statement instanceof CParser.BreakContext ? context.broken : context.continued;
        if (target == null) {
            throw new Refusal("there is no loop to jump in");
        }
        target.arrive();
    }

    private void evaluate(CParser.@Nullable SequenceContext expression) {
        if (expression != null) {
            run.expressions.value(expression);
        }
    }

    private void loop(
            CParser.StatementContext loop,
            CParser.@Nullable SequenceContext test,
            CParser.StatementContext body,
            CParser.@Nullable SequenceContext step,
            Context context) {
        Term before = run.paths.guard();
        int returnsBefore = context.returned.arrivals();
        Paths.Join end = run.paths.join();
        int openRounds = 0;
        try {
            for (int round = 0; !run.paths.isDead(); round++) {
                run.bounds.count(loop);
                run.terms.enter(loop);

                Term again = test != null && (round > 0 || !(loop instanceof CParser.DoContext))
                        ? run.expressions.test(test)
                        : run.terms.bit(true);
                run.terms.at(loop);
                end.leaveIf(run.terms.not(again));
                boolean secretExit = end.isReached() || context.returned.arrivals() > returnsBefore;
                if (secretExit && !run.paths.isDead() && !hasPublicBound(test, again)) {
                    openRounds = openRounds == 0 && run.bounds.isGiven() ? round : openRounds;
                    run.bounds.limit(loop, openRounds++, "loop");
                }
                Paths.Join next = run.paths.join();
                Term started = run.paths.guard();
                int exits = end.arrivals() + context.returned.arrivals();
                execute(body, context.inside(end, next));
                run.terms.at(loop);
                next.resume();
                if (exits == end.arrivals() + context.returned.arrivals()) {
                    run.paths.setGuard(started);
                }
                if (!run.paths.isDead()) {
                    evaluate(step);
                }
                run.terms.leave();
            }
        } catch (Refusal refusal) {
            if (openRounds == 0 || run.bounds.isGiven() || !refusal.reason().startsWith("unrolling ends")) {
                throw refusal;
            }
            run.bounds.limit(loop, Integer.MAX_VALUE, "loop");
        }
        run.terms.at(loop);
        end.resume();
        if (context.returned.arrivals() == returnsBefore) {
            run.paths.setGuard(before);
        }
    }

    /** Whether the test, or something that it joins with {@code &&}, is a public comparison. */
    private boolean hasPublicBound(CParser.@Nullable SequenceContext test, Term outcome) {
        return test != null && isBound(test.parts.get(test.parts.size() - 1), outcome.isConstant());
    }

    private boolean isBound(CParser.ExprContext test, boolean knownPublic) {
        if (test instanceof CParser.GroupContext group) {
            return isBound(group.inner.parts.get(group.inner.parts.size() - 1), knownPublic);
        }
        if (test instanceof CParser.LogicalContext both && both.op.getText().equals("&&")) {
            return isBound(both.left, false) || isBound(both.right, false);
        }
        return !(test instanceof CParser.LiteralContext) && (knownPublic || run.expressions.couldBound(test));
    }

    private void choose(CParser.SwitchContext choice, Context context) {
        Value tested = run.expressions.value(choice.test);
        Refusal.unless(tested.type() instanceof CType.Int, "an integer is needed here");
        Term before = run.paths.guard();
        int exits = context.returned.arrivals() + (context.continued == null ? 0 : context.continued.arrivals());
        Paths.Join end = run.paths.join();
        List<CParser.StatementContext> items = choice.block().items;

        Map<CParser.CaseContext, Paths.Join> labels = new HashMap<>();
        Paths.Join otherwise = end;
        for (CParser.StatementContext item : items) {
            for (CParser.StatementContext at = item; at instanceof CParser.CaseContext label; at = label.body) {
                Paths.Join entry = run.paths.joinInside();
                labels.put(label, entry);
                if (label.value == null) {
                    otherwise = entry;
                } else {
                    Value key = run.operators.convert(
                            run.expressions.value(label.value), Operators.promoted(tested.type()));
                    entry.leaveIf(run.operators.truth(run.operators.binary("==", tested, key)));
                }
            }
        }
        otherwise.arrive();
        Context inside = context.inside(end, context.continued);
        for (CParser.StatementContext item : items) {
            CParser.StatementContext at = item;
            for (; at instanceof CParser.CaseContext label; at = label.body) {
                run.terms.at(label);
                requireNonNull(labels.get(label)).resume();
            }
            if (at instanceof CParser.DeclareContext declare) {
                // A later label sees the variable even if no path runs its declaration.
                run.declarations.execute(declare.declaration(), context.watcher);
            } else {
                execute(at, inside);
            }
        }
        run.terms.at(choice);
        end.resume();
        if (exits == context.returned.arrivals() + (context.continued == null ? 0 : context.continued.arrivals())) {
            run.paths.setGuard(before);
        }
    }
}
