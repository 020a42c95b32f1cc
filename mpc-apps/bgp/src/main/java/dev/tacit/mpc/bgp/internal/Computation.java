package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.gmw.Gmw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * What one of the two servers does for a question. It sees the topology, which ASes are stubs, its own shares, which links'
 * ends disagree, and one complaint for each destination.
 *
 * @param shares this server's share of each AS's secret, by its place in the topology
 * @param stubs the ASes that choose for themselves
 * @param absent the ASes that have shared nothing, whose links are left out
 */
record Computation(Topology topology, Algorithm algorithm, IntFunction<byte[]> shares, BitSet stubs, BitSet absent) {
    /**
     * This server's part of the answer.
     *
     * @param byDestination its share of a byte for each arc, or nothing after a complaint
     * @param disputed the arcs of links whose ends disagree on their relation, which were left out
     */
    record Answer(List<byte[]> byDestination, BitSet disputed, Optional<String> complaint) {
        byte[] of(Topology topology, int node, int destination) {
            return Arrays.copyOfRange(
                    byDestination.get(destination),
                    topology.firstArc(node),
                    topology.firstArc(node) + topology.degree(node));
        }
    }

    Answer run(Session session, Question question, Runnable progress) {
        BitSet dead = question.failedArcs(topology);
        absent.stream().flatMap(topology::arcsOf).forEach(dead::set);
        BitSet disputed = algorithm == Algorithm.RELATIONS ? disputed(session, dead) : new BitSet();
        dead.or(disputed);
        // A stub passes nothing on, so one that is kept as a destination does no harm to the others.
        BitSet removed = (BitSet) stubs.clone();
        question.destinations().forEach(asn -> removed.clear(topology.node(asn)));
        Scope scope = new Scope(topology, removed, dead);
        Routing routing = algorithm == Algorithm.RELATIONS
                ? new RelationRouting(scope, question.maxHops())
                : new PreferenceRouting(scope, question.maxHops());
        Program program = routing.program();
        Inputs inputs = own(session, routing.inputs(shares));
        List<byte[]> answers = new ArrayList<>();
        for (long asn : question.destinations()) {
            byte[] marks = new byte[scope.nodes.length];
            marks[scope.laneOf(topology.node(asn))] = 1;
            Outputs outputs = session.run(
                    program,
                    session.me().index() == 0
                            ? inputs.and(Routing.DESTINATION, Values.ofBytes(Type.BIT, marks))
                            : inputs);
            int trouble = (int) outputs.getLong(Routing.TROUBLE);
            if (trouble > 0) {
                return new Answer(
                        List.of(),
                        disputed,
                        Optional.of("to AS" + asn + ", " + routing.complaints().get(trouble - 1)));
            }
            byte[] byArc = new byte[topology.arcs()];
            scatter(outputs.getShares(Routing.CHOSEN), scope.arcs, byArc);
            scatter(outputs.getShares(Routing.OFFERS), scope.stubArcs, byArc);
            answers.add(byArc);
            progress.run();
        }
        return new Answer(answers, disputed, Optional.empty());
    }

    /** Each end must call the other what it is called in turn, and nobody both customer and provider. */
    private BitSet disputed(Session session, BitSet dead) {
        int[] links = IntStream.range(0, topology.arcs())
                .filter(arc -> arc < topology.reverse(arc) && !dead.get(arc) && !dead.get(topology.reverse(arc)))
                .toArray();
        BitSet disputed = new BitSet();
        if (links.length == 0) {
            return disputed;
        }
        Program check = Program.build(p -> {
                    SecretInt one = p.inputShares("one", RelationRouting.RELATION, links.length);
                    SecretInt other = p.inputShares("other", RelationRouting.RELATION, links.length);
                    p.output(
                            "disputed",
                            one.bit(0)
                                    .xor(other.bit(1))
                                    .or(one.bit(1).xor(other.bit(0)))
                                    .or(one.bit(0).and(one.bit(1))));
                })
                .in(Gmw.SHARING);
        Map<String, Values> ends = Map.of(
                "one", Scope.byArc(topology, RelationRouting.RELATION, Arrays.stream(links), shares),
                "other",
                        Scope.byArc(
                                topology,
                                RelationRouting.RELATION,
                                Arrays.stream(links).map(topology::reverse),
                                shares));
        byte[] bits = session.run(check, own(session, ends)).get("disputed").toBytes();
        IntStream.range(0, links.length)
                .filter(i -> bits[i] != 0)
                .flatMap(i -> IntStream.of(links[i], topology.reverse(links[i])))
                .forEach(disputed::set);
        return disputed;
    }

    private static Inputs own(Session session, Map<String, Values> values) {
        Inputs inputs = Inputs.none();
        for (Map.Entry<String, Values> value : values.entrySet()) {
            inputs = inputs.and(value.getKey(), new Shares(Shares.Form.XOR, session.me(), 2, value.getValue()));
        }
        return inputs;
    }

    private static void scatter(Shares shares, int[] arcs, byte[] byArc) {
        byte[] lanes = shares.values().toBytes();
        IntStream.range(0, arcs.length - 1).forEach(lane -> byArc[arcs[lane]] = lanes[lane]);
    }
}
