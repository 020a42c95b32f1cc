package dev.tacit.mpc.sixpack.internal.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.sixpack.internal.protocol.Change;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.MemberProxy;
import dev.tacit.mpc.sixpack.internal.protocol.Offer;
import dev.tacit.mpc.sixpack.internal.protocol.Router;
import dev.tacit.mpc.sixpack.internal.protocol.Uplink;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Loads a table through two servers and times single updates, checking the members' routes against the clear. */
public final class Drill implements AutoCloseable {
    /** The thesis's trace has 11 prefix updates a second. */
    private static final Duration PAUSE = Duration.ofMillis(20);

    private static final Duration WARM_UP_PAUSE = Duration.ofMillis(10);
    private static final int CHECKED_PREFIXES = 2000;

    private final Workload workload;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Uplink> uplinks = new CopyOnWriteArrayList<>();
    private final Map<String, MemberProxy> proxies = new ConcurrentHashMap<>();
    private final List<Queue<Change>> queues;
    private final CompletableFuture<Boolean> failure = new CompletableFuture<>();
    private final AtomicInteger undecided = new AtomicInteger();
    private volatile CompletableFuture<Long> decided = new CompletableFuture<>();

    private Drill(Workload workload) {
        this.workload = workload;
        this.queues = Stream.<Queue<Change>>generate(ConcurrentLinkedQueue::new)
                .limit(workload.members.size())
                .toList();
    }

    /** Runs it with two server processes, and reports. */
    public static Report run(Workload workload, int updates, Launch launch) throws IOException {
        try (ServerProcesses servers = new ServerProcesses(workload);
                Drill drill = new Drill(workload)) {
            servers.start(workload.mode, launch.options());
            Loopback.runRoles(servers.identities.stream()
                    .<Supplier<MemberProxy>>map(
                            identity -> () -> drill.connect(servers.network, identity, launch.options()))
                    .toList());
            long routes = workload.table.stream().mapToLong(List::size).sum();
            launch.notice(
                    String.format(Locale.ROOT, "Loading %,d routes to %,d prefixes.", routes, workload.table.size()));
            double loadSeconds = drill.load();
            double serverSeconds = servers.cpuTime().toMillis() / 1e3;
            double proxySeconds = ProcessHandle.current()
                            .info()
                            .totalCpuDuration()
                            .orElse(Duration.ZERO)
                            .toMillis()
                    / 1e3;
            launch.notice("Timing single updates.");
            drill.time(updates, WARM_UP_PAUSE);
            Map<Integer, Double> millis =
                    Quantiles.percentiles().indexes(50, 99, 100).compute(drill.time(updates, PAUSE));
            List<Long> peaks = servers.peakMegabytes();
            Map<String, Object> result = new LinkedHashMap<>();
            result.put("routes", routes);
            result.put("loadSeconds", loadSeconds);
            result.put("serverCpuSeconds", serverSeconds);
            result.put("proxyCpuSeconds", proxySeconds);
            millis.forEach((percentile, value) -> result.put("p" + percentile + "Millis", value));
            result.put("serverPeakMegabytes", peaks);
            return Report.of(
                    result,
                    List.of(
                            String.format(
                                    Locale.ROOT,
                                    "SIXPACK, %s: %,d members behind %,d proxies, %s.",
                                    workload.mode,
                                    workload.members.size(),
                                    servers.identities.size(),
                                    launch.options().insecurePlaintext() ? "no TLS" : "TLS"),
                            String.format(
                                    Locale.ROOT,
                                    "%,d prefixes with %,d routes reached every member in %.1f s.",
                                    workload.table.size(),
                                    routes,
                                    loadSeconds),
                            String.format(
                                    Locale.ROOT,
                                    "By then the servers had used %.0f s of processor time, and the proxies %.0f s.",
                                    serverSeconds,
                                    proxySeconds),
                            String.format(
                                    Locale.ROOT,
                                    "An update reached every member in %.1f ms (median), %.1f ms (99th percentile) and %.1f ms (worst of %,d).",
                                    millis.get(50),
                                    millis.get(99),
                                    millis.get(100),
                                    updates),
                            "The servers' peak resident memory in MB: " + peaks + "."));
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        uplinks.forEach(Uplink::close);
    }

    private MemberProxy connect(Network network, Identity identity, Options options) {
        Uplink servers = new Uplink(network, identity, options, Map.of());
        uplinks.add(servers);
        MemberProxy proxy = new MemberProxy(
                servers,
                identity.toString(),
                member -> Router.of(queues.get(Workload.numberOf(member)), workload.ranking(member)),
                this::onDecided,
                options.kernel());
        proxies.put(identity.toString(), proxy);
        threads.execute(() -> {
            try {
                while (true) {
                    proxy.receive();
                }
            } catch (RuntimeException | Error e) {
                failure.completeExceptionally(e);
                decided.completeExceptionally(e);
            }
        });
        return proxy;
    }

    private void onDecided(Collection<Prefix> prefixes) {
        if (!prefixes.isEmpty() && undecided.decrementAndGet() == 0) {
            decided.complete(System.nanoTime());
        }
    }

    /** Every member announces all that it has, at once. */
    private double load() {
        long start = System.nanoTime();
        workload.table.forEach(
                routes -> routes.forEach(route -> queues.get(route.member()).add(route.change())));
        queues.forEach(queue -> queue.add(new Change.Settled()));
        proxies.values().forEach(MemberProxy::submit);
        while (!proxies.values().stream().allMatch(MemberProxy::isComplete)) {
            pause(PAUSE);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        checkState(
                proxies.values().stream().allMatch(proxy -> proxy.prefixes().size() == workload.table.size()),
                "a proxy lacks prefixes");
        Stream.generate(workload::anyPrefix).limit(CHECKED_PREFIXES).forEach(this::check);
        return seconds;
    }

    /** Returns for each update the milliseconds from its proxy's getting it until the last proxy has decided. */
    private double[] time(int updates, Duration pause) {
        double[] millis = new double[updates];
        for (int i = 0; i < updates; i++) {
            List<Workload.Announcement> routes = workload.anyPrefix();
            Workload.Announcement update = workload.change(routes);
            undecided.set(proxies.size());
            decided = new CompletableFuture<>();
            pause(pause);
            long start = System.nanoTime();
            queues.get(update.member()).add(update.change());
            requireNonNull(proxies.get(workload.members.get(update.member()).party()))
                    .submit();
            millis[i] = (decided.join() - start) / 1e6;
            check(routes);
        }
        return millis;
    }

    private void check(List<Workload.Announcement> routes) {
        for (MemberProxy proxy : proxies.values()) {
            for (Member member : proxy.members()) {
                List<Route> held = proxy.offers(member, routes.get(0).change().prefix()).stream()
                        .filter(Offer::held)
                        .map(offer -> offer.route().orElseThrow())
                        .toList();
                checkState(held.equals(workload.expected(member, routes)), "%s has the wrong routes", member);
            }
        }
    }

    private void pause(Duration time) {
        Uninterruptibles.sleepUninterruptibly(time);
        if (failure.isDone()) {
            failure.join();
        }
    }
}
