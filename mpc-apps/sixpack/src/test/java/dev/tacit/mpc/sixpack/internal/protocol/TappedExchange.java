package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.testkit.Relay;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Four members and two servers without TLS, with a relay on every link that records what passes. */
final class TappedExchange implements AutoCloseable {
    static final Roster ROSTER = new Roster(IntStream.rangeClosed(1, 4)
            .mapToObj(i -> Member.of(Address.parse("192.0.2." + i), 64500 + i))
            .toList());
    static final Exchange EXCHANGE = new Exchange(ROSTER, Mode.SELECT_BEST, 64496, false);
    // So long that no sign of life falls due.
    static final Options OPTIONS =
            Options.defaults().withTimeout(Duration.ofMinutes(10)).withInsecurePlaintext();

    private final List<Identity> identities = Stream.concat(
                    Stream.of("first", "second"), ROSTER.members().stream().map(Member::party))
            .map(Identity::generate)
            .toList();
    private final List<Peer> peers = identities.stream()
            .map(id -> Peer.of(id.toString(), id.certificate()))
            .toList();
    private final List<Listener> listeners = new ArrayList<>();
    private final List<Relay> relays = new ArrayList<>();

    TappedExchange() {
        for (int server = 0; server < 2; server++) {
            InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
            listeners.add(
                    Listener.bind(anyPort, identities.get(server), peers.subList(server + 1, peers.size()), OPTIONS));
        }
        for (int link = 0; link <= 2 * ROSTER.size(); link++) {
            relays.add(new Relay(listeners.get(link % 2).address()));
        }
    }

    Relay link(int member, int server) {
        return relays.get(2 * member + server);
    }

    /** Returns every link, that between the servers last. */
    List<Relay> links() {
        return relays;
    }

    /** Runs the servers and the given members, and returns what the members return. */
    <T> List<T> run(Map<Address, Integer> ports, IntFunction<T> member) {
        Network network = through(
                relays.get(relays.size() - 1).address(), listeners.get(1).address());
        List<Supplier<Optional<T>>> roles = new ArrayList<>();
        IntStream.range(0, ROSTER.size()).forEach(i -> roles.add(() -> Optional.of(member.apply(i))));
        IntStream.range(0, 2)
                .forEach(i -> roles.add(() -> {
                    Roles.server(EXCHANGE, network, listeners.get(i), i == 0 ? ports : Map.of(), updates -> {});
                    return Optional.empty();
                }));
        return Loopback.runRoles(roles).stream().flatMap(Optional::stream).toList();
    }

    MemberProxy play(int member, Exchange exchange, List<Change> changes, Ranking ranking) {
        return Roles.member(exchange, networkOf(member), identities.get(2 + member), OPTIONS, changes, ranking)
                .role();
    }

    Uplink dial(int member) {
        return new Uplink(networkOf(member), identities.get(2 + member), OPTIONS, EXCHANGE.terms());
    }

    @Override
    public void close() {
        relays.forEach(Relay::close);
        listeners.forEach(Listener::close);
    }

    private Network networkOf(int member) {
        return through(link(member, 0).address(), link(member, 1).address());
    }

    private Network through(InetSocketAddress first, InetSocketAddress second) {
        List<Peer> routed = new ArrayList<>(peers);
        routed.set(0, peers.get(0).at(first));
        routed.set(1, peers.get(1).at(second));
        return Network.of(routed);
    }
}
