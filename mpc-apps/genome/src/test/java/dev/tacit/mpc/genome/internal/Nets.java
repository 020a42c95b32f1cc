package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes a network of the servers east and west on free loopback ports, and their callers. */
final class Nets {
    private Nets() {}

    static Path write(Path directory, String... callers) throws IOException {
        List<Peer> peers = new ArrayList<>();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket east = new ServerSocket(0, 1, loopback);
                ServerSocket west = new ServerSocket(0, 1, loopback)) {
            peers.add(peer(directory, "east").at("127.0.0.1:" + east.getLocalPort()));
            peers.add(peer(directory, "west").at("127.0.0.1:" + west.getLocalPort()));
        }
        for (String caller : callers) {
            peers.add(peer(directory, caller));
        }
        Path file = directory.resolve("network.yaml");
        Network.of(peers).write(file);
        return file;
    }

    static Launch.Seat seat(Path file, String name) throws IOException {
        Network network = Network.read(file);
        return new Launch.Seat(
                network,
                Identity.read(
                        file.resolveSibling(name + ".key"), network.peer(name).certificate()));
    }

    private static Peer peer(Path directory, String name) throws IOException {
        Identity identity = Identity.generate(name);
        identity.write(directory.resolve(name + ".key"), directory.resolve(name + ".crt"));
        return Peer.of(name, identity.certificate());
    }
}
