package dev.tacit.mpc.sixpack.internal.service;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.protocol.Change;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What a router announces, and what of that the exchange has yet to hear. Threads may share it. */
final class AdjRibIn {
    /** What one connection to the servers is owed. A prefix that changes again before its turn is told once. */
    private final class Outbox {
        final Set<Prefix> toWithdraw = new LinkedHashSet<>();
        final Set<Prefix> toAnnounce = new LinkedHashSet<>(routes.keySet());
        boolean withdrawAll;
        boolean settled;
    }

    private final Map<Prefix, Change.Announce> routes = new HashMap<>();
    private Outbox outbox = new Outbox();

    /** Starts over for a new connection, and returns the source of its changes. The source before it runs dry. */
    synchronized Supplier<Optional<Change>> retell() {
        Outbox own = new Outbox();
        outbox = own;
        return () -> next(own);
    }

    synchronized int size() {
        return routes.size();
    }

    /** Returns false, and does nothing, if that would be a prefix too many. */
    synchronized boolean announce(Change.Announce route, int limit) {
        if (routes.size() >= limit && !routes.containsKey(route.prefix())) {
            return false;
        }
        routes.put(route.prefix(), route);
        outbox.toWithdraw.remove(route.prefix());
        outbox.toAnnounce.add(route.prefix());
        return true;
    }

    synchronized void withdraw(Prefix prefix) {
        if (routes.remove(prefix) != null) {
            outbox.toAnnounce.remove(prefix);
            outbox.toWithdraw.add(prefix);
        }
    }

    synchronized void withdrawAll() {
        routes.clear();
        outbox.toWithdraw.clear();
        outbox.toAnnounce.clear();
        outbox.withdrawAll = true;
    }

    /** Withdrawals go first, so that the servers never count more prefixes than the router has. */
    private synchronized Optional<Change> next(Outbox own) {
        if (!own.equals(outbox)) {
            return Optional.empty();
        }
        if (own.withdrawAll) {
            own.withdrawAll = false;
            return Optional.of(new Change.WithdrawAll());
        }
        if (!own.toWithdraw.isEmpty()) {
            return Optional.of(new Change.Withdraw(takeFirst(own.toWithdraw)));
        }
        if (!own.toAnnounce.isEmpty()) {
            return Optional.of(requireNonNull(routes.get(takeFirst(own.toAnnounce))));
        }
        boolean due = !own.settled;
        own.settled = true;
        return due ? Optional.of(new Change.Settled()) : Optional.empty();
    }

    private static Prefix takeFirst(Set<Prefix> prefixes) {
        Prefix first = prefixes.iterator().next();
        prefixes.remove(first);
        return first;
    }
}
