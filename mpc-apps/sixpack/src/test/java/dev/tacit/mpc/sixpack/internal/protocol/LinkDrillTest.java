package dev.tacit.mpc.sixpack.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.testkit.LinkDrill;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Three members exchange routes to one prefix, while a member's link or that between the servers is damaged. */
@Tag("long")
class LinkDrillTest {
    private static final Roster ROSTER = new Roster(IntStream.rangeClosed(1, 3)
            .mapToObj(i -> Member.of(Address.parse("192.0.2." + i), 64500 + i))
            .toList());
    private static final Exchange EXCHANGE = new Exchange(ROSTER, Mode.SELECT_BEST, 64496, false);
    private static final Prefix PREFIX = Prefix.parse("10.0.0.0/8");
    private static final List<String> PATHS = List.of("1 1 1", "2 2", "3");
    private static final List<Identity> IDENTITIES = Stream.concat(
                    Stream.of("first", "second"), ROSTER.members().stream().map(Member::party))
            .map(Identity::generate)
            .toList();
    private static final List<Peer> PEERS = IDENTITIES.stream()
            .map(id -> Peer.of(id.toString(), id.certificate()))
            .toList();

    @ParameterizedTest
    @CsvSource({"2, 0", "2, 1", "1, 0"})
    void everyMemberGetsItsBestRouteOrTheTypedError(int dialler, int dialled) throws Exception {
        LinkDrill.run("SIXPACK, " + PEERS.get(dialler) + " to " + PEERS.get(dialled), 6, PeerException.class, trial -> {
            Options options = Options.defaults().withTimeout(trial.timeout());
            try (Listener first = listen(0, options);
                    Listener second = listen(1, options)) {
                List<Listener> listeners = List.of(first, second);
                List<Supplier<Object>> roles = new ArrayList<>();
                for (int role = 0; role < PEERS.size(); role++) {
                    List<Peer> routed = new ArrayList<>(PEERS);
                    for (int server = 0; server < Roles.SERVERS; server++) {
                        InetSocketAddress address = listeners.get(server).address();
                        routed.set(
                                server,
                                PEERS.get(server)
                                        .at(role == dialler && server == dialled ? trial.through(address) : address));
                    }
                    int me = role;
                    roles.add(() -> me < Roles.SERVERS
                            ? Roles.server(EXCHANGE, Network.of(routed), listeners.get(me), Map.of(), updates -> {})
                            : announceAndCheck(me - Roles.SERVERS, Network.of(routed), options));
                }
                Loopback.runRoles(roles);
            }
        });
    }

    private static Listener listen(int server, Options options) {
        return Listener.bind(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                IDENTITIES.get(server),
                PEERS.subList(server + 1, PEERS.size()),
                options);
    }

    private static MemberProxy announceAndCheck(int member, Network network, Options options) {
        Change announce = new Change.Announce(
                PREFIX, Route.of(AsPath.parse(PATHS.get(member))), ExportPolicy.of(List.of(), 64496));
        MemberProxy proxy = Roles.member(
                        EXCHANGE,
                        network,
                        IDENTITIES.get(Roles.SERVERS + member),
                        options,
                        List.of(announce),
                        Ranking.shortestPathExcept(Map.of()))
                .role();
        assertThat(proxy.offers(ROSTER.get(member), PREFIX))
                .filteredOn(Offer::held)
                .map(offer -> offer.path().orElseThrow().spelled())
                .containsExactly(member == 2 ? "2 2" : "3");
        return proxy;
    }
}
