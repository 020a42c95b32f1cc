package dev.tacit.mpc.c.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Executes calls, each afresh, so that public arguments stay public in the callee. */
final class Calls {
    private static final int MAX_DEPTH = 10_000;

    /** A call that has not returned, with how many of its function's before it lie behind a secret condition. */
    private record Active(Term guard, int secretDepth, List<Value> arguments) {}

    private final Execution run;
    private final Map<CParser.FunctionContext, Active> active = new HashMap<>();
    private int depth;

    Calls(Execution run) {
        this.run = run;
    }

    static List<CParser.ParameterContext> parameters(CParser.FunctionContext function) {
        CParser.SuffixContext list = Declarations.parameters(function);
        Refusal.unless(list.more == null, "functions with a variable number of arguments are not supported");
        return list.parameters.size() == 1 && list.parameters.get(0).getChildCount() == 1 ? List.of() : list.parameters;
    }

    Value call(CParser.CallContext call) {
        CParser.ExprContext callee = call.callee;
        while (callee instanceof CParser.GroupContext group) {
            callee = group.inner.parts.get(group.inner.parts.size() - 1);
        }
        Refusal.unless(callee instanceof CParser.IdentifierContext, "pointers to functions are not supported");
        String name = callee.getStart().getText();
        Names.Meaning meaning = run.names.find(name);
        if (meaning == null) {
            return new Library(run).call(name, () -> arguments(call));
        }
        if (!(meaning instanceof Names.Function function)) {
            throw new Refusal(name + " is no function here, and pointers to functions are not supported");
        }
        List<Value> arguments = arguments(call);
        List<CParser.ParameterContext> parameters = parameters(function.definition());
        if (arguments.size() != parameters.size()) {
            throw new Refusal(name + " takes " + parameters.size() + " arguments, not " + arguments.size());
        }
        return enter(function.definition(), call, arguments, () -> bind(parameters, arguments), null);
    }

    /** Runs a function whose parameters an action declares. */
    Value enter(
            CParser.FunctionContext function,
            ParserRuleContext site,
            List<Value> arguments,
            Runnable declare,
            Declarations.@Nullable Watcher watcher) {
        Names caller = run.names;
        Term before = run.paths.guard();
        run.bounds.count(site);
        Refusal.unless(
                ++depth <= MAX_DEPTH, "unrolling ends here, at the limit of 10,000 nested calls; does this end?");
        Active outer = active.get(function);
        int secretDepth = outer == null
                ? 0
                : outer.secretDepth + (Terms.same(outer.guard, before) || counts(outer.arguments, arguments) ? 0 : 1);
        if (outer != null && secretDepth > outer.secretDepth && !run.paths.isDead()) {
            run.bounds.limit(site, secretDepth - 1, "recursion");
        }
        active.put(function, new Active(before, secretDepth, arguments));
        run.names = run.globals;
        CType type = run.declarations.result(function);
        Value result = type.equals(Basic.VOID) ? run.operators.nothing() : run.memory.allocate(type, false);
        if (!run.paths.isDead()) {
            run.names = new Names(run.globals);
            run.terms.enter(function);
            Paths.Join returned = run.paths.join();
            declare.run();
            run.statements.execute(
                    function.block().items, new Statements.Context(result, returned, null, null, watcher));
            returned.resume();
            run.terms.leave();
        }
        active.compute(function, (unused, current) -> outer);
        depth--;
        run.names = caller;
        run.paths.setGuard(before);
        run.terms.at(site);
        return type.equals(Basic.VOID) ? result : run.memory.load(result);
    }

    /** Whether a public argument differs from the last call's, so that it may be what ends the recursion. */
    private boolean counts(List<Value> outer, List<Value> inner) {
        return !run.bounds.isGiven()
                && IntStream.range(0, Math.min(outer.size(), inner.size()))
                        .anyMatch(i -> outer.get(i).datum() instanceof Term a
                                && inner.get(i).datum() instanceof Term b
                                && a.isConstant()
                                && b.isConstant()
                                && a.detail != b.detail);
    }

    /** Evaluates from right to left, as gcc does. */
    private List<Value> arguments(CParser.CallContext call) {
        Value[] values = new Value[call.arguments.size()];
        for (int i = values.length - 1; i >= 0; i--) {
            values[i] = run.expressions.value(call.arguments.get(i));
        }
        return Arrays.asList(values);
    }

    private void bind(List<CParser.ParameterContext> parameters, List<Value> arguments) {
        for (int i = 0; i < parameters.size(); i++) {
            CParser.ParameterContext parameter = parameters.get(i);
            CType declared = run.declarations.type(parameter);
            CType type = declared instanceof CType.Array array ? new CType.Address(array.element()) : declared;
            Value place = run.memory.allocate(type, false);
            run.memory.store(place, run.operators.convert(arguments.get(i), type));
            if (parameter.declarator() != null) {
                run.names.put(Declarations.name(parameter.declarator()), new Names.Variable(place));
            }
        }
    }
}
