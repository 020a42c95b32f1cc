package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.spi.Link;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * One of the two servers, which must not collude. It learns the cohorts' {@linkplain Listing listings}, who asks, and the
 * number of variants and names of attributes in each query. Each caller has a thread, and one connection at a time.
 */
public final class GenomeServer implements AutoCloseable {
    private static final Duration AFTER_FAILURE = Duration.ofMillis(20);

    /** Where a server keeps its state, and whom it lets do what, by their names in the network. */
    public record Settings(Path directory, Rules rules, Budget budget, Set<String> providers, Set<String> clients) {
        Path account(String client) {
            return directory.resolve(client + ".queries.json");
        }

        Inbox inbox(String provider) {
            return new Inbox(directory.resolve(provider + ".masks"));
        }
    }

    private final Settings settings;
    private final Engine engine;
    private final Consumer<String> log;
    private final CohortStore store;
    private final Listener listener;
    private final Turns turns;
    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch answered = new CountDownLatch(1);
    private volatile boolean closed;

    /** Starts serving. The first two parties of the network are the servers, and the second dials the first. */
    public GenomeServer(
            Settings settings, Launch.Seat seat, InetSocketAddress address, Options options, Consumer<String> log)
            throws IOException {
        List<Peer> servers = seat.network().peers().subList(0, 2);
        checkArgument(seat.index() < 2, "the servers are the first two parties of the network, %s", servers);
        List<Peer> callers = Sets.union(settings.providers, settings.clients).stream()
                .map(seat.network()::peer)
                .toList();
        checkArgument(Collections.disjoint(callers, servers), "a server cannot be a provider or a client");
        Options agreed = options.withSetting(
                        "assembly", settings.rules.assembly().toString())
                .withSetting("engine", settings.rules.engine().toString())
                .withSetting("threshold", String.valueOf(settings.rules.threshold()));
        this.settings = settings;
        this.engine = settings.rules.engine().on(options.kernel());
        this.log = log;
        this.store = new CohortStore(settings.directory, seat.index(), settings.rules);
        try {
            this.listener = Listener.bind(
                    address,
                    seat.identity(),
                    ImmutableList.copyOf(Iterables.concat(callers, servers.subList(seat.index() + 1, 2))),
                    agreed);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
        this.turns = new Turns(() -> listener.join(Network.of(servers)), store, options.timeout(), log);
        threads.add(new Thread(turns, "tacit-genome"));
        callers.forEach(caller -> threads.add(new Thread(() -> attend(caller), "tacit-genome-caller")));
        threads.forEach(Thread::start);
    }

    /** Returns where it listens. */
    public InetSocketAddress address() {
        return listener.address();
    }

    /** Returns what its work with the other server has cost since they last connected. */
    public Stats stats() {
        return turns.stats();
    }

    /** Waits until a client has made a query and left. */
    public void awaitFirstQuery() throws InterruptedException {
        answered.await();
    }

    @Override
    public void close() throws IOException {
        closed = true;
        turns.stop();
        threads.forEach(Thread::interrupt);
        threads.forEach(Uninterruptibles::joinUninterruptibly);
        listener.close();
        store.close();
    }

    private void attend(Peer caller) {
        while (!closed) {
            boolean queried = false;
            try (Link link = nextCall(caller)) {
                Reception reception = new Reception(settings, store, engine, turns, link);
                try {
                    while (!closed) {
                        queried |= reception.serve() instanceof Request.Query;
                    }
                } finally {
                    if (closed) {
                        // Or closing would wait for a caller that has stalled.
                        link.channel(Reception.STREAM).reject("called a server that is stopping");
                    }
                }
            } catch (PeerException | CancellationException | InterruptedException gone) {
                // The caller left or never came, which is its own business.
                LockSupport.parkNanos(AFTER_FAILURE.toNanos());
            } catch (IOException | RuntimeException e) {
                log.accept("warning: a request of " + caller + " failed: " + e.getMessage());
                LockSupport.parkNanos(AFTER_FAILURE.toNanos());
            }
            if (queried) {
                answered.countDown();
            }
        }
    }

    /** The wait ends with the timeout, so masks expire even if their provider never calls. */
    private Link nextCall(Peer caller) throws IOException {
        settings.inbox(caller.name()).expire();
        return listener.acceptLink(caller, Reception.TOPIC, Map.of());
    }
}
