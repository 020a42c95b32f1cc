package dev.tacit.mpc.sixpack.internal;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.protocol.Change;
import dev.tacit.mpc.sixpack.internal.protocol.Exchange;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.MemberProxy;
import dev.tacit.mpc.sixpack.internal.protocol.Ranking;
import dev.tacit.mpc.sixpack.internal.protocol.Roles;
import dev.tacit.mpc.sixpack.internal.protocol.RouteServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts the roles of this process, each with only its own input, and keeps them for the report. */
record Replay(List<RouteServer> servers, List<MemberProxy> members, Stats stats) {
    /** One member's private input. */
    record MemberInput(List<Change> changes, Ranking ranking) {}

    /** Plays every role, each on its own thread with a fresh identity, over loopback sockets. */
    static Replay everyRole(
            Exchange exchange,
            Options options,
            Map<Address, Integer> portPreferences,
            Function<Member, MemberInput> inputs) {
        List<Identity> identities = Stream.concat(
                        Stream.of("route-server-0", "route-server-1"),
                        exchange.roster().members().stream().map(Member::party))
                .map(Identity::generate)
                .toList();
        List<Peer> peers = identities.stream()
                .map(identity -> Peer.of(identity.toString(), identity.certificate()))
                .collect(Collectors.toCollection(ArrayList::new));
        List<MemberInput> given =
                exchange.roster().members().stream().map(inputs).toList();
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Listener first = listen(anyPort, identities.get(0), peers, 0, options);
                Listener second = listen(anyPort, identities.get(1), peers, 1, options);
                Progress progress = new Progress(
                        "Dispatching",
                        given.stream()
                                .mapToLong(input -> input.changes().size())
                                .sum())) {
            peers.set(0, peers.get(0).at(first.address()));
            peers.set(1, peers.get(1).at(second.address()));
            Network network = Network.of(peers);
            List<Supplier<Replay>> roles = new ArrayList<>();
            roles.add(() -> of(Roles.server(exchange, network, first, portPreferences, progress::advance)));
            roles.add(() -> of(Roles.server(exchange, network, second, Map.of(), updates -> {})));
            for (MemberInput input : given) {
                Launch.Seat seat = new Launch.Seat(network, identities.get(roles.size()));
                roles.add(() -> oneMember(exchange, seat, options, input));
            }
            List<Replay> played = Loopback.runRoles(roles);
            return new Replay(
                    played.stream().flatMap(role -> role.servers().stream()).toList(),
                    played.stream().flatMap(role -> role.members().stream()).toList(),
                    Report.together(played.stream().map(Replay::stats).toList()));
        }
    }

    static Replay oneServer(
            Exchange exchange, Launch.Seat seat, Options options, Map<Address, Integer> portPreferences) {
        List<Peer> peers = seat.network().peers();
        Peer me = peers.get(seat.index());
        InetSocketAddress address = me.address()
                .orElseThrow(() -> new IllegalArgumentException(
                        me + " is a route server and needs an address in the network file"));
        try (Listener listener = listen(address, seat.identity(), peers, seat.index(), options);
                Progress progress = new Progress("Dispatching", -1)) {
            return of(Roles.server(exchange, seat.network(), listener, portPreferences, progress::advance));
        }
    }

    static Replay oneMember(Exchange exchange, Launch.Seat seat, Options options, MemberInput input) {
        Roles.Played<MemberProxy> played =
                Roles.member(exchange, seat.network(), seat.identity(), options, input.changes(), input.ranking());
        return new Replay(List.of(), List.of(played.role()), played.stats());
    }

    private static Replay of(Roles.Played<RouteServer> played) {
        return new Replay(List.of(played.role()), List.of(), played.stats());
    }

    private static Listener listen(
            InetSocketAddress address, Identity identity, List<Peer> peers, int server, Options options) {
        return Listener.bind(address, identity, List.copyOf(peers.subList(server + 1, peers.size())), options);
    }
}
