package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.library.Segments;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The part of the graph that a computation works on, as lanes. The last lane of each kind stands for nothing and has zero
 * shares, so that no value is ever without lanes.
 */
final class Scope {
    static final int NOTHING = -1;

    final Topology topology;
    /** The ASes that are kept. */
    final int[] nodes;
    /** The arcs among them, AS by AS. */
    final int[] arcs;
    /** The arcs by which removed stubs hear from them. */
    final int[] stubArcs;
    /** The arcs of each kept AS. */
    final Segments byListener;

    private final int[] laneOfNode;
    private final int[] lengths;

    /**
     * Lays out a graph.
     *
     * @param dead arcs whose links are left out
     */
    Scope(Topology topology, BitSet stubs, BitSet dead) {
        IntPredicate heard =
                arc -> !dead.get(arc) && !dead.get(topology.reverse(arc)) && !stubs.get(topology.speaker(arc));
        this.topology = topology;
        this.nodes = withNothing(IntStream.range(0, topology.size()).filter(node -> !stubs.get(node)));
        this.arcs = withNothing(
                IntStream.range(0, topology.arcs()).filter(heard).filter(arc -> !stubs.get(topology.listener(arc))));
        this.stubArcs = withNothing(
                IntStream.range(0, topology.arcs()).filter(heard).filter(arc -> stubs.get(topology.listener(arc))));
        this.laneOfNode = new int[topology.size()];
        IntStream.range(0, nodes.length - 1).forEach(lane -> laneOfNode[nodes[lane]] = lane);
        this.lengths = new int[nodes.length];
        Arrays.stream(arcs)
                .forEach(arc -> lengths[arc == NOTHING ? nodes.length - 1 : laneOfNode[topology.listener(arc)]]++);
        this.byListener = Segments.of(lengths);
    }

    int laneOf(int node) {
        return laneOfNode[node];
    }

    int laneOfSpeaker(int arc) {
        return arc == NOTHING ? nodes.length - 1 : laneOfNode[topology.speaker(arc)];
    }

    /** The number of arcs that the AS of a lane has here. */
    int length(int lane) {
        return lengths[lane];
    }

    /** Copies each AS's value to those of the given arcs on which it speaks. */
    SecretInt fromSpeakers(SecretInt byNode, int[] some) {
        return byNode.gather(some.length, i -> laneOfSpeaker(some[i]));
    }

    /** Returns a share for each of the given arcs: the low bits of the byte that its AS has for that neighbour. */
    static Values byArc(Topology topology, Type type, IntStream some, IntFunction<byte[]> shares) {
        // One pass in order is quicker than finding each arc's AS. An absent AS has an empty share.
        byte[] all = new byte[topology.arcs()];
        for (int node = 0; node < topology.size(); node++) {
            byte[] share = shares.apply(node);
            System.arraycopy(share, 0, all, topology.firstArc(node), Math.min(share.length, topology.degree(node)));
        }
        int[] wanted = some.toArray();
        int mask = (1 << type.width()) - 1;
        byte[] lanes = new byte[wanted.length];
        for (int i = 0; i < wanted.length; i++) {
            lanes[i] = (byte) (wanted[i] == NOTHING ? 0 : all[wanted[i]] & mask);
        }
        return Values.ofBytes(type, lanes);
    }

    private static int[] withNothing(IntStream lanes) {
        return IntStream.concat(lanes, IntStream.of(NOTHING)).toArray();
    }
}
