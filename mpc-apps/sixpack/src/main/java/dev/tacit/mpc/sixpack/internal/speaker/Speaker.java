package dev.tacit.mpc.sixpack.internal.speaker;

import com.google.common.net.HostAndPort;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The port that routers connect to. It binds only the given address, and hangs up on a caller that is no neighbour. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from closing a stranger's connection.
public final class Speaker implements AutoCloseable {
    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("tacit-bgp", true), NioIoHandler.newFactory());
    private final ChannelGroup sessions = new DefaultChannelGroup(loop.next());
    private final io.netty.channel.Channel port;

    /** Starts listening. The function knows the neighbours by the addresses that they connect from. */
    public Speaker(
            InetSocketAddress address,
            int holdSeconds,
            Function<Address, Optional<Neighbour>> neighbours,
            Consumer<String> log)
            throws IOException {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel socket) {
                        Address from = Address.of(socket.remoteAddress().getAddress());
                        Optional<Neighbour> neighbour = neighbours.apply(from);
                        if (neighbour.isEmpty()) {
                            socket.close();
                            return;
                        }
                        Consumer<String> own = event -> log.accept("The BGP session with " + from + " " + event + ".");
                        socket.pipeline().addLast(new Peering(socket, neighbour.get(), holdSeconds, own));
                        sessions.add(socket);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
            throw new IOException(
                    "cannot listen for BGP on " + HostAndPort.fromParts(address.getHostString(), address.getPort())
                            + " (" + bound.cause().getMessage() + "); choose another address",
                    bound.cause());
        }
        this.port = bound.channel();
    }

    /** Tells every router of an administrative shutdown (RFC 4486), and frees the port. */
    @Override
    public void close() {
        port.close().awaitUninterruptibly();
        for (io.netty.channel.Channel socket : sessions) {
            Optional.ofNullable(socket.pipeline().get(Peering.class))
                    .ifPresent(
                            session -> session.cease(new Notification(Notification.CEASE, 2, "the proxy is stopping")));
        }
        sessions.newCloseFuture().awaitUninterruptibly(2, TimeUnit.SECONDS);
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
