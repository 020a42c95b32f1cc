package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.testkit.Relay;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Two connected parties on loopback. Connecting and base OTs are not timed. */
public abstract class TwoParties extends OnEachKernel {
    @Param({"true", "false"})
    public boolean tls;

    /** Above 0, a relay imposes this round trip and 100 Mbit/s in each direction. */
    @Param("0")
    public int roundTripMillis;

    private final Deque<Relay> relays = new ArrayDeque<>();
    private List<Session> sessions = List.of();

    @Setup
    public void connect() {
        Options options = configure(Options.defaults().withKernel(chosenKernel()));
        Options chosen = tls ? options : options.withInsecurePlaintext();
        sessions = roundTripMillis == 0 ? Loopback.open(2, chosen) : openThroughRelay(chosen);
        connected();
    }

    Options configure(Options options) {
        return options;
    }

    /** Sets up what needs the sessions. */
    void connected() {}

    @TearDown
    public void disconnect() {
        sessions.forEach(Session::close);
        relays.forEach(Relay::close);
    }

    final <T> List<T> play(Function<Session, T> first, Function<Session, T> second) {
        return Loopback.runRoles(
                List.<Supplier<T>>of(() -> first.apply(sessions.get(0)), () -> second.apply(sessions.get(1))));
    }

    private List<Session> openThroughRelay(Options options) {
        List<Identity> identities = List.of(Identity.generate("first"), Identity.generate("second"));
        List<Peer> peers = identities.stream()
                .map(id -> Peer.of(id.toString(), id.certificate()))
                .toList();
        try (Listener listener = Listener.bind(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), identities.get(0), peers, options)) {
            relays.add(new Relay(listener.address(), Duration.ofMillis(roundTripMillis), 100));
            Network network =
                    Network.of(List.of(peers.get(0).at(relays.getLast().address()), peers.get(1)));
            return Loopback.runRoles(List.<Supplier<Session>>of(
                    () -> listener.join(network), () -> Session.open(network, identities.get(1), options)));
        }
    }
}
