package dev.tacit.mpc.internal.net;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.internal.Parallel;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.proxy.Socks5ProxyHandler;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Connects to a peer that may not be listening yet. */
public final class Dialer {
    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private Dialer() {}

    /** Returns a link that has yet to {@linkplain NettyLink#agree agree}. */
    public static NettyLink dial(Peer peer, Identity identity, Options options) {
        return dial(peer, identity, options, options.timeout(), null);
    }

    /** Tries once, as one does with a server that should be up. Without an identity the caller is anonymous. */
    public static NettyLink dialOnce(Peer peer, @Nullable Identity identity, Options options) {
        return dial(peer, identity, options, Duration.ZERO, null);
    }

    /** Tries once, anonymously, through a SOCKS5 proxy that gets the peer's host name unresolved. */
    public static NettyLink dialThrough(InetSocketAddress proxy, String credentials, Peer peer, Options options) {
        Socks5ProxyHandler handshake = new Socks5ProxyHandler(resolve(proxy), credentials, credentials);
        handshake.setConnectTimeoutMillis(options.timeout().toMillis());
        return dial(peer, null, options, Duration.ZERO, handshake);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from closing an abandoned attempt.
    private static NettyLink dial(
            Peer peer,
            @Nullable Identity identity,
            Options options,
            Duration patience,
            @Nullable Socks5ProxyHandler proxy) {
        InetSocketAddress address = peer.address()
                .orElseThrow(() -> new IllegalArgumentException(peer + " has to be dialled but has no address"));
        if (identity != null) {
            Certificates.checkCurrent(identity.toString(), identity.certificate());
        }
        Certificates.checkCurrent(peer.name(), peer.certificate());
        SslContext tls = options.insecurePlaintext() ? null : Tls.forDialing(identity, peer);
        Map<String, Peer> pinned = Map.of(Certificates.fingerprint(peer.certificate()), peer);
        AtomicReference<NettyLink> link = new AtomicReference<>();
        Bootstrap bootstrap = new Bootstrap()
                .group(EventLoops.retain())
                .channel(EventLoops.socketType())
                .option(
                        ChannelOption.CONNECT_TIMEOUT_MILLIS,
                        Ints.saturatedCast(options.timeout().toMillis()))
                .handler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        // An attempt that was interrupted at once is closed before it gets here.
                        if (channel.isOpen()) {
                            link.set(new NettyLink(channel, tls, identity, options, peer, pinned::get, false));
                            if (proxy != null) {
                                channel.pipeline().addFirst(proxy);
                            }
                        }
                    }
                });
        if (proxy != null) {
            bootstrap.disableResolver();
        }
        long deadline = System.nanoTime() + patience.toNanos();
        ChannelFuture attempt = null;
        try {
            for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
                // Resolved here, afresh each time, so that a slow name server holds up no I/O thread.
                attempt = bootstrap.connect(
                        proxy == null
                                ? resolve(address)
                                : InetSocketAddress.createUnresolved(address.getHostString(), address.getPort()));
                if (attempt.await().isSuccess()) {
                    return requireNonNull(link.get());
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new PeerException(
                            peer.name(),
                            "could not be reached "
                                    + (proxy == null
                                            ? "at " + NetworkFile.spell(address)
                                            : "through the proxy at " + NetworkFile.spell(proxy.proxyAddress()))
                                    + (patience.isZero() ? "" : " within " + patience.toSeconds() + " s")
                                    + "; start it, or check the address",
                            attempt.cause());
                }
                Thread.sleep(pause);
            }
        } catch (InterruptedException e) {
            requireNonNull(attempt).channel().close();
            throw Parallel.cancelled();
        } finally {
            EventLoops.release();
        }
    }

    static InetSocketAddress resolve(InetSocketAddress address) {
        return address.isUnresolved() ? new InetSocketAddress(address.getHostString(), address.getPort()) : address;
    }
}
