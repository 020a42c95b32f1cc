package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.Optional;

/**
 * What a member knows of one announcer's route to a prefix.
 *
 * @param route empty if it was not exported to this member
 * @param rank the member's own, and 0 without a route
 * @param held whether the member ends up with it, which in {@link Mode#SELECT_BEST} is true of one route at most
 */
public record Offer(Member from, Optional<Route> route, int rank, boolean held) {
    /** Returns the route's path. */
    public Optional<AsPath> path() {
        return route.map(Route::path);
    }

    @Override
    public String toString() {
        return "an offer from " + from;
    }
}
