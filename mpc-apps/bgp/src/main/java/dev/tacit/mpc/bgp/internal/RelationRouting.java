package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.gmw.Gmw;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Routes under Gao and Rexford's rules: a customer's before a peer's before a provider's, then the shorter, then the lower
 * neighbour. It settles each AS's class of route first. That leaves only arcs of the right class, on which the best route is
 * a shortest path, found by a breadth-first search whose round is the distance.
 */
record RelationRouting(Scope scope, int maxHops) implements Routing {
    static final Type RELATION = Type.uint(2);

    private static final String RELATIONS = "relations";
    private static final String STUBS = "what stubs are";

    /** The result of the search. The last round's new ASes are one hop too far. */
    private record Search(SecretInt reached, SecretInt distance, SecretInt tooFar) {}

    @Override
    public Program program() {
        return Program.build(this::define).in(Gmw.SHARING);
    }

    @Override
    public Map<String, Values> inputs(IntFunction<byte[]> shares) {
        IntStream towardsStubs =
                Arrays.stream(scope.stubArcs).map(arc -> arc == Scope.NOTHING ? arc : scope.topology.reverse(arc));
        return Map.of(
                RELATIONS,
                Scope.byArc(scope.topology, RELATION, Arrays.stream(scope.arcs), shares),
                STUBS,
                Scope.byArc(scope.topology, Type.BIT, towardsStubs, shares));
    }

    @Override
    public List<String> complaints() {
        return List.of("some route is longer than " + maxHops + " hops; raise --max-hops");
    }

    private void define(ProgramBuilder p) {
        SecretInt destination = p.input(DESTINATION, Party.of(0), Type.BIT, scope.nodes.length);
        SecretInt relations = p.inputShares(RELATIONS, RELATION, scope.arcs.length);
        SecretInt customer = relations.bit(0);
        SecretInt provider = relations.bit(1);
        SecretInt peer = customer.xor(provider).not();

        Fanout fanout = new Fanout(scope);
        UnaryOperator<SecretInt> fromCustomers = hearing(fanout, customer);
        // One round more than the bound, so that a longer chain of customers shows in the search.
        SecretInt viaCustomer = p.repeat(maxHops + 1L, destination, known -> known.or(fromCustomers.apply(known)));
        SecretInt exportsToAll = scope.fromSpeakers(viaCustomer, scope.arcs);
        SecretInt peerRoutes = peer.and(exportsToAll).and(scope.byListener.spread(viaCustomer.not()));
        SecretInt viaProvider = viaCustomer
                .xor(scope.byListener.reduce(peerRoutes, SecretInt::or))
                .not();
        SecretInt eligible =
                customer.and(exportsToAll).xor(peerRoutes).xor(provider.and(scope.byListener.spread(viaProvider)));

        Search search = search(p, destination, hearing(fanout, eligible));
        SecretInt onward = search.distance().add(1);
        SecretInt shortest = scope.fromSpeakers(onward, scope.arcs)
                .equalTo(scope.byListener.spread(search.distance()))
                .and(eligible.and(scope.fromSpeakers(search.reached(), scope.arcs)));
        p.outputShares(CHOSEN, scope.byListener.argmax(shortest).isWinner().and(shortest));
        p.output(TROUBLE, Routing.any(search.tooFar()));

        SecretInt none = p.constant(onward.type(), 0);
        SecretInt exported = p.inputShares(STUBS, Type.BIT, scope.stubArcs.length)
                .or(scope.fromSpeakers(viaCustomer, scope.stubArcs));
        p.outputShares(
                OFFERS,
                exported.select(scope.fromSpeakers(search.reached().select(onward, none), scope.stubArcs), none)
                        .to(LENGTH));
    }

    private Search search(ProgramBuilder p, SecretInt destination, UnaryOperator<SecretInt> hears) {
        Type hops = Type.uint(Integer.SIZE - Integer.numberOfLeadingZeros(maxHops + 2));
        SecretInt zero = p.constant(hops, 0);
        List<SecretInt> last = p.repeat(
                maxHops + 1L, List.of(destination, zero.broadcast(destination.lanes()), destination, zero), state -> {
                    SecretInt round = state.get(3).add(1);
                    SecretInt fresh = hears.apply(state.get(0)).and(state.get(0).not());
                    return List.of(state.get(0).xor(fresh), state.get(1).xor(fresh.select(round, zero)), fresh, round);
                });
        return new Search(last.get(0), last.get(1), last.get(2));
    }

    /** The result takes a bit for each AS, and tells whether each has one of the given arcs to one whose bit is set. */
    private UnaryOperator<SecretInt> hearing(Fanout fanout, SecretInt arcs) {
        UnaryOperator<SecretInt> heard = fanout.over(arcs);
        return speakers -> scope.byListener.reduce(heard.apply(speakers), SecretInt::or);
    }
}
