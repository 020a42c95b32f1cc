package dev.tacit.mpc.internal.graph;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Origin;
import dev.tacit.mpc.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A body under construction. One inside another takes the outer values that it uses as further parameters. */
public final class Scope {
    private final @Nullable Scope outer;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Integer> parameters = new ArrayList<>();
    private final Map<Integer, Integer> captures = new LinkedHashMap<>();

    public Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    public Node node(int id) {
        return nodes.get(id);
    }

    public int add(Node node) {
        // A repeated constant stays a constant, so that it can fold.
        if (node.op() == Op.MOVE && node.operands().length == 1) {
            Node source = node(node.operands()[0]);
            if (source.op() == Op.CONSTANT && source.constants().size() == 1) {
                return add(
                        new Node(Op.CONSTANT, node.type(), node.lanes(), new int[0], source.detail(), node.origin()));
            }
        }
        nodes.add(node);
        return nodes.size() - 1;
    }

    public int parameter(Type type, int lanes) {
        int id = add(new Node(Op.PARAMETER, type, lanes, new int[0], null, Origin.UNKNOWN));
        parameters.add(id);
        return id;
    }

    /** Returns the id here of a node of this or an enclosing scope. */
    public int resolve(Scope home, int id) {
        if (home == this) {
            return id;
        }
        if (outer == null) {
            throw new IllegalArgumentException("a value is used outside the program, function or loop that made it");
        }
        Node node = home.node(id);
        if (node.op() == Op.CONSTANT) {
            return add(node);
        }
        return captures.computeIfAbsent(outer.resolve(home, id), unused -> parameter(node.type(), node.lanes()));
    }

    /** Returns the outer ids of the parameters that {@link #resolve} added. */
    public List<Integer> captured() {
        return List.copyOf(captures.keySet());
    }

    public List<Integer> call(Call call, List<Integer> arguments) {
        int head = add(new Node(Op.CALL, Type.BIT, 1, Ints.toArray(arguments), call, Origin.UNKNOWN));
        List<Integer> results = new ArrayList<>();
        for (int id : call.body().results()) {
            Node result = call.body().node(id);
            results.add(add(new Node(
                    Op.RESULT,
                    result.type(),
                    result.lanes() * call.scale(),
                    new int[] {head},
                    results.size(),
                    result.origin())));
        }
        return results;
    }

    public List<Integer> inline(Body body, int scale, List<Integer> arguments) {
        int[] copies = new int[body.size()];
        Iterator<Integer> nextArgument = arguments.iterator();
        for (int id = 0; id < body.size(); id++) {
            Node node = body.node(id);
            int[] operands = IntStream.of(node.operands())
                    .map(operand -> copies[operand])
                    .toArray();
            Object detail = node.detail() instanceof Call call
                    ? new Call(call.body(), call.times(), call.carried(), call.scale() * scale)
                    : node.detail();
            copies[id] = node.op() == Op.PARAMETER
                    ? nextArgument.next()
                    : add(new Node(node.op(), node.type(), node.lanes() * scale, operands, detail, node.origin()));
        }
        return body.results().stream().map(id -> copies[id]).toList();
    }

    public Body finish(List<Integer> results) {
        return new Body(nodes, parameters, results);
    }
}
