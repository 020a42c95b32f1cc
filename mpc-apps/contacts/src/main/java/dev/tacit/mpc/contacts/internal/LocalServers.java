package dev.tacit.mpc.contacts.internal;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.psi.ContactServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** All servers of a list of users in this process, each with its own identity, file and port on loopback. */
final class LocalServers implements AutoCloseable {
    private final List<ContactServer> servers = new ArrayList<>();
    private final List<Peer> peers = new ArrayList<>();

    LocalServers(List<Path> files, ServerLimits limits, Options options) throws IOException {
        List<Identity> identities = IntStream.rangeClosed(1, files.size())
                .mapToObj(number -> Identity.generate("server" + number))
                .toList();
        identities.forEach(identity -> peers.add(Peer.of(identity.toString(), identity.certificate())));
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try {
            // The second starts first, since the others need its address.
            for (int turn = 1; turn <= files.size(); turn++) {
                int place = turn % files.size();
                ContactServer server =
                        new ContactServer(files.get(place), network(), identities.get(place), anyPort, limits, options);
                servers.add(server);
                peers.set(place, peers.get(place).at(server.address()));
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    Network network() {
        return Network.of(peers);
    }

    long forwardedBytes() {
        return servers.stream().mapToLong(ContactServer::forwardedBytes).sum();
    }

    @Override
    public void close() {
        servers.forEach(ContactServer::close);
    }
}
