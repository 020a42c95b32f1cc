package dev.tacit.mpc.internal.shared;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.internal.net.Acceptor;
import dev.tacit.mpc.internal.net.Admission;
import dev.tacit.mpc.internal.net.NettyLink;
import dev.tacit.mpc.spi.Channel;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * A server for anonymous callers, who check its pinned certificate and show none, and for a few peers that it knows.
 * Each caller gets a thread and one stream. One that is silent for the timeout is disconnected, and one that fails
 * disturbs no other. Threads may share it.
 */
public final class OpenServer implements AutoCloseable {
    /** The name of a caller's stream. */
    public static final String STREAM = "call";

    /** One connection, for its thread. */
    public interface Caller {
        /** Returns its stream. */
        Channel channel();

        /** Returns who it is, or empty if it is anonymous. */
        Optional<Peer> peer();

        /** Waits until its address has paid off its earlier requests, or disconnects it if that outlasts half the timeout. */
        void spend(int units);
    }

    private final Acceptor acceptor;
    private final Admission admission;
    private final String topic;
    private final Consumer<Caller> handler;
    private final Map<NettyLink, Thread> serving = new ConcurrentHashMap<>();
    private final Thread accepting = new Thread(this::accept, "tacit-accept");

    private OpenServer(Acceptor acceptor, Admission admission, String topic, Consumer<Caller> handler) {
        this.acceptor = acceptor;
        this.admission = admission;
        this.topic = topic;
        this.handler = handler;
    }

    /**
     * Starts serving. The connection closes when the handler returns.
     *
     * @throws UncheckedIOException if the address is taken or is not this machine's
     */
    public static OpenServer start(
            InetSocketAddress address,
            Identity identity,
            List<Peer> known,
            Options options,
            String topic,
            ServerLimits limits,
            Consumer<Caller> handler) {
        OpenServer server = new OpenServer(
                new Acceptor(address, identity, known, options, true),
                new Admission(limits, options.timeout().dividedBy(2)),
                topic,
                handler);
        server.accepting.setDaemon(true);
        server.accepting.start();
        return server;
    }

    /** Returns the bound address. */
    public InetSocketAddress address() {
        return acceptor.address();
    }

    /** Frees the port, disconnects every caller and waits for their threads. */
    @Override
    public void close() {
        accepting.interrupt();
        Uninterruptibles.joinUninterruptibly(accepting);
        acceptor.close();
        Map.copyOf(serving).forEach((link, thread) -> {
            link.giveUp("is shutting down");
            thread.interrupt();
            Uninterruptibles.joinUninterruptibly(thread);
        });
    }

    private void accept() {
        try {
            while (true) {
                NettyLink link = acceptor.takeAny();
                Optional<Caller> caller = admission.admit(link);
                if (caller.isPresent()) {
                    Thread thread = new Thread(() -> serve(link, caller.get()), "tacit-caller");
                    thread.setDaemon(true);
                    serving.put(link, thread);
                    thread.start();
                } else {
                    link.drop("has no room for more connections; try again later");
                }
            }
        } catch (CancellationException closed) {
            return;
        }
    }

    private void serve(NettyLink link, Caller caller) {
        try {
            link.agree(topic, Map.of());
            handler.accept(caller);
        } catch (PeerException e) {
            // A caller's own end is its business, and nothing about it is logged. Another server's concerns the caller
            // too.
            link.abort(e);
        } catch (CancellationException e) {
            link.giveUp("is shutting down");
        } catch (RuntimeException e) {
            link.giveUp("stopped with an error");
            System.getLogger("dev.tacit.mpc").log(System.Logger.Level.WARNING, "A request failed.", e);
        } finally {
            link.close();
            admission.release(caller);
            serving.remove(link);
        }
    }
}
