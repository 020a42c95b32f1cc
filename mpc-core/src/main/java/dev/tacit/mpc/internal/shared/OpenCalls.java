package dev.tacit.mpc.internal.shared;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.internal.net.Dialer;
import dev.tacit.mpc.internal.net.NettyLink;
import dev.tacit.mpc.spi.Link;
import java.net.InetSocketAddress;
import java.util.Map;

/** The ways to reach an {@link OpenServer}. */
public final class OpenCalls {
    private OpenCalls() {}

    /** Connects to an {@link OpenServer} without a certificate. It tries once, and may use only {@link OpenServer#STREAM}. */
    public static Link callAnonymously(Peer server, Options options, String topic) {
        NettyLink link = Dialer.dialOnce(server, null, options);
        link.agree(topic, Map.of());
        return link;
    }

    /**
     * Calls {@linkplain #callAnonymously anonymously} through a SOCKS5 proxy such as Tor, which resolves the server's name. Tor
     * keeps connections with different credentials on different circuits.
     */
    public static Link callThrough(
            InetSocketAddress proxy, String credentials, Peer server, Options options, String topic) {
        NettyLink link = Dialer.dialThrough(proxy, credentials, server, options);
        link.agree(topic, Map.of());
        return link;
    }

    /** Connects to an {@link OpenServer} that knows this identity. It tries once. */
    public static Link call(Peer server, Identity identity, Options options, String topic) {
        NettyLink link = Dialer.dialOnce(server, identity, options);
        link.agree(topic, Map.of());
        return link;
    }
}
