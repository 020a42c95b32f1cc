package dev.tacit.mpc.genome.internal.federation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.io.Closer;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Both servers in this process, with their state in a temporary directory, and seats from which to reach them by loopback. */
public final class LocalFederation implements AutoCloseable {
    /** The name of the one client. */
    public static final String RESEARCHER = "researcher";

    private final Closer resources = Closer.create();
    private final Map<String, Identity> identities = new HashMap<>();
    private final List<Peer> peers = new ArrayList<>();
    private final List<GenomeServer> servers = new ArrayList<>();

    /** Starts the servers. */
    public LocalFederation(Rules rules, Budget budget, List<String> providers, Options options) throws IOException {
        for (String name : Iterables.concat(List.of("server1", "server2"), providers, List.of(RESEARCHER))) {
            peers.add(Peer.of(
                    name, identities.computeIfAbsent(name, Identity::generate).certificate()));
        }
        try {
            ScratchDirectory scratch = ScratchDirectory.create();
            resources.register(scratch::close);
            for (int index = 0; index < 2; index++) {
                String name = peers.get(index).name();
                GenomeServer server = new GenomeServer(
                        new GenomeServer.Settings(
                                scratch.path().resolve(name), rules, budget, Set.copyOf(providers), Set.of(RESEARCHER)),
                        seat(name),
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        options,
                        line -> {});
                resources.register(server::close);
                servers.add(server);
                peers.set(index, peers.get(index).at(server.address()));
            }
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    /** Returns the seat of a provider or of the researcher. */
    public Launch.Seat seat(String name) {
        return new Launch.Seat(Network.of(peers), requireNonNull(identities.get(name)));
    }

    /** Returns what the servers' work with each other has cost. */
    public Stats stats() {
        return Report.together(servers.stream().map(GenomeServer::stats).toList());
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
