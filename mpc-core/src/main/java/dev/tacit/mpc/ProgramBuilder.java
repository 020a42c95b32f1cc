package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.internal.graph.Body;
import dev.tacit.mpc.internal.graph.Call;
import dev.tacit.mpc.internal.graph.Node;
import dev.tacit.mpc.internal.graph.Op;
import dev.tacit.mpc.internal.graph.Scope;
import dev.tacit.mpc.internal.graph.Source;
import dev.tacit.mpc.internal.graph.Tuning;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Declares the inputs, constants, loops and outputs of a {@link Program}. It and its values are for one thread, and
 * only while the definition runs.
 */
public final class ProgramBuilder {
    private final boolean hasPorts;
    private final Map<String, Program.Input> inputs = new LinkedHashMap<>();
    private final Map<String, Program.Output> outputs = new LinkedHashMap<>();
    private final List<Integer> results = new ArrayList<>();
    private final Scope root = new Scope(null);
    private @Nullable Scope current = root;
    private Origin origin = Origin.UNKNOWN;

    ProgramBuilder(boolean hasPorts) {
        this.hasPorts = hasPorts;
    }

    /** Declares a value that one party supplies. */
    public SecretInt input(String name, Party owner, Type type) {
        return input(name, owner, type, 1);
    }

    /** Declares a value with SIMD lanes that one party supplies. */
    public SecretInt input(String name, Party owner, Type type, int lanes) {
        return declare(new Program.Input(name, type, lanes, Optional.of(owner), Shares.Form.XOR));
    }

    /** Declares a value of which every party supplies an XOR share, from a client or an earlier run. */
    public SecretInt inputShares(String name, Type type, int lanes) {
        return inputShares(name, type, lanes, Shares.Form.XOR);
    }

    /** Declares a value of which every party supplies a share. */
    public SecretInt inputShares(String name, Type type, int lanes, Shares.Form form) {
        return declare(new Program.Input(name, type, lanes, Optional.empty(), form));
    }

    /** Says which line of source code the operations from here on belong to. */
    public void at(Origin line) {
        origin = line;
    }

    /** Returns a public constant of one lane. */
    public SecretInt constant(Type type, long value) {
        return constant(type, BigInteger.valueOf(value));
    }

    /** Returns a public constant of one lane. */
    public SecretInt constant(Type type, BigInteger value) {
        checkArgument(type.holds(value), "the constant %s does not fit %s", value, type);
        return node(Op.CONSTANT, type, 1, List.of(value), List.of());
    }

    /** Returns a public constant that differs from lane to lane. */
    public SecretInt constant(Values values) {
        return node(Op.CONSTANT, values.type(), values.lanes(), values.toList(), List.of());
    }

    /** Opens a value to the given parties, or to everyone if none is given. */
    public void output(String name, SecretInt value, Party... recipients) {
        Set<Party> to = ImmutableSortedSet.copyOf(Comparator.comparingInt(Party::index), List.of(recipients));
        declare(new Program.Output(name, value.type(), value.lanes(), to, Optional.empty()), value);
    }

    /** Gives every party a fresh XOR share of a value, and opens it to nobody. */
    public void outputShares(String name, SecretInt value) {
        outputShares(name, value, Shares.Form.XOR);
    }

    /** Gives every party a fresh share of a value, and opens it to nobody. */
    public void outputShares(String name, SecretInt value, Shares.Form form) {
        declare(new Program.Output(name, value.type(), value.lanes(), Set.of(), Optional.of(form)), value);
    }

    /**
     * Applies a step to a state so many times, and returns the last state. The step is recorded and compiled once. It
     * must keep the types and lanes of the state, and may read values from outside the loop.
     */
    public List<SecretInt> repeat(long times, List<SecretInt> state, UnaryOperator<List<SecretInt>> step) {
        checkArgument(times >= 0, "a loop cannot run %s times", times);
        Scope outer = scope();
        Scope inner = new Scope(outer);
        List<Integer> next;
        current = inner;
        try {
            List<SecretInt> after = step.apply(state.stream()
                    .map(value -> parameter(value.type(), value.lanes()))
                    .toList());
            checkArgument(shapes(after).equals(shapes(state)), "the loop turns %s into %s", state, after);
            next = ids(after);
        } finally {
            current = outer;
        }
        List<Integer> arguments = new ArrayList<>(ids(state));
        arguments.addAll(inner.captured());
        return times == 0 ? List.copyOf(state) : call(new Call(inner.finish(next), times, state.size(), 1), arguments);
    }

    /** Applies a step to one value so many times, as {@link #repeat(long, List, UnaryOperator)} does. */
    public SecretInt repeat(long times, SecretInt state, UnaryOperator<SecretInt> step) {
        return repeat(times, List.of(state), values -> List.of(step.apply(values.get(0))))
                .get(0);
    }

    SecretInt node(Op op, Type type, int lanes, @Nullable Object detail, List<SecretInt> operands) {
        return wrap(scope().add(new Node(op, type, lanes, Ints.toArray(ids(operands)), detail, origin)));
    }

    SecretInt parameter(Type type, int lanes) {
        return wrap(scope().parameter(type, lanes));
    }

    List<SecretInt> call(Call call, List<Integer> arguments) {
        return scope().call(call, arguments).stream().map(this::wrap).toList();
    }

    List<SecretInt> inline(Body body, int scale, List<SecretInt> arguments) {
        return scope().inline(body, scale, ids(arguments)).stream()
                .map(this::wrap)
                .toList();
    }

    List<Integer> ids(List<SecretInt> values) {
        List<Integer> ids = new ArrayList<>(values.size());
        values.forEach(value -> ids.add(value.idIn(scope())));
        return ids;
    }

    Body finishFunction(List<SecretInt> values) {
        Body body = root.finish(ids(values));
        current = null;
        return body;
    }

    Program finishProgram() {
        current = null;
        return new Program(new Source(
                root.finish(results),
                List.copyOf(inputs.values()),
                List.copyOf(outputs.values()),
                null,
                null,
                Tuning.DEFAULT));
    }

    private SecretInt wrap(int id) {
        return new SecretInt(this, scope(), id);
    }

    private Scope scope() {
        if (current == null) {
            throw new IllegalStateException("this program is finished, so its values cannot be used any more");
        }
        return current;
    }

    private SecretInt declare(Program.Input input) {
        checkPort(input.name(), inputs.keySet());
        SecretInt value = parameter(input.type(), input.lanes());
        inputs.put(input.name(), input);
        return value;
    }

    private void declare(Program.Output output, SecretInt value) {
        checkPort(output.name(), outputs.keySet());
        results.add(value.idIn(root));
        outputs.put(output.name(), output);
    }

    private void checkPort(String name, Set<String> taken) {
        checkState(hasPorts && scope().equals(root), "%s: inputs and outputs belong outside loops and functions", name);
        checkArgument(!taken.contains(name), "%s is declared twice", name);
    }

    private static List<List<Object>> shapes(List<SecretInt> values) {
        return values.stream()
                .map(value -> List.<Object>of(value.type(), value.lanes()))
                .toList();
    }
}
