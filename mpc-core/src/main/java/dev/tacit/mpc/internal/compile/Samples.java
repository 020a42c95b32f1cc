package dev.tacit.mpc.internal.compile;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.internal.graph.Body;
import dev.tacit.mpc.internal.graph.Node;
import dev.tacit.mpc.internal.graph.Op;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.spi.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what an operation or a conversion takes in a sharing, by compiling it alone and asking the sharing. Each
 * kind is compiled once, in one lane where lanes only repeat it.
 */
final class Samples {
    /** Wider products and quotients are extrapolated, since their shallow circuits may be beyond any limit. */
    private static final int WIDEST_SQUARE = 128;
    /** From so many lanes on, a list of gates is worth scheduling. */
    private static final int MANY_LANES = 16;

    /** What something costs under the objective, apart from its rounds. */
    record Quote(double cost, int rounds, Shape shape) {}

    private record Sample(List<Sketch> steps, int rounds, Shape shape, double repeats) {}

    private record Operand(Type type, Shape shape, int lanes, boolean isFirst) {}

    private record Operation(
            Op op, Type type, @Nullable Object detail, List<Operand> operands, int lanes, boolean summary, int arena) {}

    private record Conversion(Shape shape, int from, int owner, Shares.Form form, int to) {}

    private record Scaled(Object kind, int lanes) {}

    private final Arenas arenas;
    private final Tariff tariff;
    private final Map<Object, Sample> samples = new HashMap<>();
    private final Map<Scaled, Quote> quotes = new HashMap<>();
    private final Map<List<Integer>, Shape> constants = new HashMap<>();

    Samples(Arenas arenas, Tariff tariff) {
        this.arenas = arenas;
        this.tariff = tariff;
    }

    /** One constant stands for all that are as long and have as many ones. */
    Shape constant(Node node) {
        int width = node.type().width();
        BigInteger ones = Type.uint(width)
                .wrap(node.constants().stream().reduce(BigInteger::or).orElseThrow());
        int zeros = Math.max(0, ones.getLowestSetBit());
        return node.constants().size() > 1
                ? new Shape(width, zeros, ones.bitLength(), false, null)
                : constants.computeIfAbsent(
                        List.of(width, ones.bitLength(), ones.bitCount()),
                        unused -> new Shape(width, zeros, ones.bitLength(), false, ones));
    }

    Quote operation(Body body, Node node, List<Shape> shapes, int lanes, int arena) {
        if (node.op() == Op.MOVE) {
            Shape shape = shapes.stream().reduce(shapes.get(0), Shape::or);
            int wires = arenas.isRing(arena) ? 1 : Math.max(0, shape.length() - shape.zeros());
            Gate move = Gate.of(Gate.Kind.MOVE, arena, 1);
            return quote(
                    List.of(move, shape),
                    lanes,
                    () -> new Sample(List.of(new Sketch(move, Step.Kind.MOVE, wires, 1, 0, 1)), 0, shape, 1));
        }
        boolean acrossLanes = switch (node.op()) {
            case MATRIX, SUM_LANES, LOOKUP, DECODE -> true;
            default -> false;
        };
        List<Operand> operands = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            Node operand = body.node(node.operands()[i]);
            operands.add(new Operand(
                    operand.type(),
                    shapes.get(i),
                    acrossLanes ? operand.lanes() : 1,
                    node.operands()[i] == node.operands()[0]));
        }
        Operation kind = new Operation(
                node.op(),
                node.type(),
                node.detail(),
                operands,
                acrossLanes ? lanes : 1,
                node.op() == Op.GATES && lanes < MANY_LANES,
                arena);
        return quote(
                kind, acrossLanes ? 1 : lanes, () -> kind.summary ? summary(node, arena) : lower(kind, body, node));
    }

    /** Quotes a conversion from a sharing, or from {@link Plan#SHARES} for an input of an owner and a form. */
    Quote conversion(Node node, Shape shape, int lanes, int from, int owner, Shares.Form form, int to) {
        return quote(new Conversion(shape, from, owner, form, to), lanes, () -> {
            Netlist netlist = new Netlist();
            Word word = new Word(node, 1);
            int[] wires = operand(netlist, shape, from, 1);
            if (from == Plan.SHARES) {
                word.plain = new Word.Plain(wires, owner, form);
            } else {
                word.forms.put(from, wires);
            }
            return schedule(netlist, new Conversions(netlist, arenas).form(word, to), to, shape.width(), 1);
        });
    }

    private Quote quote(Object kind, int lanes, Supplier<Sample> compile) {
        return quotes.computeIfAbsent(new Scaled(kind, lanes), unused -> {
            try {
                Sample sample = samples.computeIfAbsent(kind, again -> compile.get());
                Map<Integer, List<Sketch>> byArena = sample.steps.stream()
                        .collect(Collectors.groupingBy(step -> step.gate().arena(), TreeMap::new, Collectors.toList()));
                double cost = 0;
                for (Map.Entry<Integer, List<Sketch>> steps : byArena.entrySet()) {
                    cost += tariff.weigh(tariff.price(
                            arenas.sharings().get(steps.getKey()),
                            visitor -> steps.getValue().forEach(step -> {
                                checkArgument(step.kind() == Step.Kind.GATES
                                        || step.kind() == Step.Kind.MOVE
                                        || (long) step.count() * step.lanes() * lanes * step.width() <= 1L << 30);
                                visitor.accept(step.times(lanes), 1);
                            })));
                }
                return new Quote(cost * sample.repeats, sample.rounds, sample.shape);
            } catch (IllegalArgumentException | ArithmeticException beyondALimit) {
                return new Quote(Elimination.FORBIDDEN / 1e6, 0, Shape.secret(0));
            }
        });
    }

    private Sample lower(Operation kind, Body body, Node node) {
        Netlist netlist = new Netlist();
        int width = node.type().width();
        boolean quadratic = node.op() == Op.MULTIPLY || node.op() == Op.DIVIDE || node.op() == Op.REMAINDER;
        boolean cut = quadratic
                && width > WIDEST_SQUARE
                && kind.operands.stream().allMatch(operand -> operand.shape.constant() == null);
        List<int[]> operands = new ArrayList<>();
        for (Operand operand : kind.operands) {
            operands.add(
                    operand.isFirst && !operands.isEmpty()
                            ? operands.get(0)
                            : operand(
                                    netlist,
                                    cut ? Shape.secret(WIDEST_SQUARE) : operand.shape,
                                    kind.arena,
                                    operand.lanes));
        }
        int[] result = arenas.isRing(kind.arena)
                ? new int[] {new RingOps(netlist, kind.arena).lower(node, kind.lanes, operands)}
                : BooleanOps.lower(
                        new Conversions(netlist, arenas).logic(kind.arena, kind.lanes), body, node, operands);
        double ratio = cut ? (double) width / WIDEST_SQUARE : 1;
        Sample sample = schedule(netlist, result, kind.arena, width, ratio * ratio);
        return cut
                ? new Sample(
                        sample.steps,
                        (int) (sample.rounds * (node.op() == Op.MULTIPLY ? 1 : ratio)),
                        Shape.secret(width),
                        sample.repeats)
                : sample;
    }

    /** Counts a list of gates as it stands. */
    private Sample summary(Node node, int arena) {
        GateList gates = node.detail(GateList.class);
        int[] depth = new int[gates.wires()];
        int ands = 0;
        for (int wire = gates.firstGate(); wire < depth.length; wire++) {
            ands += gates.isAnd(wire) ? 1 : 0;
            depth[wire] = Math.max(depth[gates.left(wire)], depth[gates.right(wire)]) + (gates.isAnd(wire) ? 1 : 0);
        }
        Gate and = Gate.of(Gate.Kind.AND, arena, 1);
        int count = depth.length - gates.firstGate();
        List<Sketch> steps = arenas.rounds(and) == 0
                ? List.of(new Sketch(and, Step.Kind.GATES, count, 1, ands, 2))
                : List.of(
                        new Sketch(and, Step.Kind.GATES, count - ands, 1, 0, 2),
                        new Sketch(and, Step.Kind.AND, ands, 1, 0, 1));
        return new Sample(
                steps,
                arenas.rounds(and) * Ints.max(depth),
                Shape.secret(node.type().width()),
                1);
    }

    private int[] operand(Netlist netlist, Shape shape, int arena, int lanes) {
        IntSupplier fresh = () -> netlist.addFresh(Gate.of(Gate.Kind.PARAMETER, arena, lanes));
        if (arena == Plan.SHARES || !arenas.isRing(arena)) {
            return shape.literals(fresh);
        }
        BigInteger constant = shape.constant();
        return new int[] {
            constant == null
                    ? fresh.getAsInt()
                    : new Conversions(netlist, arenas).ringConstant(arena, lanes, constant.longValue())
        };
    }

    private Sample schedule(Netlist netlist, int[] result, int arena, int width, double repeats) {
        boolean ring = arenas.isRing(arena);
        List<Batch> batches = new Scheduler(netlist, arenas)
                .schedule(
                        ring ? result : IntStream.of(result).map(bit -> bit / 2).toArray());
        return new Sample(
                batches.stream()
                        .map(batch -> Sketch.of(batch, batch.gates(), netlist))
                        .toList(),
                batches.stream()
                        .mapToInt(batch -> batch.round() + batch.rounds())
                        .max()
                        .orElse(0),
                ring ? Shape.secret(width) : Shape.of(result),
                repeats);
    }
}
