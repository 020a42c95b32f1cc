package dev.tacit.mpc.spi;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.internal.net.Dialer;
import dev.tacit.mpc.internal.net.NettyLink;
import java.util.Map;

/**
 * An authenticated connection to one peer, for roles that exchange messages outside a {@link Session}, such as the
 * clients of two servers. Threads may share it.
 */
public interface Link extends AutoCloseable {
    /** Connects to a peer's {@link Listener#acceptLink}, retrying until the timeout. The terms must equal its terms. */
    static Link dial(Peer peer, Identity identity, Options options, String topic, Map<String, String> terms) {
        NettyLink link = Dialer.dial(peer, identity, options);
        link.agree(topic, terms);
        return link;
    }

    /** Returns who is at the other end. */
    Peer peer();

    /** Returns the stream of a name, which opens on first use. A link has at most 64. */
    Channel channel(String name);

    /** Returns the counters of all streams together. */
    Traffic traffic();

    /** Delivers what was sent, within the timeout, and disconnects. */
    @Override
    void close();
}
