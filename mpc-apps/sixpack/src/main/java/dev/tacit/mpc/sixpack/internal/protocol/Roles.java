package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.spi.Link;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Connects one role of a replay and plays it until every member has told all its changes. In a network, the first two
 * parties are the servers and the others the members.
 */
public final class Roles {
    /** How many of a network's parties are servers. */
    public static final int SERVERS = 2;

    /** A role that has finished, and what it measured. */
    public record Played<T>(T role, Stats stats) {}

    /** Every member comes once, and leaves its routes behind when it has its result. */
    private static final class Attendance implements RouteServer.Door {
        final Function<String, Link> listener;
        final List<Link> links = new CopyOnWriteArrayList<>();
        final Set<String> finished = ConcurrentHashMap.newKeySet();

        Attendance(Function<String, Link> listener) {
            this.listener = listener;
        }

        @Override
        public Link accept(String party) {
            Link link = listener.apply(party);
            links.add(link);
            return link;
        }

        @Override
        public void absent(String party, PeerException reason) {
            if (!finished.contains(party)) {
                throw reason;
            }
        }

        @Override
        public void joined(String party) {}

        @Override
        public boolean left(String party, PeerException reason, boolean settled) {
            if (!settled) {
                throw reason;
            }
            finished.add(party);
            return true;
        }
    }

    private Roles() {}

    /** Plays the server whose listener this is. The callback hears the size of each batch. */
    public static Played<RouteServer> server(
            Exchange exchange,
            Network network,
            Listener listener,
            Map<Address, Integer> portPreferences,
            IntConsumer onBatch) {
        Map<String, String> terms = exchange.terms();
        Attendance members = new Attendance(party -> RouteServer.accept(listener, network.peer(party), terms));
        try (Session session = listener.join(Network.of(network.peers().subList(0, SERVERS)));
                RouteServer server = new RouteServer(exchange, session, members, portPreferences)) {
            while (members.finished.size() < exchange.roster().parties().size()) {
                onBatch.accept(server.dispatch());
            }
            long sent = members.links.stream()
                    .mapToLong(link -> link.traffic().sent())
                    .sum();
            return played(server, server.stats(), session.traffic().sent() + sent);
        }
    }

    /** Plays the member whose identity this is. */
    public static Played<MemberProxy> member(
            Exchange exchange,
            Network network,
            Identity identity,
            Options options,
            List<Change> changes,
            Ranking ranking) {
        Member member = memberAt(exchange.roster(), network, network.indexOf(identity));
        Queue<Change> pending = new ArrayDeque<>(changes);
        pending.add(new Change.Settled());
        Router router = Router.of(pending, exchange.mode() == Mode.SELECT_BEST ? ranking : (from, prefix, route) -> 1);
        try (Uplink servers = new Uplink(network, identity, options, exchange.terms())) {
            MemberProxy proxy =
                    new MemberProxy(servers, member.party(), own -> router, decided -> {}, options.kernel());
            proxy.submit();
            while (!proxy.isComplete()) {
                proxy.receive();
            }
            return played(proxy, Stats.NONE, servers.sent());
        }
    }

    /** Returns the member that a party of the network is. */
    public static Member memberAt(Roster roster, Network network, int party) {
        String name = network.peers().get(party).name();
        return roster.members().stream()
                .filter(member -> member.party().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the network file lists the party " + name
                        + ", which is no member; give its name in the party column of --members"));
    }

    private static <T> Played<T> played(T role, Stats computed, long bytes) {
        return new Played<>(
                role, new Stats(computed.setup(), computed.online(), bytes, computed.rounds(), computed.andGates()));
    }
}
