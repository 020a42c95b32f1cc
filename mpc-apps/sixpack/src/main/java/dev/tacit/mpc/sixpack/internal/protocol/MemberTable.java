package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The routes that a proxy knows, and what each of its members makes of them. For one thread. */
final class MemberTable {
    /** A route, or a decoy if none of the proxy's members may have it, and which of them may. */
    private record Known(Route route, BitSet exported) {}

    private final Exchange exchange;
    private final List<Router> routers;
    private final RouteTable<Known> table = new RouteTable<>();
    // Many prefixes have the same route.
    private final Interner<Known> alike = Interners.newWeakInterner();
    /** For each member, the position of the winner, from 1, in the latest SELECT-BEST of a prefix. */
    private final Map<Prefix, char[]> winners = new HashMap<>();

    MemberTable(Exchange exchange, List<Router> routers) {
        this.exchange = exchange;
        this.routers = routers;
    }

    Set<Prefix> prefixes() {
        return table.prefixes();
    }

    void put(Prefix prefix, int announcer, Route route, BitSet exported) {
        table.replace(prefix, announcer, alike.intern(new Known(route, exported)));
        winners.remove(prefix);
    }

    void remove(Prefix prefix, int announcer) {
        table.replace(prefix, announcer, null);
        winners.remove(prefix);
    }

    void putWinners(Prefix prefix, char[] positions) {
        winners.put(prefix, positions);
    }

    /** A member decides alone about any other prefix. */
    boolean needsSelecting(Prefix prefix) {
        return exchange.mode() == Mode.SELECT_BEST && table.isContested(prefix);
    }

    /** Ranks every route for every member, the member counting faster. A denied route is there too, as 0. */
    byte[] ranks(Prefix prefix) {
        List<RouteTable.Entry<Known>> routes = table.routes(prefix);
        byte[] ranks = new byte[routes.size() * routers.size()];
        for (int route = 0; route < routes.size(); route++) {
            for (int member = 0; member < routers.size(); member++) {
                ranks[route * routers.size() + member] = (byte) rank(member, prefix, routes.get(route));
            }
        }
        for (int member = 0; exchange.stable() && member < routers.size(); member++) {
            favourIncumbent(member, routers.get(member).incumbent(prefix), routes, ranks);
        }
        return ranks;
    }

    List<Offer> offers(int member, Prefix prefix) {
        List<RouteTable.Entry<Known>> routes = table.routes(prefix);
        char[] positions = winners.get(prefix);
        List<Offer> offers = new ArrayList<>(routes.size());
        for (RouteTable.Entry<Known> route : routes) {
            int rank = rank(member, prefix, route);
            boolean chosen = !needsSelecting(prefix) || positions != null && positions[member] == offers.size() + 1;
            offers.add(new Offer(
                    exchange.roster().get(route.announcer),
                    route.value.exported().get(member) ? Optional.of(route.value.route()) : Optional.empty(),
                    rank,
                    chosen && rank > 0));
        }
        return offers;
    }

    /** Ranks a denied route too, and drops the result, so as not to answer sooner for it. */
    private int rank(int member, Prefix prefix, RouteTable.Entry<Known> route) {
        int rank = routers.get(member).rank(exchange.roster().get(route.announcer), prefix, route.value.route());
        return route.value.exported().get(member) ? rank : 0;
    }

    /** The member's side of the rule against oscillation (thesis 6.5.5): its route in use wins every tie. */
    private void favourIncumbent(
            int member, Optional<Address> incumbent, List<RouteTable.Entry<Known>> routes, byte[] ranks) {
        int best = 0;
        int own = 0;
        int position = -1;
        for (int route = 0; route < routes.size(); route++) {
            int rank = ranks[route * routers.size() + member];
            best = Math.max(best, rank);
            if (incumbent.equals(Optional.of(
                    exchange.roster().get(routes.get(route).announcer).address()))) {
                own = rank;
                position = route;
            }
        }
        for (int route = 0; route < routes.size(); route++) {
            if (own == best && route != position) {
                ranks[route * routers.size() + member] = 0;
            }
        }
    }
}
