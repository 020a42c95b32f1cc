package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.Map;

/** A member's private opinion of routes. It runs at the member, in the clear. */
@FunctionalInterface
public interface Ranking {
    /** The best rank, and the best port preference. Rank 0 means never. */
    int HIGHEST = 15;

    /** Returns a rank from 0 to {@link #HIGHEST}. */
    int rank(Member announcer, Prefix prefix, Route route);

    /** Returns the default rank, which is higher for a shorter path. */
    static int byLength(AsPath path) {
        return HIGHEST + 1 - Math.max(1, Math.min(path.length(), HIGHEST));
    }

    /** Ranks shorter paths higher, except for announcers that have a rank of their own. */
    static Ranking shortestPathExcept(Map<Address, Integer> byAnnouncer) {
        Map<Address, Integer> fixed = Map.copyOf(byAnnouncer);
        return (announcer, prefix, route) -> fixed.getOrDefault(announcer.address(), byLength(route.path()));
    }
}
