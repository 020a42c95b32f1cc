package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The public graph. ASes are numbered in the order of their ASNs, and so are the arcs from each to its neighbours: an arc
 * stands for what its AS hears from that neighbour. Immutable.
 */
final class Topology {
    private final long[] asns;
    private final int[] firstArcs;
    private final int[] neighbours;
    private final int[] reverses;

    /** Takes both ends of each link, and every link once. */
    Topology(long[] ends) {
        this.asns = sortedDistinct(ends);
        int[] nodes = Arrays.stream(ends)
                .mapToInt(asn -> Arrays.binarySearch(asns, asn))
                .toArray();
        long[] arcs = IntStream.range(0, nodes.length)
                .mapToLong(i -> (long) nodes[i] << Integer.SIZE | nodes[i ^ 1])
                .sorted()
                .toArray();
        this.neighbours = Arrays.stream(arcs).mapToInt(arc -> (int) arc).toArray();
        this.firstArcs = new int[asns.length + 1];
        Arrays.stream(nodes).forEach(node -> firstArcs[node + 1]++);
        Arrays.parallelPrefix(firstArcs, Integer::sum);
        this.reverses = new int[arcs.length];
        int[] next = firstArcs.clone();
        for (int arc = 0; arc < arcs.length; arc++) {
            reverses[arc] = next[neighbours[arc]]++;
        }
    }

    int size() {
        return asns.length;
    }

    int arcs() {
        return neighbours.length;
    }

    long asn(int node) {
        return asns[node];
    }

    /** Returns a negative number for an AS that is not in the graph. */
    int find(long asn) {
        return Arrays.binarySearch(asns, asn);
    }

    int node(long asn) {
        checkArgument(find(asn) >= 0, "AS%s is not in the topology", asn);
        return find(asn);
    }

    int firstArc(int node) {
        return firstArcs[node];
    }

    int degree(int node) {
        return firstArcs[node + 1] - firstArcs[node];
    }

    IntStream arcsOf(int node) {
        return IntStream.range(firstArcs[node], firstArcs[node + 1]);
    }

    int arc(long from, long to) {
        int arc = Arrays.binarySearch(neighbours, firstArcs[node(from)], firstArcs[node(from) + 1], node(to));
        checkArgument(arc >= 0, "the topology has no link between AS%s and AS%s", from, to);
        return arc;
    }

    int listener(int arc) {
        return neighbours[reverses[arc]];
    }

    int speaker(int arc) {
        return neighbours[arc];
    }

    int reverse(int arc) {
        return reverses[arc];
    }

    /** The place of an arc among those of its AS. */
    int position(int arc) {
        return arc - firstArcs[listener(arc)];
    }

    long[] neighboursOf(int node) {
        return arcsOf(node).mapToLong(arc -> asns[neighbours[arc]]).toArray();
    }

    /** What two servers compare. */
    String digest() {
        Hasher hash = Hashing.sha256().newHasher();
        IntStream.range(0, arcs())
                .forEachOrdered(arc -> hash.putLong(asns[listener(arc)]).putLong(asns[speaker(arc)]));
        return size() + " ASes with digest " + hash.hash().toString().substring(0, 32);
    }

    private static long[] sortedDistinct(long[] values) {
        long[] sorted = Arrays.stream(values).sorted().toArray();
        return IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .mapToLong(i -> sorted[i])
                .toArray();
    }
}
