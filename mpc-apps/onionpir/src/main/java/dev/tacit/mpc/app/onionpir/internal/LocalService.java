package dev.tacit.mpc.app.onionpir.internal;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.pir.PirServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A control server and two mirrors in this process, each with its own identity, directory and port on loopback. */
final class LocalService implements Closeable {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final List<Identity> identities =
            Stream.of("control", "north", "south").map(Identity::generate).toList();
    private final List<Peer> peers = new ArrayList<>(
            Lists.transform(identities, identity -> Peer.of(identity.toString(), identity.certificate())));
    private final List<Mirror> mirrors = new ArrayList<>();
    private final ControlServer.Settings settings;
    private final Options options;
    private final Clock clock;
    private ControlServer control;

    LocalService(ControlServer.Settings settings, Options options, Clock clock) throws IOException {
        this.settings = settings;
        this.options = options;
        this.clock = clock;
        this.control = new ControlServer(
                settings, new Launch.Seat(Network.of(peers), identities.get(0)), ANY_PORT, options, clock);
        // By name, which the client leaves to its proxy.
        peers.set(0, peers.get(0).at("localhost:" + control.address().getPort()));
        for (int place = 1; place < peers.size(); place++) {
            Mirror mirror = new Mirror(
                    settings.directory().resolveSibling(peers.get(place).name()),
                    new Launch.Seat(network(), identities.get(place)),
                    ANY_PORT,
                    PirServer.DEFAULT_LIMITS,
                    settings.publishInterval(),
                    options);
            mirrors.add(mirror);
            peers.set(place, peers.get(place).at(mirror.address()));
        }
    }

    Network network() {
        return Network.of(peers);
    }

    ControlServer control() {
        return control;
    }

    /** Takes new keys to the mirrors now. */
    void publish() throws IOException {
        control.tidy();
        for (Mirror mirror : mirrors) {
            mirror.update();
        }
    }

    /** Stops the control server and starts it from its files. */
    void restart() throws IOException {
        InetSocketAddress address = control.address();
        control.close();
        control = new ControlServer(settings, new Launch.Seat(network(), identities.get(0)), address, options, clock);
    }

    @Override
    public void close() throws IOException {
        mirrors.forEach(Mirror::close);
        control.close();
    }
}
