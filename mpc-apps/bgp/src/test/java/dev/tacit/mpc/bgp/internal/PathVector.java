package dev.tacit.mpc.bgp.internal;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Plain BGP with full AS paths, for comparison: one AS after the other takes its best loop-free offer, until none changes. */
record PathVector(Map<Long, Set<Long>> neighbours, Ranking ranking, Exports exports) {
    /** Higher is better, and 0 is never. */
    interface Ranking {
        int of(long asn, List<Long> path);
    }

    /** A route of the AS's own comes from itself. */
    interface Exports {
        boolean allow(long asn, long from, long to);
    }

    /** Takes what each neighbour is to each AS. */
    static PathVector gaoRexford(Map<Long, Map<Long, Relation>> roles, boolean shortest) {
        return new PathVector(
                Maps.transformValues(roles, Map::keySet),
                (asn, path) -> 1000 * roles.get(asn).get(path.get(0)).preference - (shortest ? path.size() : 0),
                (asn, from, to) -> from == asn
                        || roles.get(asn).get(from) == Relation.CUSTOMER
                        || roles.get(asn).get(to) == Relation.CUSTOMER);
    }

    /** Returns each AS's path, without itself. */
    Map<Long, List<Long>> settle(long destination) {
        Map<Long, List<Long>> paths = new HashMap<>(Map.of(destination, List.of()));
        for (boolean changed = true; changed; ) {
            changed = false;
            for (long asn : neighbours.keySet()) {
                List<Long> best = asn == destination ? List.of() : best(asn, paths);
                changed |= !Objects.equals(best, best == null ? paths.remove(asn) : paths.put(asn, best));
            }
        }
        return paths;
    }

    /** Whether no AS would move from the given next hops. */
    boolean isStable(long destination, Map<Long, Long> hops) {
        Map<Long, List<Long>> paths = Maps.toMap(
                hops.keySet(),
                asn -> Stream.iterate(asn, at -> at != destination, hops::get)
                        .map(hops::get)
                        .limit(hops.size())
                        .toList());
        return neighbours.keySet().stream()
                .allMatch(asn -> asn == destination || Objects.equals(best(asn, paths), paths.get(asn)));
    }

    static Map<Long, Long> nextHops(Map<Long, List<Long>> paths) {
        return Maps.transformEntries(paths, (asn, path) -> path.isEmpty() ? asn : path.get(0));
    }

    private List<Long> best(long asn, Map<Long, List<Long>> paths) {
        return neighbours.get(asn).stream()
                .filter(from -> paths.containsKey(from) && !paths.get(from).contains(asn))
                .filter(from -> exports.allow(from, Iterables.getFirst(paths.get(from), from), asn))
                .map(from ->
                        Stream.concat(Stream.of(from), paths.get(from).stream()).toList())
                .filter(path -> ranking.of(asn, path) > 0)
                .max(Comparator.<List<Long>>comparingInt(path -> ranking.of(asn, path))
                        .thenComparing(path -> -path.get(0)))
                .orElse(null);
    }
}
