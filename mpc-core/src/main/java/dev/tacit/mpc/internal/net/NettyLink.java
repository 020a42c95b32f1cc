package dev.tacit.mpc.internal.net;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.internal.Parallel;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A link's life from greeting to farewell, and its streams. One lock guards the link and all its streams. */
public final class NettyLink implements Link {
    private static final int MAX_STREAMS = 64;
    // Twice what one stream's window lets wait in the socket.
    private static final long MAX_UNWRITTEN = 8 << 20;
    // A party that waits for a stalled peer falls silent towards nobody, so silence is given time to show first.
    private static final Duration GRACE = Duration.ofMillis(600);

    final ReentrantLock lock = new ReentrantLock();

    private final @Nullable Identity identity;
    private final boolean admitsAnonymous;
    private final Duration timeout;
    private final Function<String, @Nullable Peer> byFingerprint;
    private final FrameSocket socket;
    private final Map<Integer, LinkStream> streams = new HashMap<>();
    private final Map<Integer, String> streamNames = new HashMap<>();
    private final CompletableFuture<Hello> greeting = new CompletableFuture<>();
    private final CompletableFuture<PeerException> failure = new CompletableFuture<>();
    private volatile boolean greetedPeer;
    private volatile @Nullable Peer peer;
    private volatile @Nullable PeerException ended;

    NettyLink(
            SocketChannel channel,
            @Nullable SslContext tls,
            @Nullable Identity identity,
            Options options,
            @Nullable Peer dialled,
            Function<String, @Nullable Peer> byFingerprint,
            boolean admitsAnonymous) {
        this.admitsAnonymous = admitsAnonymous;
        this.identity = identity;
        this.timeout = options.timeout();
        this.peer = dialled;
        this.byFingerprint = byFingerprint;
        this.socket = new FrameSocket(channel, timeout, this::onFrame, this::fail);
        socket.install(tls);
    }

    /** Sends this side's greeting and compares it with the peer's. Closes the link on any failure. */
    public void agree(String topic, Map<String, String> terms) {
        Hello ours = Hello.of(identity, topic, terms);
        greetedPeer = true;
        socket.write(Frame.control(Frame.Kind.HELLO, 0, ours.encode()));
        try {
            Optional<String> difference = ours.difference(awaitGreeting());
            if (difference.isPresent()) {
                throw fail(difference.get(), null);
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public Peer peer() {
        return requireNonNull(peer);
    }

    /** Whether the other end has not named itself. It gets one stream, and one window's worth of memory. */
    public boolean isAnonymous() {
        return peer == null;
    }

    /** The address of the other end. */
    public Optional<InetAddress> remoteAddress() {
        return socket.remoteAddress();
    }

    @Override
    public Channel channel(String name) {
        int id = Hashing.sha256().hashString(name, StandardCharsets.UTF_8).asInt();
        lock.lock();
        try {
            checkState(
                    streamNames.computeIfAbsent(id, unused -> name).equals(name), "stream %s needs another name", name);
            checkState(streamNames.size() <= MAX_STREAMS, "a link has at most %s streams", MAX_STREAMS);
            return streams.computeIfAbsent(id, unused -> new LinkStream(this, id));
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Traffic traffic() {
        return allStreams().stream().map(LinkStream::traffic).reduce(Traffic.NONE, Traffic::plus);
    }

    /** Calls back, on any thread, if the link ends otherwise than in order. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future never fails.
    public void onFailure(Consumer<PeerException> callback) {
        failure.thenAccept(callback);
    }

    /** Ends the link at once and tells the peer who is at fault. */
    public void abort(PeerException reason) {
        abort(reason, reason.peer(), reason.problem());
    }

    /** Ends the link at once because this side cannot go on. The problem is told to the peer. */
    public void giveUp(String problem) {
        abort(new PeerException(name(), "was disconnected because this side " + problem), "", problem);
    }

    @Override
    public void close() {
        try {
            allStreams().forEach(LinkStream::awaitSent);
        } catch (PeerException | CancellationException e) {
            giveUp("stopped");
        }
        if (end(new PeerException(name(), "was disconnected by this side"))) {
            socket.write(Frame.control(Frame.Kind.BYE, 0, new byte[0]));
        }
        socket.awaitClosed(timeout);
        discardReceived();
    }

    CompletableFuture<Hello> greeting() {
        return greeting;
    }

    String name() {
        Peer known = peer;
        return known != null ? known.name() : "a caller at " + socket.remoteHost();
    }

    boolean isOpen() {
        return ended == null;
    }

    void checkOpen() {
        PeerException reason = ended;
        if (reason != null) {
            throw new PeerException(reason.peer(), reason.problem(), reason.getCause());
        }
    }

    long deadline() {
        return System.nanoTime() + timeout.plus(GRACE).toNanos();
    }

    PeerException timedOut(String what) {
        return fail(what + " for " + timeout.toSeconds() + " s; if it is only slow, raise the timeout", null);
    }

    FrameSocket socket() {
        return socket;
    }

    /** Ends the link because of the peer. Must be called without the lock, since other links hear of it. */
    PeerException fail(String problem, @Nullable Throwable cause) {
        PeerException reason = new PeerException(name(), problem, cause);
        abort(reason, "", "hung up, saying that this side " + problem);
        return reason;
    }

    /** Drops a link that was never accepted, without waiting. */
    public void drop(String problem) {
        giveUp(problem);
        discardReceived();
    }

    void discardReceived() {
        allStreams().forEach(LinkStream::discardReceived);
    }

    private void abort(PeerException reason, String culprit, String problem) {
        if (end(reason)) {
            socket.write(
                    Frame.control(Frame.Kind.ABORT, 0, (culprit + "\n" + problem).getBytes(StandardCharsets.UTF_8)));
            socket.closeSoon();
            failure.complete(reason);
        }
    }

    private Hello awaitGreeting() {
        try {
            return greeting.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw timedOut("did not take up the connection");
        } catch (ExecutionException e) {
            throw (PeerException) requireNonNull(e.getCause());
        } catch (InterruptedException e) {
            giveUp("was cancelled");
            throw Parallel.cancelled();
        }
    }

    private boolean end(PeerException reason) {
        lock.lock();
        try {
            if (ended != null) {
                return false;
            }
            ended = reason;
            streams.values().forEach(LinkStream::onEnd);
        } finally {
            lock.unlock();
        }
        greeting.completeExceptionally(reason);
        return true;
    }

    private void onFrame(Frame.Kind kind, int id, Buffer payload) throws IOException {
        if (kind.isData() || kind == Frame.Kind.CREDIT) {
            onStreamFrame(kind, id, payload);
            return;
        }
        try (payload) {
            if (kind == Frame.Kind.HELLO) {
                onHello(payload.toByteArray());
            } else if (kind == Frame.Kind.BYE) {
                end(new PeerException(name(), "closed the connection"));
                socket.closeNow();
            } else if (kind == Frame.Kind.ABORT) {
                onAbort(new String(payload.toByteArray(), StandardCharsets.UTF_8));
            }
        }
    }

    private void onStreamFrame(Frame.Kind kind, int id, Buffer payload) throws IOException {
        lock.lock();
        try {
            if (ended != null) {
                payload.close();
            } else if (!greetedPeer) {
                payload.close();
                throw new IOException("sent data before it was greeted");
            } else if (kind == Frame.Kind.CREDIT && isAnonymous() && socket.unwritten() > MAX_UNWRITTEN) {
                payload.close();
                throw new IOException("gave credit for what it had not read");
            } else if (!streams.containsKey(id) && streams.size() >= (isAnonymous() ? 1 : MAX_STREAMS)) {
                payload.close();
                throw new IOException("opened too many streams");
            } else {
                streams.computeIfAbsent(id, unused -> new LinkStream(this, id)).onFrame(kind, payload);
            }
        } finally {
            lock.unlock();
        }
    }

    private void onHello(byte[] bytes) throws IOException {
        if (greeting.isDone()) {
            throw new IOException("greeted twice");
        }
        Hello hello = Hello.decode(bytes);
        if (admitsAnonymous && hello.fingerprint().isEmpty()) {
            greeting.complete(hello);
            return;
        }
        String proven =
                socket.verifiedCertificate().map(Certificates::fingerprint).orElse(hello.fingerprint());
        Peer known = byFingerprint.apply(proven);
        if (known == null) {
            throw new IOException("has a certificate that is not the pinned one; compare the network files");
        }
        peer = known;
        greeting.complete(hello);
    }

    private void onAbort(String text) {
        int lineBreak = text.indexOf('\n');
        String culprit = Hello.printable(text.substring(0, Math.max(0, lineBreak)));
        String problem = Hello.printable(text.substring(lineBreak + 1));
        PeerException reason = culprit.isEmpty()
                ? new PeerException(name(), problem)
                : new PeerException(culprit, problem + " (as " + name() + " reports)");
        if (end(reason)) {
            failure.complete(reason);
        }
        socket.closeNow();
    }

    private List<LinkStream> allStreams() {
        lock.lock();
        try {
            return List.copyOf(streams.values());
        } finally {
            lock.unlock();
        }
    }
}
