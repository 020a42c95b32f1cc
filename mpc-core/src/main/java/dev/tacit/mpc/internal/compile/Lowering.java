package dev.tacit.mpc.internal.compile;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Origin;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.internal.IntList;
import dev.tacit.mpc.internal.graph.Body;
import dev.tacit.mpc.internal.graph.Call;
import dev.tacit.mpc.internal.graph.LaneMap;
import dev.tacit.mpc.internal.graph.Node;
import dev.tacit.mpc.internal.graph.Op;
import dev.tacit.mpc.internal.graph.Source;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.plan.Routine;
import dev.tacit.mpc.spi.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Turns the nodes of one body into the gates of one netlist. */
final class Lowering {
    private final Compiler compiler;
    private final Arenas arenas;
    private final Body body;

    private final Instance instance;
    private final Choice choice;
    /** The first gate of each run that one line of source code made. */
    private final NavigableMap<Integer, Origin> origins = new TreeMap<>(Map.of(0, Origin.UNKNOWN));

    private final Netlist netlist = new Netlist();
    private final Conversions conversions;
    private final Word[] words;
    private final IntList parameters = new IntList();
    private final IntList results = new IntList();

    Lowering(Compiler compiler, Arenas arenas, Instance instance, Choice choice) {
        this.compiler = compiler;
        this.arenas = arenas;
        this.instance = instance;
        this.body = instance.body;
        this.choice = choice;
        this.conversions = new Conversions(netlist, arenas);
        this.words = new Word[body.size()];
        Arrays.setAll(words, id -> new Word(body.node(id), body.node(id).lanes() * instance.scale));
    }

    /** Lowers a program, whose parameters and results are plain shares. Adds the form of each output to the list. */
    Routine program(Source source, List<Shares.Form> outputForms) {
        for (int i = 0; i < source.inputs().size(); i++) {
            Program.Input input = source.inputs().get(i);
            Word word = words[body.parameters().get(i)];
            int[] bits = IntStream.of(declare(word, Plan.SHARES, word.width()))
                    .map(Logic::literal)
                    .toArray();
            word.plain = new Word.Plain(bits, input.owner().map(Party::index).orElse(Step.EVERYONE), input.form());
        }
        lowerNodes();
        for (int i = 0; i < source.outputs().size(); i++) {
            Program.Output output = source.outputs().get(i);
            int id = body.results().get(i);
            attribute(id);
            int arena = choice.resultArena(instance, i);
            if (output.shared().isPresent()
                    && arenas.isRing(arena) != (output.shared().get() == Shares.Form.ADDITIVE)) {
                arena = arenas.isRing(arena) ? arenas.byDefault() : arenas.anyRing();
            }
            checkArgument(
                    !arenas.isRing(arena) || output.type().width() <= Long.SIZE,
                    "output %s: additive shares have at most 64 bits",
                    output.name());
            outputForms.add(arenas.isRing(arena) ? Shares.Form.ADDITIVE : Shares.Form.XOR);
            IntStream.of(conversions.export(words[id], arena)).forEach(results::add);
        }
        return finish(false);
    }

    /** Lowers a function, whose parameters and results are in their chosen sharings. */
    Routine function() {
        body.parameters()
                .forEach(id -> assign(
                        words[id],
                        choice.arena(instance, id),
                        declare(
                                words[id],
                                choice.arena(instance, id),
                                wireCount(words[id], choice.arena(instance, id)))));
        lowerNodes();
        for (int i = 0; i < body.results().size(); i++) {
            attribute(body.results().get(i));
            for (int wire : conversions.wires(words[body.results().get(i)], choice.resultArena(instance, i))) {
                // A result needs a wire that is no parameter, or a loop that swaps two would overwrite one too early.
                Gate gate = netlist.gate(wire);
                results.add(
                        gate.kind() != Gate.Kind.PARAMETER
                                ? wire
                                : netlist.add(
                                        new Gate(
                                                Gate.Kind.MOVE,
                                                gate.arena(),
                                                gate.lanes(),
                                                1,
                                                0,
                                                LaneMap.joining(gate.lanes())),
                                        wire));
            }
        }
        return finish(true);
    }

    private Routine finish(boolean keepParameters) {
        int[] resultWires = results.toArray();
        List<Batch> batches = new Scheduler(netlist, arenas).schedule(resultWires);
        compiler.scheduled(
                instance,
                netlist,
                batches,
                gate -> requireNonNull(origins.floorEntry(gate)).getValue());
        return new Assembler(netlist, arenas).assemble(batches, parameters.toArray(), keepParameters, resultWires);
    }

    private int[] declare(Word word, int arena, int count) {
        int[] wires = new int[count];
        Arrays.setAll(wires, i -> netlist.addFresh(Gate.of(Gate.Kind.PARAMETER, arena, word.lanes)));
        IntStream.of(wires).forEach(parameters::add);
        return wires;
    }

    private void assign(Word word, int arena, int[] wires) {
        word.forms.put(
                arena,
                arenas.isRing(arena)
                        ? wires
                        : IntStream.of(wires).map(Logic::literal).toArray());
    }

    private int wireCount(Word word, int arena) {
        return arenas.isRing(arena) ? 1 : word.width();
    }

    private void attribute(int id) {
        Origin origin = body.node(id).origin();
        if (!origin.equals(Origin.UNKNOWN)) {
            origins.put(netlist.size(), origin);
        }
    }

    private void lowerNodes() {
        for (int id = 0; id < body.size(); id++) {
            attribute(id);
            switch (body.node(id).op()) {
                case PARAMETER, CONSTANT, RESULT -> {}
                case CALL -> call(id);
                default -> compute(id);
            }
        }
    }

    private void compute(int id) {
        Node node = body.node(id);
        Word word = words[id];
        Word first = words[node.operands()[0]];
        Word.Plain plain = first.plain;
        // An input keeps its plain form through a pin or a cast, so that widening it costs nothing in any sharing.
        if (plain != null && (node.op() == Op.PIN || node.op() == Op.WINDOW && plain.form() == Shares.Form.XOR)) {
            word.plain = node.op() == Op.PIN
                    ? plain
                    : new Word.Plain(
                            BooleanOps.window(plain.bits(), first.node.type(), node), plain.owner(), plain.form());
            return;
        }
        int arena = choice.arena(instance, id);
        List<int[]> operands = IntStream.of(node.operands())
                .mapToObj(operand -> conversions.form(words[operand], arena))
                .toList();
        word.forms.put(
                arena,
                arenas.isRing(arena)
                        ? new int[] {new RingOps(netlist, arena).lower(node, word.lanes, operands)}
                        : BooleanOps.lower(conversions.logic(arena, word.lanes), body, node, operands));
    }

    private void call(int id) {
        Node node = body.node(id);
        Call call = node.detail(Call.class);
        Instance callee = instance.callee(id);
        List<int[]> arguments = IntStream.range(0, node.operands().length)
                .mapToObj(i -> conversions.wires(
                        words[node.operands()[i]],
                        choice.arena(callee, callee.body.parameters().get(i))))
                .toList();
        int carried = arguments.stream()
                .limit(call.carried())
                .mapToInt(wires -> wires.length)
                .sum();
        Gate.Invocation invocation = new Gate.Invocation(compiler.routine(callee), call.times(), carried);
        List<Gate> parts = new ArrayList<>();
        for (int i = 0; i < callee.body.results().size(); i++) {
            int arena = choice.resultArena(callee, i);
            parts.addAll(Collections.nCopies(
                    wireCount(words[id + 1 + i], arena), Gate.of(Gate.Kind.PART, arena, words[id + 1 + i].lanes)));
        }
        int[] wires = netlist.addWithParts(
                new Gate(Gate.Kind.CALL, Plan.SHARES, 1, 1, 0, invocation),
                Ints.concat(arguments.toArray(int[][]::new)),
                parts);
        for (int i = 0, at = 0; i < callee.body.results().size(); i++) {
            int arena = choice.resultArena(callee, i);
            int end = at + wireCount(words[id + 1 + i], arena);
            assign(words[id + 1 + i], arena, Arrays.copyOfRange(wires, at, end));
            at = end;
        }
    }
}
