package dev.tacit.mpc.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tacit.mpc.internal.IntList;
import dev.tacit.mpc.internal.graph.LaneMap;
import dev.tacit.mpc.internal.plan.PlanStep;
import dev.tacit.mpc.internal.plan.Routine;
import dev.tacit.mpc.kernel.Offsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Turns scheduled batches into the actions of a routine, with memory in place of wire numbers. */
final class Assembler {
    private static final int STRETCHES_PER_TILE = 16;

    /** A step that waits for exchanges, and so still holds its operands. */
    private record InFlight(Batch batch, PlanStep step) {}

    private final Netlist netlist;
    private final Arenas arenas;
    private final Slots slots;
    private final List<Routine.Action> actions = new ArrayList<>();
    private final List<InFlight> inFlight = new ArrayList<>();
    private final List<PlanStep> stretches = new ArrayList<>();
    private int round;

    Assembler(Netlist netlist, Arenas arenas) {
        this.netlist = netlist;
        this.arenas = arenas;
        this.slots = new Slots(netlist, arenas);
    }

    Routine assemble(List<Batch> batches, int[] parameters, boolean keepParameters, int[] results) {
        batches.forEach(batch -> forEachOperand(batch, slots::expectRead));
        IntStream.of(results).forEach(slots::expectRead);
        for (int parameter : parameters) {
            slots.allocate(parameter);
            if (keepParameters) {
                slots.expectRead(parameter);
            }
        }
        reserveZeros(parameters);
        for (Batch batch : batches) {
            while (round < batch.round()) {
                exchange();
            }
            start(batch);
        }
        while (!inFlight.isEmpty()) {
            exchange();
        }
        tileStretches();
        return new Routine(actions, wires(parameters), wires(results));
    }

    /** A PARAMETER that no caller fills stands for shares of zero: it gets memory that nothing ever writes. */
    private void reserveZeros(int[] parameters) {
        BitSet filled = new BitSet();
        IntStream.of(parameters).forEach(filled::set);
        for (int id = 1; id < netlist.size(); id++) {
            if (netlist.gate(id).kind() == Gate.Kind.PARAMETER && !filled.get(id)) {
                slots.allocate(id);
                slots.expectRead(id);
            }
        }
    }

    private void start(Batch batch) {
        if (batch.isStretch()) {
            PlanStep step = stretch(batch);
            if (!stretches.isEmpty()
                    && (stretches.get(0).arena() != step.arena()
                            || stretches.get(0).lanes() != step.lanes())) {
                tileStretches();
            }
            stretches.add(step);
            return;
        }
        tileStretches();
        int[] results = results(batch);
        IntStream.of(results).forEach(slots::allocate);
        if (batch.description().kind() == Gate.Kind.CALL) {
            actions.add(call(batch, results));
        } else if (batch.rounds() == 0) {
            actions.add(new Routine.Local(step(batch, results)));
        } else {
            inFlight.add(new InFlight(batch, step(batch, results)));
            return;
        }
        finish(batch);
    }

    /**
     * Takes one tile of lanes through several stretches, so that its wires stay in the cache, and then the next tile. Were they
     * many more, the next tile would come too late to keep another core busy.
     */
    private void tileStretches() {
        for (List<PlanStep> series : Lists.partition(stretches, STRETCHES_PER_TILE)) {
            int lanes = series.get(0).lanes();
            int ands = series.stream().mapToInt(PlanStep::ands).max().orElseThrow();
            int size = ands == 0 ? lanes : Scheduler.ANDS_PER_STRETCH / ands;
            for (int first = 0; first < lanes; first += size) {
                for (int i = 0; i < series.size(); i++) {
                    boolean followed = size < lanes && (first + size < lanes || i + 1 < series.size());
                    actions.add(new Routine.Local(series.get(i).tile(first, Math.min(size, lanes - first), followed)));
                }
            }
        }
        stretches.clear();
    }

    private void exchange() {
        tileStretches();
        actions.add(new Routine.Exchange(inFlight.stream()
                .map(waiting -> new Routine.Leg(
                        waiting.step(),
                        round - waiting.batch().round(),
                        waiting.batch().rounds()))
                .toList()));
        round++;
        Predicate<InFlight> done =
                waiting -> waiting.batch().round() + waiting.batch().rounds() == round;
        inFlight.stream().filter(done).forEachOrdered(waiting -> finish(waiting.batch()));
        inFlight.removeIf(done);
    }

    private void finish(Batch batch) {
        IntStream.of(results(batch)).forEach(slots::releaseIfUnread);
        forEachOperand(batch, slots::read);
    }

    /** Gates of a stretch run one after the other, so a result may take the memory of its own operand. */
    private PlanStep stretch(Batch batch) {
        int[] gates = new int[3 * batch.gates().length];
        for (int i = 0; i < batch.gates().length; i++) {
            int id = batch.gates()[i];
            for (int j = 0; j < 2; j++) {
                gates[3 * i + j] = slots.offset(netlist.operand(id, j));
                slots.read(netlist.operand(id, j));
            }
            gates[3 * i + 2] = slots.allocate(id);
        }
        return step(
                batch.description(), batch.gates().length, Offsets.of(gates), Offsets.EMPTY, Offsets.of(batch.runs()));
    }

    private PlanStep step(Batch batch, int[] results) {
        int[] gates = batch.gates();
        int[] selectors = batch.selectors();
        if (selectors.length > 0) {
            int[] others = new int[gates.length];
            Arrays.setAll(
                    others,
                    i -> netlist.operand(
                            gates[i], netlist.operand(gates[i], 0) == selectors[i % selectors.length] ? 1 : 0));
            return step(batch.description(), selectors.length, offsets(others), offsets(results), offsets(selectors));
        }
        int[] operands = new int[Math.multiplyExact(gates.length, netlist.arity(gates[0]))];
        Arrays.setAll(operands, i -> netlist.operand(gates[i % gates.length], i / gates.length));
        return step(batch.description(), gates.length, offsets(operands), offsets(results), Offsets.EMPTY);
    }

    private PlanStep step(Gate gate, int count, Offsets operands, Offsets results, Offsets extra) {
        return new PlanStep(
                gate.arena(),
                gate.stepKind(),
                count,
                gate.lanes(),
                gate.width(),
                gate.number(),
                gate.detail(),
                arenas.laneBits(gate.arena()),
                operands,
                results,
                extra);
    }

    private Routine.Invoke call(Batch batch, int[] results) {
        int id = batch.gates()[0];
        Gate.Invocation invocation =
                (Gate.Invocation) requireNonNull(batch.description().detail());
        Routine callee = invocation.routine();
        int[] arguments = IntStream.range(0, netlist.arity(id))
                .map(i -> netlist.operand(id, i))
                .toArray();
        return new Routine.Invoke(
                callee,
                invocation.times(),
                copies(wires(arguments), callee.parameters()),
                copies(callee.results().subList(0, invocation.carried()), callee.parameters()),
                copies(callee.results(), wires(results)));
    }

    private List<PlanStep> copies(List<Routine.Wire> from, List<Routine.Wire> to) {
        Map<Gate, IntList> groups = new LinkedHashMap<>();
        for (int i = 0; i < from.size(); i++) {
            Routine.Wire wire = from.get(i);
            Gate move = new Gate(Gate.Kind.MOVE, wire.arena(), wire.lanes(), 1, 0, LaneMap.joining(wire.lanes()));
            groups.computeIfAbsent(move, unused -> new IntList()).add(i);
        }
        List<PlanStep> steps = new ArrayList<>();
        groups.forEach((move, group) -> steps.add(step(
                move,
                group.size(),
                Offsets.of(IntStream.of(group.toArray())
                        .map(i -> from.get(i).offset())
                        .toArray()),
                Offsets.of(IntStream.of(group.toArray())
                        .map(i -> to.get(i).offset())
                        .toArray()),
                Offsets.EMPTY)));
        return steps;
    }

    /** The wires that a batch writes, in rows. */
    private int[] results(Batch batch) {
        int[] gates = batch.gates();
        if (!batch.description().hasParts()) {
            return gates;
        }
        int[] results = new int[gates.length * netlist.results(gates[0]).length];
        Arrays.setAll(results, i -> gates[i % gates.length] + 1 + i / gates.length);
        return results;
    }

    private void forEachOperand(Batch batch, IntConsumer action) {
        for (int id : batch.gates()) {
            for (int i = 0; i < netlist.arity(id); i++) {
                action.accept(netlist.operand(id, i));
            }
        }
    }

    private Offsets offsets(int[] wires) {
        return Offsets.of(IntStream.of(wires).map(slots::offset).toArray());
    }

    private List<Routine.Wire> wires(int[] ids) {
        return IntStream.of(ids)
                .mapToObj(id -> new Routine.Wire(
                        netlist.gate(id).arena(), netlist.gate(id).lanes(), slots.offset(id)))
                .toList();
    }
}
