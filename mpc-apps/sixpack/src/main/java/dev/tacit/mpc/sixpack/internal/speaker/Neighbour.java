package dev.tacit.mpc.sixpack.internal.speaker;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.Collection;
import java.util.List;

/** A member's router, as its BGP session sees the proxy's side. The calls come from the speaker's one thread. */
public interface Neighbour {
    /** A route for the router, and the member that it comes from. */
    record Choice(Address from, Route route) {}

    /** Who the two ends are, and whether the router is offered several paths. */
    record Terms(long asn, long routeServerAsn, boolean addPath) {}

    /** Returns what a session must agree to. */
    Terms terms();

    /** Hears that a session is Established. Returns false to refuse it, because there is one. */
    boolean up(Peering session);

    /** Takes an UPDATE, or throws a {@link Notification}. */
    void update(UpdateMessage update);

    /** Hears that the session has left Established. */
    void down();

    /** Returns the prefixes that the router should have routes to. */
    Collection<Prefix> prefixes();

    /** Returns the routes that it should have to a prefix, the best first. */
    List<Choice> choices(Prefix prefix);
}
