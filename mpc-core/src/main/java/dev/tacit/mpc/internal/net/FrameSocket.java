package dev.tacit.mpc.internal.net;

import com.google.common.base.Throwables;
import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** One socket as frames in and out, with keep-alives. Any thread may write; frames leave in the order written. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports failed writes and closes to this handler.
final class FrameSocket extends ChannelInboundHandlerAdapter {
    private static final long PING_MILLIS = 250;
    private static final long LINGER_MILLIS = 1000;

    private final SocketChannel socket;
    private final FrameReader reader;
    private final BiConsumer<String, @Nullable Throwable> onFailure;
    private final Duration timeout;
    private final Queue<Frame> outgoing = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean draining = new AtomicBoolean();
    private final Runnable drain = this::drain;
    private int silentTicks;
    private boolean wroteThisTick;
    private boolean discarding;

    FrameSocket(
            SocketChannel socket,
            Duration timeout,
            FrameReader.Sink sink,
            BiConsumer<String, @Nullable Throwable> onFailure) {
        this.socket = socket;
        this.timeout = timeout;
        this.reader = new FrameReader(sink);
        this.onFailure = onFailure;
    }

    void install(@Nullable SslContext tls) {
        EventLoops.retain();
        socket.closeFuture().addListener(closed -> EventLoops.release());
        socket.config()
                .setTcpNoDelay(true)
                .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(512, 2048, 1 << 18));
        if (tls != null) {
            SslHandler handler = tls.newHandler(socket.alloc());
            handler.setHandshakeTimeoutMillis(timeout.toMillis());
            socket.pipeline().addLast(handler);
        }
        socket.pipeline().addLast(this);
    }

    void write(Frame frame) {
        outgoing.add(frame);
        if (draining.compareAndSet(false, true)) {
            try {
                socket.eventLoop().execute(drain);
            } catch (RejectedExecutionException closedLongAgo) {
                drain();
            }
        }
    }

    /** Does this socket's I/O on the calling thread for a moment, where its loop allows that. */
    void drive(BooleanSupplier done) {
        if (socket.eventLoop() instanceof SharedLoop loop) {
            loop.drive(done);
        }
    }

    void parking(int change) {
        if (socket.eventLoop() instanceof SharedLoop loop) {
            loop.parking(change);
        }
    }

    /** The certificate that TLS verified, if this socket has TLS. */
    Optional<X509Certificate> verifiedCertificate() throws SSLPeerUnverifiedException {
        SslHandler tls = socket.pipeline().get(SslHandler.class);
        return tls == null
                ? Optional.empty()
                : Optional.of((X509Certificate) tls.engine().getSession().getPeerCertificates()[0]);
    }

    /** About how much waits for the peer to read. */
    long unwritten() {
        return socket.bytesBeforeWritable();
    }

    Optional<InetAddress> remoteAddress() {
        return Optional.ofNullable(socket.remoteAddress()).map(InetSocketAddress::getAddress);
    }

    String remoteHost() {
        InetSocketAddress remote = socket.remoteAddress();
        return remote == null ? "an unknown address" : remote.getHostString();
    }

    /** Leaves the peer a moment to read a last frame and hang up: closing first could reset the connection under it. */
    void closeSoon() {
        try {
            Future<?> timer = socket.eventLoop().schedule(this::closeNow, LINGER_MILLIS, TimeUnit.MILLISECONDS);
            socket.closeFuture().addListener(closed -> timer.cancel(false));
        } catch (RejectedExecutionException closedLongAgo) {
            closeNow();
        }
    }

    void closeNow() {
        ChannelHandlerContext first = socket.pipeline().firstContext();
        if (first != null && socket.isOpen()) {
            // From in front of TLS, which would wait to flush its own farewell to a peer that may be stalled.
            first.close();
        }
    }

    void awaitClosed(Duration wait) {
        parking(1);
        socket.closeFuture().awaitUninterruptibly(wait.toMillis());
        closeNow();
        socket.closeFuture().awaitUninterruptibly(LINGER_MILLIS);
        parking(-1);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        Future<?> ticks =
                context.executor().scheduleWithFixedDelay(this::tick, PING_MILLIS, PING_MILLIS, TimeUnit.MILLISECONDS);
        socket.closeFuture().addListener(closed -> ticks.cancel(false));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        silentTicks = 0;
        try {
            if (!discarding) {
                reader.read(bytes);
            }
        } catch (IOException e) {
            discarding = true;
            onFailure.accept(String.valueOf(e.getMessage()), e.getCause());
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        discarding = true;
        reader.close();
        onFailure.accept("went away: the connection was cut", null);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        discarding = true;
        onFailure.accept(describe(failure), failure);
        closeNow();
    }

    private void drain() {
        draining.set(false);
        for (Frame frame = outgoing.poll(); frame != null; frame = outgoing.poll()) {
            if (socket.isOpen()) {
                socket.write(frame.header(socket.alloc()));
                socket.write(frame.payload());
            } else {
                frame.payload().release();
            }
        }
        if (socket.isOpen()) {
            wroteThisTick = true;
            socket.flush();
        }
    }

    private void tick() {
        if (++silentTicks * PING_MILLIS > timeout.toMillis()) {
            onFailure.accept("has been silent for " + timeout.toSeconds() + " s", null);
            closeNow();
        } else if (!wroteThisTick) {
            write(Frame.control(Frame.Kind.PING, 0, new byte[0]));
        }
        wroteThisTick = false;
    }

    private static String describe(Throwable failure) {
        List<Throwable> chain = Throwables.getCausalChain(failure);
        String detail =
                Hello.printable(String.valueOf(Throwables.getRootCause(failure).getMessage()));
        if (chain.stream().anyMatch(Tls.Refusal.class::isInstance)) {
            return detail;
        }
        if (chain.stream().anyMatch(NotSslRecordException.class::isInstance)) {
            return "does not speak TLS; either both sides use it or neither";
        }
        if (chain.stream().noneMatch(SSLException.class::isInstance)) {
            return "went away: " + detail;
        }
        return detail.toLowerCase(Locale.ROOT).contains("certificate")
                ? "refused this side's certificate; compare the network files"
                : "broke off TLS: " + detail;
    }
}
