package dev.tacit.mpc.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.tacit.mpc.internal.graph.Body;
import dev.tacit.mpc.internal.graph.Call;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A body as it is called with some pins and lanes. It is compiled once, with one choice of sharings for all such calls. */
final class Instance {
    private record Key(Body body, int carried, List<Integer> parameterPins, int scale) {}

    final Body body;
    final boolean isProgram;
    final int scale;
    /** How many results go back into the first parameters. */
    final int carried;

    final Pins pins;
    /** By the position of the CALL. */
    final Map<Integer, Instance> callees = new LinkedHashMap<>();
    /** The pins of the results, which are those of the parameters if they are carried. */
    final List<Integer> resultPins;
    /** How often it runs. */
    long executions;

    private Instance(Key key, boolean isProgram, Arenas arenas, Map<Key, Instance> known) {
        this.body = key.body;
        this.isProgram = isProgram;
        this.scale = key.scale;
        this.carried = key.carried;
        Map<Integer, Instance> called = callees;
        this.pins = new Pins(body, key.parameterPins, isProgram, arenas, (id, argumentPins) -> {
            Call call = key.body.node(id).detail(Call.class);
            Key inner = new Key(call.body(), call.carried(), argumentPins, key.scale * call.scale());
            Instance callee = known.get(inner);
            if (callee == null) {
                callee = new Instance(inner, false, arenas, known);
                known.put(inner, callee);
            }
            called.put(id, callee);
            return callee.resultPins;
        });
        this.resultPins = carried > 0
                ? key.parameterPins.subList(0, carried)
                : body.results().stream().map(pins::pin).toList();
    }

    /** Returns the instances of a program, callees first and so the program's own last. */
    static List<Instance> of(Body program, Arenas arenas) {
        Map<Key, Instance> known = new LinkedHashMap<>();
        Instance main = new Instance(
                new Key(program, 0, Collections.nCopies(program.parameters().size(), Pins.OPEN), 1),
                true,
                arenas,
                known);
        main.executions = 1;
        List<Instance> all = new ArrayList<>(known.values());
        all.add(main);
        for (Instance caller : Lists.reverse(all)) {
            caller.callees.forEach((id, callee) -> callee.executions = LongMath.saturatedAdd(
                    callee.executions, LongMath.saturatedMultiply(caller.executions, caller.times(id))));
        }
        return all;
    }

    Instance callee(int id) {
        return requireNonNull(callees.get(id));
    }

    long times(int call) {
        return body.node(call).detail(Call.class).times();
    }
}
