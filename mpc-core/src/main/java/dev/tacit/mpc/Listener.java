package dev.tacit.mpc;

import dev.tacit.mpc.internal.net.Acceptor;
import dev.tacit.mpc.internal.net.NettyLink;
import dev.tacit.mpc.internal.vm.Mesh;
import dev.tacit.mpc.spi.Link;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;

/**
 * One port on which many peers start computations. It binds only the given address and lets in only pinned
 * certificates; a stranger's attempt disturbs nobody. Threads may share it. Sessions and links outlive it.
 */
public final class Listener implements AutoCloseable {
    private final Acceptor acceptor;
    private final Identity identity;
    private final Options options;

    private Listener(Acceptor acceptor, Identity identity, Options options) {
        this.acceptor = acceptor;
        this.identity = identity;
        this.options = options;
    }

    /**
     * Starts listening for the given peers. Port 0 takes any free port.
     *
     * @throws UncheckedIOException if the address is taken or is not this machine's
     */
    public static Listener bind(InetSocketAddress address, Identity identity, List<Peer> peers, Options options) {
        return new Listener(new Acceptor(address, identity, peers, options, false), identity, options);
    }

    /** Returns the bound address. */
    public InetSocketAddress address() {
        return acceptor.address();
    }

    /** Connects to all other parties of a network, taking those that dial from this port. */
    public Session join(Network network) {
        return new Session(Mesh.connect(network, identity, options, acceptor::take));
    }

    /**
     * Waits for the next peer that opens a two-party session, with this side as party 0. It waits without a time
     * limit; a {@link PeerException} concerns that one peer, and the next call serves the next. It includes
     * the base OTs, so call it from several threads where one slow peer must not hold up the others.
     *
     * @throws IllegalStateException once the listener is closed
     */
    public Session accept() {
        NettyLink link = acceptor.takeAny();
        String name = link.peer().name().equalsIgnoreCase("server") ? "listener" : "server";
        Network pair = Network.of(List.of(Peer.of(name, identity.certificate()), link.peer()));
        return new Session(Mesh.connect(pair, identity, options, (peer, topic) -> link));
    }

    /** Waits for a peer to connect as an {@link OutsourcingClient}. */
    public ShareLink acceptClient(Peer client) {
        return new ShareLink(acceptLink(client, ShareLink.TOPIC, Map.of()));
    }

    /** Waits for a peer to {@linkplain Link#dial dial} a bare link about a topic. Both sides' terms must be equal. */
    public Link acceptLink(Peer peer, String topic, Map<String, String> terms) {
        NettyLink link = acceptor.take(peer, topic);
        link.agree(topic, terms);
        return link;
    }

    /** Frees the port and drops connections that nobody has accepted. */
    @Override
    public void close() {
        acceptor.close();
    }
}
