package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.Segments;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * Routes under each AS's own preferences and exports. In every round, each AS takes the most preferred neighbour that
 * exports to it now, the lowest among equals; so it also drops a hop that has stopped exporting. Without AS paths that could
 * settle in a loop, so a last pass follows the hops to the destination.
 */
final class PreferenceRouting implements Routing {
    private static final String PREFERENCES = "preferences";
    private static final Type PREFERENCE = Type.uint(4);

    private final Scope scope;
    private final int maxHops;
    private final ExportMatrices exports;

    PreferenceRouting(Scope scope, int maxHops) {
        this.scope = scope;
        this.maxHops = maxHops;
        this.exports = new ExportMatrices(scope);
    }

    @Override
    public Program program() {
        return Program.build(this::define).in(Gmw.SHARING);
    }

    @Override
    public Map<String, Values> inputs(IntFunction<byte[]> shares) {
        Map<String, Values> inputs = exports.inputs(shares);
        inputs.put(PREFERENCES, Scope.byArc(scope.topology, PREFERENCE, Arrays.stream(scope.arcs), shares));
        return inputs;
    }

    @Override
    public List<String> complaints() {
        return List.of(
                "the policies do not settle within " + maxHops + " rounds; they may never, or raise --max-hops",
                "some route is longer than " + maxHops + " hops; raise --max-hops",
                "the policies settle in a forwarding loop");
    }

    private void define(ProgramBuilder p) {
        SecretInt destination = p.input(DESTINATION, Party.of(0), Type.BIT, scope.nodes.length);
        SecretInt never = p.constant(PREFERENCE, 0);
        SecretInt preferences = scope.byListener
                .spread(destination)
                .select(never, p.inputShares(PREFERENCES, PREFERENCE, scope.arcs.length));
        List<SecretInt> matrices = exports.declare(p);
        SecretInt no = p.constant(Type.BIT, 0);
        SecretInt none = no.broadcast(scope.arcs.length);
        List<SecretInt> last =
                p.repeat(maxHops + 1L, List.of(none, none, no.broadcast(scope.stubArcs.length)), state -> {
                    SecretInt told = exports.lookUp(matrices, state.get(0), destination);
                    Segments.Winners best = scope.byListener.argmax(
                            exports.onArcs(told, scope.arcs).select(preferences, never));
                    SecretInt hops = best.isWinner()
                            .and(scope.byListener.spread(
                                    best.values().equalTo(0).not()));
                    return List.of(hops, state.get(0), exports.onArcs(told, scope.stubArcs));
                });
        SecretInt hops = last.get(0);
        p.outputShares(CHOSEN, hops);
        p.outputShares(OFFERS, last.get(2).to(LENGTH));
        p.output(TROUBLE, trouble(p, destination, hops, Routing.any(hops.xor(last.get(1)))));
    }

    /** Only the first complaint that holds is told. An AS has at most one hop, so a free XOR finds it. */
    private SecretInt trouble(ProgramBuilder p, SecretInt destination, SecretInt hops, SecretInt unsettled) {
        UnaryOperator<SecretInt> fromHops = new Fanout(scope).over(hops);
        List<SecretInt> arrive = p.repeat(
                maxHops + 1L,
                List.of(destination, destination),
                state -> List.of(
                        destination.xor(scope.byListener.reduce(fromHops.apply(state.get(0)), SecretInt::xor)),
                        state.get(0)));
        SecretInt tooLong = Routing.any(arrive.get(0).xor(arrive.get(1)));
        SecretInt looping = Routing.any(
                scope.byListener.reduce(hops, SecretInt::xor).xor(destination).xor(arrive.get(0)));
        Type code = Type.uint(2);
        return unsettled.select(
                p.constant(code, 1),
                tooLong.select(p.constant(code, 2), looping.select(p.constant(code, 3), p.constant(code, 0))));
    }
}
