package dev.tacit.mpc.sixpack.internal.service;

import com.google.common.collect.Lists;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.MemberProxy;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Offer;
import dev.tacit.mpc.sixpack.internal.speaker.Neighbour;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The routes that a member's router should have. They outlive a connection to the servers: each is retained until the
 * exchange has heard its announcer again, or the grace time is over. One thread changes it, and any may read.
 */
final class LocRib {
    private final Map<Prefix, List<Neighbour.Choice>> routes = new ConcurrentHashMap<>();
    /** When each prefix's grace ends, by {@link System#nanoTime}. */
    private final Map<Prefix, Long> retained = new ConcurrentHashMap<>();

    Set<Prefix> prefixes() {
        return routes.keySet();
    }

    Set<Prefix> retained() {
        return retained.keySet();
    }

    /** Returns the best first. */
    List<Neighbour.Choice> choices(Prefix prefix) {
        return routes.getOrDefault(prefix, List.of());
    }

    /** A prefix that is retained already gets no more time. */
    void retainAll(long until) {
        routes.keySet().forEach(prefix -> retained.putIfAbsent(prefix, until));
    }

    /** Drops what has run out of grace while there is no connection. Returns its prefixes. */
    List<Prefix> expire() {
        List<Prefix> over =
                retained.keySet().stream().filter(prefix -> !isInGrace(prefix)).toList();
        over.forEach(routes::remove);
        over.forEach(retained::remove);
        return over;
    }

    /** Takes a prefix over from the exchange, unless it is undecided. Returns whether its choices have changed. */
    boolean refresh(Prefix prefix, MemberProxy proxy, Member member) {
        // Or the proxy might rank again between the two, and favour an incumbent that has just lost.
        synchronized (proxy) {
            if (!proxy.isDecided(prefix)) {
                return false;
            }
            List<Offer> offers = proxy.offers(member, prefix);
            List<Neighbour.Choice> before = choices(prefix);
            List<Neighbour.Choice> awaited = !isInGrace(prefix)
                    ? List.of()
                    : before.stream()
                            .filter(old -> !proxy.isSettled(old.from())
                                    && offers.stream()
                                            .noneMatch(offer ->
                                                    offer.from().address().equals(old.from())))
                            .toList();
            Stream<Neighbour.Choice> held = offers.stream()
                    .filter(Offer::held)
                    .sorted(Comparator.comparingInt(Offer::rank).reversed())
                    .map(offer -> new Neighbour.Choice(
                            offer.from().address(), offer.route().orElseThrow()));
            List<Neighbour.Choice> now;
            if (awaited.isEmpty()) {
                retained.remove(prefix);
                now = held.toList();
            } else if (proxy.exchange().mode() == Mode.SELECT_BEST) {
                now = awaited.subList(0, 1);
            } else {
                // In the order that they had, for a router that takes only the first.
                List<Address> order = Lists.transform(before, Neighbour.Choice::from);
                now = Stream.concat(awaited.stream(), held)
                        .sorted(Comparator.comparingInt(choice -> order.indexOf(choice.from()) & Integer.MAX_VALUE))
                        .toList();
            }
            routes.compute(prefix, (same, old) -> now.isEmpty() ? null : now);
            return !now.equals(before);
        }
    }

    private boolean isInGrace(Prefix prefix) {
        Long until = retained.get(prefix);
        return until != null && until - System.nanoTime() > 0;
    }
}
