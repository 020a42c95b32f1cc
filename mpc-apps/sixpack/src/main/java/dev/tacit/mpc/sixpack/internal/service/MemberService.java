package dev.tacit.mpc.sixpack.internal.service;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.policy.ImportPolicy;
import dev.tacit.mpc.sixpack.internal.protocol.Exchange;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.MemberProxy;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Uplink;
import dev.tacit.mpc.sixpack.internal.speaker.Neighbour;
import dev.tacit.mpc.sixpack.internal.speaker.Speaker;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A party's proxy, for as long as it runs (Demmler's thesis, 6.7.6): BGP towards its routers, and SIXPACK towards the
 * servers. It stores nothing. The caller's thread listens to the servers, and one other keeps the routers up to date.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every task is guarded.
public final class MemberService implements AutoCloseable {
    /**
     * How routers are served.
     *
     * @param members for the addresses that routers connect from, where those are not the members' own
     * @param grace how long routers keep their routes without the servers
     */
    public record Routers(InetSocketAddress listen, Map<Address, Address> members, int holdSeconds, Duration grace) {}

    private final Launch.Seat seat;
    private final Options options;
    private final Routers routers;
    private final Reloaded<ImportPolicy> policy;
    private final Monitor monitor;
    private final Consumer<String> log;
    private final LongConsumer malformed;
    private final Map<Address, Port> ports = new ConcurrentHashMap<>();
    private final Set<Prefix> decided = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final ScheduledExecutorService routing =
            Executors.newSingleThreadScheduledExecutor(Threads.named("tacit-routing"));
    private final ScheduledExecutorService reloader =
            Executors.newSingleThreadScheduledExecutor(Threads.named("tacit-reload"));
    private final Thread owner = Thread.currentThread();
    private final Speaker speaker;
    private volatile @Nullable MemberProxy proxy;
    private volatile @Nullable Throwable fault;
    private volatile String lastRefusal = "";

    /** Starts to listen for routers, which are let in once the servers have said who the members are. */
    public MemberService(
            Launch.Seat seat, Launch launch, Routers routers, Reloaded<ImportPolicy> policy, Monitor monitor)
            throws IOException {
        this.seat = seat;
        this.options = launch.options();
        this.routers = routers;
        this.policy = policy;
        this.monitor = monitor;
        this.log = launch::notice;
        this.malformed = monitor.counter("malformed.updates", "UPDATE messages treated as withdrawals");
        monitor.gauge("routers", "BGP sessions that are established", () -> sum(port -> port.isEstablished() ? 1 : 0));
        monitor.gauge("announced", "Prefixes that the routers announce", () -> sum(Port::announced));
        monitor.gauge(
                "retained",
                "Prefixes kept in the grace time",
                () -> sum(port -> port.rib().retained().size()));
        monitor.gauge("reload.failing", "1 while a changed file cannot be read", () -> policy.isFailing() ? 1 : 0);
        this.speaker = new Speaker(routers.listen(), routers.holdSeconds(), this::neighbour, log);
    }

    /** Serves, on the thread that made it, until that is interrupted. */
    public void run() {
        long period = Reloaded.PERIOD.toMillis();
        routing.scheduleWithFixedDelay(guarded(this::reviewRetained), period, period, TimeUnit.MILLISECONDS);
        // For the announcements that were put off.
        routing.scheduleWithFixedDelay(this::wake, period, period, TimeUnit.MILLISECONDS);
        reloader.scheduleWithFixedDelay(guarded(this::reload), period, period, TimeUnit.MILLISECONDS);
        monitor.unhealthy("waiting for the servers");
        Threads.persist(this::attend, log);
        if (fault != null) {
            throw new IllegalStateException("the proxy has failed", fault);
        }
    }

    /** Tells what each member was offered for a prefix, and why one route won. For any thread. */
    public Report explain(Prefix prefix) {
        return Explanation.of(prefix, ports.values(), Optional.ofNullable(proxy), policy.get());
    }

    @Override
    public void close() {
        Threads.stop(reloader);
        Threads.stop(routing);
        speaker.close();
    }

    private void attend() {
        try (Uplink servers = new Uplink(seat.network(), seat.identity(), options, Map.of())) {
            Exchange exchange = servers.exchange();
            String party = seat.network().peers().get(seat.index()).name();
            MemberProxy connected = new MemberProxy(
                    servers,
                    party,
                    member -> port(member, exchange).connect(member, policy::get),
                    this::onDecided,
                    options.kernel());
            Set<Address> own = connected.members().stream().map(Member::address).collect(Collectors.toSet());
            List.copyOf(Sets.difference(ports.keySet(), own))
                    .forEach(gone -> requireNonNull(ports.remove(gone)).retire());
            proxy = connected;
            monitor.healthy();
            log.accept("Connected to both servers as " + Joiner.on(", ").join(connected.members()) + ", "
                    + exchange.mode() + ".");
            try {
                connected.submit();
                while (true) {
                    connected.receive();
                }
            } finally {
                monitor.unhealthy("waiting for the servers");
                CompletableFuture.runAsync(this::beginGrace, routing).join();
            }
        }
    }

    private Port port(Member member, Exchange exchange) {
        Neighbour.Terms terms =
                new Neighbour.Terms(member.asn(), exchange.routeServerAsn(), exchange.mode() == Mode.EXPORT_ALL);
        Port known = ports.get(member.address());
        if (known != null && known.terms().equals(terms)) {
            return known;
        }
        Port port = new Port(member, terms, this::wake, () -> malformed.accept(1));
        ports.put(member.address(), port);
        if (known != null) {
            known.retire();
        }
        return port;
    }

    private Optional<Neighbour> neighbour(Address from) {
        Port port = ports.get(routers.members().getOrDefault(from, from));
        String refusal = "Refused BGP from " + from + ", which is no member of this proxy; see --router.";
        if (port == null && !ports.isEmpty() && !refusal.equals(lastRefusal)) {
            lastRefusal = refusal;
            log.accept(refusal);
        }
        return port == null || port.isIdle() ? Optional.empty() : Optional.of(port);
    }

    private void onDecided(Collection<Prefix> prefixes) {
        if (decided.addAll(prefixes)) {
            wake();
        }
    }

    private void wake() {
        if (!woken.getAndSet(true)) {
            try {
                routing.execute(guarded(this::route));
            } catch (RejectedExecutionException stopping) {
                return;
            }
        }
    }

    private void route() {
        woken.set(false);
        List<Prefix> due = List.copyOf(decided);
        due.forEach(decided::remove);
        MemberProxy connected = proxy;
        if (connected != null) {
            ports.values().forEach(port -> refresh(port, due, connected));
            connected.submit();
        }
    }

    private void beginGrace() {
        proxy = null;
        ports.values()
                .forEach(port ->
                        port.rib().retainAll(System.nanoTime() + routers.grace().toNanos()));
    }

    private void reviewRetained() {
        MemberProxy connected = proxy;
        for (Port port : ports.values()) {
            if (connected == null) {
                port.advertise(port.rib().expire());
            } else {
                refresh(port, List.copyOf(port.rib().retained()), connected);
            }
        }
    }

    private void reload() {
        if (policy.poll()) {
            Optional.ofNullable(proxy).ifPresent(MemberProxy::rerank);
        }
    }

    private static void refresh(Port port, List<Prefix> prefixes, MemberProxy connected) {
        for (List<Prefix> some : Lists.partition(prefixes, 1024)) {
            port.advertise(some.stream()
                    .filter(prefix -> port.rib().refresh(prefix, connected, port.member()))
                    .toList());
        }
    }

    /** A proxy that has a fault must end, or its routers would keep routes that nobody updates. */
    private Runnable guarded(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (PeerException | CancellationException seenByTheOwner) {
                return;
            } catch (RuntimeException | Error e) {
                fault = e;
                owner.interrupt();
            }
        };
    }

    private int sum(ToIntFunction<Port> value) {
        return ports.values().stream().mapToInt(value).sum();
    }
}
