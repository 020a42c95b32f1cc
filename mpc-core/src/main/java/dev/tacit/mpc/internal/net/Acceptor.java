package dev.tacit.mpc.internal.net;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.internal.Parallel;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslContext;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A listening socket, and the authenticated links that wait there until somebody takes them. */
public final class Acceptor implements AutoCloseable {
    private static final int SPARE_CONNECTIONS = 1024;

    private final Duration timeout;
    private final int maxWaiting;
    private final Map<NettyLink, Optional<String>> topics = new LinkedHashMap<>();
    private final io.netty.channel.Channel server;
    private final InetSocketAddress address;
    private String lastRefusal = "";
    private boolean closed;

    public Acceptor(
            InetSocketAddress wanted, Identity identity, List<Peer> peers, Options options, boolean admitsAnonymous) {
        Certificates.checkCurrent(identity.toString(), identity.certificate());
        this.timeout = options.timeout();
        this.maxWaiting = peers.size() + SPARE_CONNECTIONS;
        SslContext tls = options.insecurePlaintext() ? null : Tls.forListening(identity, peers, admitsAnonymous);
        Map<String, Peer> pinned = Maps.uniqueIndex(peers, peer -> Certificates.fingerprint(peer.certificate()));
        ChannelFuture bound = new ServerBootstrap()
                .group(EventLoops.retain())
                .channel(EventLoops.serverType())
                .option(ChannelOption.SO_REUSEADDR, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        NettyLink link =
                                new NettyLink(channel, tls, identity, options, null, pinned::get, admitsAnonymous);
                        Future<?> deadline = channel.eventLoop()
                                .schedule(
                                        () -> dropUngreeted(link),
                                        options.timeout().toMillis(),
                                        TimeUnit.MILLISECONDS);
                        channel.closeFuture().addListener(gone -> {
                            deadline.cancel(false);
                            forget(link);
                        });
                        admit(link);
                    }
                })
                .bind(Dialer.resolve(wanted))
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            EventLoops.release();
            String reason = String.valueOf(bound.cause().getMessage()).replaceFirst(".*failed.*?: ", "");
            String problem =
                    "cannot listen on " + NetworkFile.spell(wanted) + " (" + reason + "); choose another address";
            BindException failure = new BindException(problem);
            failure.initCause(bound.cause());
            throw new UncheckedIOException(problem, failure);
        }
        this.server = bound.channel();
        this.address = (InetSocketAddress) server.localAddress();
    }

    public InetSocketAddress address() {
        return address;
    }

    /**
     * Waits for a peer's link about a topic. A link of that peer about anything else stays for another taker, unless
     * the time runs out: then it is returned, so that agreeing tells both sides what differs.
     */
    public NettyLink take(Peer peer, String topic) {
        Certificates.checkCurrent(peer.name(), peer.certificate());
        Predicate<NettyLink> theirs = link -> link.peer().certificate().equals(peer.certificate());
        synchronized (this) {
            return await(link -> theirs.test(link) && topicOf(link).equals(topic), timeout.toNanos())
                    .or(() -> await(theirs, 0))
                    .orElseThrow(() -> new PeerException(
                            peer.name(), "did not connect within " + timeout.toSeconds() + " s" + lastRefusal));
        }
    }

    public NettyLink takeAny() {
        return await(link -> true, Long.MAX_VALUE).orElseThrow();
    }

    @Override
    public void close() {
        List<NettyLink> waiting;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            waiting = List.copyOf(topics.keySet());
            topics.clear();
            notifyAll();
        }
        server.close().awaitUninterruptibly();
        waiting.forEach(link -> link.drop("stopped listening"));
        EventLoops.release();
    }

    /** Keep-alives alone must not hold a socket open. */
    private static void dropUngreeted(NettyLink link) {
        if (!link.greeting().isDone()) {
            link.drop("was not greeted in time");
        }
    }

    private String topicOf(NettyLink link) {
        return requireNonNull(topics.get(link)).orElseThrow();
    }

    private synchronized Optional<NettyLink> await(Predicate<NettyLink> wanted, long nanos) {
        for (long start = System.nanoTime(); ; ) {
            checkState(!closed, "the listener is closed");
            for (Map.Entry<NettyLink, Optional<String>> waiting : topics.entrySet()) {
                NettyLink link = waiting.getKey();
                if (waiting.getValue().isPresent() && link.isOpen() && wanted.test(link)) {
                    topics.remove(link);
                    return Optional.of(link);
                }
            }
            long left = nanos - (System.nanoTime() - start);
            if (left <= 0) {
                return Optional.empty();
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                throw Parallel.cancelled();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback handles both outcomes.
    private void admit(NettyLink link) {
        NettyLink surplus = null;
        synchronized (this) {
            topics.put(link, Optional.empty());
            if (closed || topics.size() > maxWaiting) {
                surplus = surplus();
                topics.remove(surplus);
            }
        }
        if (surplus != null) {
            surplus.drop("has no room for more connections");
        }
        link.greeting().whenComplete((hello, failure) -> greeted(link, hello, failure));
    }

    /** The oldest link of whoever has the most, with all who have not proved themselves as one, so nobody locks others out. */
    private NettyLink surplus() {
        Map<String, List<NettyLink>> byCaller = new HashMap<>();
        topics.forEach((link, topic) -> byCaller.computeIfAbsent(
                        topic.isPresent() ? link.name() : "", unused -> new ArrayList<>())
                .add(link));
        return Collections.max(byCaller.values(), Comparator.comparingInt(List::size))
                .get(0);
    }

    private synchronized void greeted(NettyLink link, @Nullable Hello hello, @Nullable Throwable failure) {
        if (hello != null) {
            topics.replace(link, Optional.of(hello.topic()));
            notifyAll();
        } else if (failure != null) {
            lastRefusal = "; " + failure.getMessage();
        }
    }

    private void forget(NettyLink link) {
        boolean untaken;
        synchronized (this) {
            untaken = topics.remove(link) != null;
        }
        if (untaken) {
            link.discardReceived();
        }
    }
}
