package dev.tacit.mpc.psi;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.Servers;
import dev.tacit.mpc.pir.internal.Versions;
import dev.tacit.mpc.psi.internal.Lookup;
import dev.tacit.mpc.psi.internal.Meetings;
import dev.tacit.mpc.psi.internal.ServerRoles;
import dev.tacit.mpc.psi.internal.TableFile;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * One server of private contact discovery, after Demmler, Rindal, Rosulek and Trieu, "PIR-PSI" (2018). It serves anonymous
 * {@link ContactClient}s, and learns of each only its address, how many contacts it has and whether it searches only recent
 * users, unless servers collude as {@link ContactForm} says.
 *
 * <p>It moves to a new version when its file is replaced; a connection keeps the version that it began with.
 * Threads may share it.
 */
public final class ContactServer implements AutoCloseable {
    /** 128 connections, 64 from one address, and 5,000 contacts a second for an address. */
    public static final ServerLimits DEFAULT_LIMITS = new ServerLimits(128, 64, 5000);

    private final Network network;
    private final Identity identity;
    private final Options options;
    private final int place;
    private final Meetings meetings;
    private final LongAdder forwarded = new LongAdder();
    private final Versions<TableFile> versions;
    private final OpenServer server;

    /**
     * Checks its file and starts listening.
     *
     * @param file its own, of those that {@link UserList#write} wrote
     * @param network all servers in order; the others dial the second at its address there
     */
    public ContactServer(
            Path file,
            Network network,
            Identity identity,
            InetSocketAddress address,
            ServerLimits limits,
            Options options)
            throws IOException {
        this.network = network;
        this.identity = identity;
        this.options = options;
        this.place = network.indexOf(identity);
        this.meetings = new Meetings(options.timeout());
        this.versions = new Versions<>(file, () -> load(file, network, network.indexOf(identity), options.kernel()));
        try {
            this.server = OpenServer.start(
                    address,
                    identity,
                    place == Lookup.MATCHER ? others() : List.of(),
                    options,
                    Lookup.TOPIC,
                    limits,
                    this::serve);
        } catch (RuntimeException e) {
            versions.close();
            throw e;
        }
    }

    /** Returns the bound address. */
    public InetSocketAddress address() {
        return server.address();
    }

    /** Looks for a new version now, and not within the next second. */
    public void reload() throws IOException {
        versions.reload();
    }

    /** Returns the bytes that it has sent to the second server for all lookups. */
    public long forwardedBytes() {
        return forwarded.sum();
    }

    @Override
    public void close() {
        server.close();
        versions.close();
    }

    private static TableFile load(Path path, Network network, int place, Kernel kernel) throws IOException {
        TableFile file = TableFile.open(kernel, path);
        int servers = file.shape().form().servers();
        checkArgument(
                servers == network.peers().size(),
                "%s: was built for %s servers, and the network lists %s",
                path,
                servers,
                network.peers().size());
        checkArgument(
                file.place() == place,
                "%s: is for server %s, and this is number %s",
                path,
                file.place() + 1,
                place + 1);
        return file;
    }

    private List<Peer> others() {
        return network.peers().stream()
                .filter(peer -> !peer.equals(network.peers().get(Lookup.MATCHER)))
                .toList();
    }

    /** The client gives all servers one random ticket, under which the others' links find its thread at the second. */
    private void serve(OpenServer.Caller caller) {
        Channel channel = caller.channel();
        if (caller.peer().isPresent()) {
            meetings.lend(
                    channel.peer() + HexFormat.of().formatHex(channel.receiveBytes(BLOCK + TableFile.ID_BYTES)),
                    channel);
            return;
        }
        caller.spend(ServerRoles.CONNECTING);
        TableFile file = Servers.offerVersions(channel, place, versions.all(), TableFile::id);
        channel.send(file.shape().encode());
        String ticket = HexFormat.of().formatHex(channel.receiveBytes(BLOCK)) + file.id();
        ServerRoles roles = new ServerRoles(options.kernel(), file, caller);
        try {
            if (place == Lookup.MATCHER) {
                match(roles, ticket);
            } else {
                forward(roles, ticket);
            }
        } catch (IllegalArgumentException e) {
            throw channel.reject("sent a wrong request: " + e.getMessage());
        }
    }

    private void match(ServerRoles roles, String ticket) {
        List<Channel> borrowed = new ArrayList<>();
        try {
            for (Peer other : others()) {
                borrowed.add(meetings.borrow(other.name() + ticket)
                        .orElseThrow(() -> new PeerException(other.name(), "did not connect to the second server")));
            }
            roles.match(borrowed);
        } finally {
            meetings.giveBack(borrowed);
        }
    }

    private void forward(ServerRoles roles, String ticket) {
        try (Link link = OpenCalls.call(network.peers().get(Lookup.MATCHER), identity, options, Lookup.TOPIC)) {
            Channel matcher = link.channel(OpenServer.STREAM);
            matcher.send(HexFormat.of().parseHex(ticket));
            roles.forward(message -> {
                forwarded.add(Channel.countedBytes(message.length));
                matcher.send(message);
            });
        }
    }
}
