package dev.tacit.mpc.sixpack.internal.service;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.protocol.Change;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a router announces, and what of that the exchange has yet to hear. Threads may share it. */
final class AdjRibIn {
    /** Others must get through their selections between two changes, so a prefix is announced only so often in a period. */
    private static final int PER_PERIOD = 2;

    private static final long PERIOD_NANOS = 1_000_000_000;

    /** What one connection to the servers is owed. A prefix that changes again before its turn is told once. */
    private final class Outbox {
        final Set<Prefix> toWithdraw = new LinkedHashSet<>();
        final Set<Prefix> toAnnounce = new LinkedHashSet<>(routes.keySet());
        final Multiset<Prefix> announcedLately = HashMultiset.create();
        final Set<Prefix> withdrawnLately = new HashSet<>();
        final Set<Prefix> deferred = new LinkedHashSet<>();
        long periodStart = nanos.getAsLong();
        boolean withdrawAll;
        boolean settled;
    }

    private final Map<Prefix, Change.Announce> routes = new HashMap<>();
    private final LongSupplier nanos;
    private Outbox outbox;
    private long weight;

    AdjRibIn(LongSupplier nanos) {
        this.nanos = nanos;
        this.outbox = new Outbox();
    }

    /** Starts over for a new connection, and returns the source of its changes. The source before it runs dry. */
    synchronized Supplier<Optional<Change>> retell() {
        Outbox own = new Outbox();
        outbox = own;
        return () -> next(own);
    }

    synchronized int size() {
        return routes.size();
    }

    /** What counts against the prefix limit: the routes, each as often as its ciphertext is longer than the shortest. */
    synchronized long weight() {
        return weight;
    }

    /** Returns false, and does nothing, if that would be over the limit. */
    synchronized boolean announce(Change.Announce route, int limit) {
        long after = weight + weightOf(route) - weightOf(routes.get(route.prefix()));
        if (after > limit) {
            return false;
        }
        weight = after;
        routes.put(route.prefix(), route);
        outbox.toWithdraw.remove(route.prefix());
        outbox.toAnnounce.add(route.prefix());
        return true;
    }

    synchronized void withdraw(Prefix prefix) {
        weight -= weightOf(routes.get(prefix));
        if (routes.remove(prefix) != null) {
            outbox.toAnnounce.remove(prefix);
            outbox.toWithdraw.add(prefix);
        }
    }

    synchronized void withdrawAll() {
        routes.clear();
        weight = 0;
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
        if (nanos.getAsLong() - own.periodStart >= PERIOD_NANOS) {
            own.periodStart = nanos.getAsLong();
            own.deferred.stream().filter(routes::containsKey).forEachOrdered(own.toAnnounce::add);
            Stream.of(own.deferred, own.announcedLately, own.withdrawnLately).forEach(Collection::clear);
        }
        while (!own.toWithdraw.isEmpty()) {
            Prefix prefix = takeFirst(own.toWithdraw);
            if (own.withdrawnLately.add(prefix)) {
                return Optional.of(new Change.Withdraw(prefix));
            }
        }
        while (!own.toAnnounce.isEmpty()) {
            Prefix prefix = takeFirst(own.toAnnounce);
            if (own.announcedLately.add(prefix, 1) < PER_PERIOD) {
                own.withdrawnLately.remove(prefix);
                return Optional.of(requireNonNull(routes.get(prefix)));
            }
            own.deferred.add(prefix);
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

    private static int weightOf(Change.@Nullable Announce route) {
        return route == null ? 0 : route.weight();
    }
}
