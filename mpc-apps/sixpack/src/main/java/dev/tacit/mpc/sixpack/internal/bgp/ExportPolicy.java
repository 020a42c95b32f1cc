package dev.tacit.mpc.sixpack.internal.bgp;

import com.google.common.collect.ImmutableSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which ASes may have a route. Immutable; {@code toString} does not show it. */
public final class ExportPolicy {
    private final ImmutableSet<Long> denied;
    private final ImmutableSet<Long> allowed;
    private final boolean otherwise;

    private ExportPolicy(Set<Long> denied, Set<Long> allowed, boolean otherwise) {
        this.denied = ImmutableSet.copyOf(denied);
        this.allowed = ImmutableSet.copyOf(allowed);
        this.otherwise = otherwise;
    }

    /** Reads the communities that are addressed to the route server of an AS. */
    public static ExportPolicy of(List<Community> communities, long routeServer) {
        Set<Long> denied = new HashSet<>();
        Set<Long> allowed = new HashSet<>();
        for (Community community : communities) {
            if (community instanceof Community.Standard tag && (tag.global() == 0 || tag.global() == routeServer)) {
                (tag.global() == 0 ? denied : allowed).add(tag.value());
            } else if (community instanceof Community.Large tag && tag.global() == routeServer && tag.function() <= 1) {
                (tag.function() == 0 ? denied : allowed).add(tag.value());
            }
        }
        boolean closed = communities.contains(new Community.Standard(0, routeServer))
                || communities.contains(new Community.Large(routeServer, 0, 0));
        return new ExportPolicy(denied, allowed, !closed);
    }

    /** Returns whether a community is addressed to the route server of an AS, and so goes no further. */
    public static boolean isControl(Community community, long routeServer) {
        return community instanceof Community.Standard tag && (tag.global() == 0 || tag.global() == routeServer)
                || community instanceof Community.Large large && large.global() == routeServer && large.function() <= 1;
    }

    /** Returns whether an AS may have the route. */
    public boolean permits(long asn) {
        return !denied.contains(asn) && (otherwise || allowed.contains(asn));
    }
}
