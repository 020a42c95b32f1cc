package dev.tacit.mpc.internal.compile;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.internal.IntList;
import dev.tacit.mpc.internal.graph.Body;
import dev.tacit.mpc.internal.graph.Node;
import dev.tacit.mpc.internal.graph.Op;
import dev.tacit.mpc.internal.graph.Source;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.spi.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A program as a problem of choice. Its nodes lie in <em>regions</em>, each of which takes one sharing, and every node
 * has a quote for each sharing that can compute it. Connected operations of equal lanes that no ring can do are one region.
 */
final class PricedGraph {
    /** The home of a value that is in no sharing yet: an input, or a cast of one. */
    static final int INPUT = -1;
    /** The home of a value that every sharing has for free. */
    static final int PUBLIC = -2;

    /** Takes one use of a value by a region. */
    interface Uses {
        void accept(int value, int region, int user);
    }

    /** The nodes of one instance. */
    final class Part {
        final Instance instance;
        final int[] regions;
        /** The region that holds each value, {@link #INPUT} or {@link #PUBLIC}. */
        final int[] homes;

        final int[] resultRegions;
        /** By node and arena; null where there is nothing to compute, or the arena is not allowed. */
        final Samples.@Nullable Quote[][] quotes;
        /** The part of its rounds that a node pays for, since the nodes of one level share them. */
        final float[] roundShares;

        private final Shape[] shapes;
        private final Program.@Nullable Input[] ports;

        Part(Instance instance) {
            int size = instance.body.size();
            this.instance = instance;
            this.regions = new int[size];
            this.homes = new int[size];
            this.resultRegions = new int[instance.body.results().size()];
            this.quotes = new Samples.Quote[size][];
            this.roundShares = new float[size];
            this.shapes = new Shape[size];
            this.ports = new Program.Input[size];
        }

        /** Visits uses in the order of their users. That of a result is the size of the body. */
        void forEachUse(Uses visitor) {
            for (int id = 0; id <= regions.length; id++) {
                forEachUse(id, visitor);
            }
        }

        void forEachUse(int user, Uses visitor) {
            Body body = instance.body;
            if (user == regions.length) {
                for (int i = 0; i < resultRegions.length; i++) {
                    visitor.accept(body.results().get(i), resultRegions[i], user);
                }
                return;
            }
            Node node = body.node(user);
            Part callee = node.op() == Op.CALL ? part(instance.callee(user)) : null;
            for (int i = 0; homes[user] != INPUT && node.op() != Op.RESULT && i < node.operands().length; i++) {
                visitor.accept(
                        node.operands()[i],
                        callee == null
                                ? regions[user]
                                : callee.regions[
                                        callee.instance.body.parameters().get(i)],
                        user);
            }
        }

        /** Quotes bringing a value from an arena, which is ignored for an input, into another. */
        Samples.Quote conversion(int value, int from, int to) {
            Node node = instance.body.node(value);
            Program.Input port = ports[value];
            int lanes = node.lanes() * instance.scale;
            return port == null
                    ? samples.conversion(node, shapes[value], lanes, from, Step.EVERYONE, Shares.Form.XOR, to)
                    : samples.conversion(
                            node,
                            shapes[value],
                            lanes,
                            Plan.SHARES,
                            port.owner().map(Party::index).orElse(Step.EVERYONE),
                            port.form(),
                            to);
        }
    }

    final Arenas arenas;
    final int arenaCount;
    final Map<Instance, Part> parts = new LinkedHashMap<>();
    private final Samples samples;
    private final int booleans;
    private final int candidates;
    /** The arenas that each region may take, as a bit mask. */
    private final IntList allowed = new IntList();

    private int[] parents = new int[16];

    /** Takes the arenas to choose from as a bit mask. */
    PricedGraph(Source source, List<Instance> instances, Arenas arenas, int candidates, Tariff tariff) {
        this.arenas = arenas;
        this.arenaCount = arenas.sharings().size();
        this.samples = new Samples(arenas, tariff);
        this.candidates = candidates;
        this.booleans = candidates
                & IntStream.range(0, arenaCount)
                        .filter(arena -> !arenas.isRing(arena))
                        .map(arena -> 1 << arena)
                        .sum();
        for (Instance instance : instances) {
            Part part = new Part(instance);
            boolean isProgram = instance.isProgram;
            for (int i = 0; isProgram && i < source.inputs().size(); i++) {
                part.ports[instance.body.parameters().get(i)] = source.inputs().get(i);
            }
            IntStream.range(0, instance.body.size()).forEachOrdered(id -> add(part, id));
            Arrays.setAll(
                    part.resultRegions,
                    i -> isProgram ? outputRegion(part, i, source.outputs().get(i)) : resultRegion(part, i));
            shareRounds(part);
            parts.put(instance, part);
        }
        for (Part part : parts.values()) {
            for (int[] regions : List.of(part.regions, part.homes, part.resultRegions)) {
                Arrays.setAll(regions, i -> regions[i] < 0 ? regions[i] : find(regions[i]));
            }
        }
    }

    Part part(Instance instance) {
        return requireNonNull(parts.get(instance));
    }

    int regions() {
        return allowed.size();
    }

    int allowed(int region) {
        return allowed.get(region);
    }

    private void add(Part part, int id) {
        Body body = part.instance.body;
        Node node = body.node(id);
        int[] operands = node.operands();
        int mask = options(part.instance.pins.fixed(id), node.type(), Pins.ringComputes(body, node));
        part.regions[id] = node.op() == Op.RESULT
                ? part(part.instance.callee(operands[0])).resultRegions[node.detail(Integer.class)]
                : newRegion(mask);
        part.shapes[id] = node.op() == Op.CONSTANT
                ? samples.constant(node)
                : Shape.secret(node.type().width());
        Program.Input port = operands.length == 1 ? part.ports[operands[0]] : null;
        if (port != null && (node.op() == Op.PIN || node.op() == Op.WINDOW && port.form() == Shares.Form.XOR)) {
            part.ports[id] = port;
        }
        part.homes[id] = part.ports[id] != null
                ? INPUT
                : node.op() == Op.CONSTANT || node.op() == Op.CALL ? PUBLIC : part.regions[id];
        if (operands.length == 0 || node.op() == Op.CALL || node.op() == Op.RESULT) {
            return;
        }
        List<Shape> shapes = new ArrayList<>(operands.length);
        for (int operand : operands) {
            shapes.add(part.shapes[operand]);
            boolean alike = mask == booleans
                    && part.homes[id] >= 0
                    && part.homes[operand] >= 0
                    && allowed.get(part.homes[operand]) == booleans;
            if (alike && body.node(operand).lanes() == node.lanes()) {
                parents[find(part.regions[id])] = find(part.homes[operand]);
            }
        }
        Samples.Quote[] quotes = new Samples.Quote[arenaCount];
        for (int arena = 0; arena < arenaCount; arena++) {
            if ((mask >> arena & 1) != 0) {
                quotes[arena] = samples.operation(body, node, shapes, node.lanes() * part.instance.scale, arena);
                boolean tells = !arenas.isRing(arena) && quotes[arena].shape().width() > 0;
                part.shapes[id] = tells ? quotes[arena].shape() : part.shapes[id];
            }
        }
        if (part.homes[id] != INPUT) {
            part.quotes[id] = quotes;
        }
    }

    private int options(int pin, Type type, boolean ringComputes) {
        return pin != Pins.OPEN ? 1 << pin : ringComputes && type.width() <= Long.SIZE ? candidates : booleans;
    }

    private int resultRegion(Part part, int index) {
        Body body = part.instance.body;
        return index < part.instance.carried
                ? part.regions[body.parameters().get(index)]
                : newRegion(options(
                        part.instance.resultPins.get(index),
                        body.node(body.results().get(index)).type(),
                        true));
    }

    /** An output leaves from where it was computed, unless it is to stay shared in another form. */
    private int outputRegion(Part part, int index, Program.Output output) {
        int id = part.instance.body.results().get(index);
        if (output.shared().isEmpty()) {
            return part.regions[id];
        }
        int fitting = output.shared().get() == Shares.Form.XOR || output.type().width() > Long.SIZE
                ? booleans
                : candidates & ~booleans;
        return fitting == 0 ? part.regions[id] : newRegion(fitting);
    }

    private static void shareRounds(Part part) {
        int[] levels = new int[part.regions.length];
        int[] crowds = new int[levels.length + 1];
        for (int id = 0; id < levels.length; id++) {
            Node node = part.instance.body.node(id);
            for (int operand : node.operands()) {
                levels[id] = Math.max(levels[id], levels[operand]);
            }
            if (node.operands().length > 0 && node.op() != Op.WINDOW && node.op() != Op.MOVE && node.op() != Op.PIN) {
                crowds[++levels[id]]++;
            } else if (node.op() == Op.PARAMETER) {
                crowds[0]++;
            }
        }
        for (int id = 0; id < levels.length; id++) {
            part.roundShares[id] = 1f / Math.max(1, crowds[levels[id]]);
        }
    }

    private int newRegion(int mask) {
        int region = allowed.size();
        allowed.add(mask);
        parents = Ints.ensureCapacity(parents, region + 1, region);
        parents[region] = region;
        return region;
    }

    private int find(int region) {
        int at = region;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }
}
