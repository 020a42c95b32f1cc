package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.Event;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns one session's events into changes to its one route for each prefix: that with the lowest path id. */
public final class Feed implements Consumer<Event> {
    private final long routeServerAsn;
    private final Map<Prefix, TreeMap<Long, Change.Announce>> paths = new HashMap<>();
    private final List<Change> changes = new ArrayList<>();

    /** Starts with no routes. */
    public Feed(long routeServerAsn) {
        this.routeServerAsn = routeServerAsn;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Announced route) {
            announce(route);
        } else if (event instanceof Event.Withdrawn route) {
            withdraw(route);
        } else if (!paths.isEmpty()) {
            paths.clear();
            changes.add(new Change.WithdrawAll());
        }
    }

    /** Returns the changes so far, in order. */
    public List<Change> changes() {
        return List.copyOf(changes);
    }

    private void announce(Event.Announced route) {
        Change.Announce change = new Change.Announce(
                route.prefix(), Route.of(route.path()), ExportPolicy.of(route.communities(), routeServerAsn));
        TreeMap<Long, Change.Announce> byId = paths.computeIfAbsent(route.prefix(), unused -> new TreeMap<>());
        byId.put(route.pathId(), change);
        if (byId.firstKey() == route.pathId()) {
            changes.add(change);
        }
    }

    private void withdraw(Event.Withdrawn route) {
        TreeMap<Long, Change.Announce> byId = paths.get(route.prefix());
        if (byId == null || byId.remove(route.pathId()) == null) {
            return;
        }
        if (byId.isEmpty()) {
            paths.remove(route.prefix());
            changes.add(new Change.Withdraw(route.prefix()));
        } else if (byId.firstKey() > route.pathId()) {
            changes.add(byId.firstEntry().getValue());
        }
    }
}
