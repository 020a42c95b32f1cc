package dev.tacit.mpc.sixpack.internal.service;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.protocol.Exchange;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Roles;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import dev.tacit.mpc.sixpack.internal.protocol.RouteServer;
import dev.tacit.mpc.spi.Link;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * One operator's route server, for as long as it runs. It stores nothing: whenever the link between the servers is lost
 * or the members change, both start a new term with an empty table, and the proxies fill it again.
 */
public final class ServerService {
    /** What both operators must choose alike. */
    public record Rules(Mode mode, long routeServerAsn, boolean stable) {}

    /** What an operator may change while the server runs. */
    public record Files(Reloaded<MemberList> members, Reloaded<Map<Address, Integer>> portPreferences) {}

    private final Launch.Seat seat;
    private final Network servers;
    private final InetSocketAddress address;
    private final Options options;
    private final Rules rules;
    private final Files files;
    private final Monitor monitor;
    private final Consumer<String> log;
    private final ServerMeters meters;

    /** Describes a server that is one of the first two parties of its network. */
    public ServerService(
            Launch.Seat seat, InetSocketAddress address, Launch launch, Rules rules, Files files, Monitor monitor) {
        this.seat = seat;
        this.servers = Network.of(seat.network().peers().subList(0, Roles.SERVERS));
        this.address = address;
        this.options = launch.options()
                .withSetting("--mode", rules.mode().toString())
                .withSetting("--rs-asn", Long.toString(rules.routeServerAsn()))
                .withSetting("--stable-routes", Boolean.toString(rules.stable()))
                .withSetting(
                        "--timeout", Long.toString(launch.options().timeout().toSeconds()));
        this.rules = rules;
        this.files = files;
        this.monitor = monitor;
        this.log = launch::notice;
        this.meters = new ServerMeters(
                monitor,
                () -> files.members().isFailing() || files.portPreferences().isFailing());
    }

    /** Serves until this thread is interrupted. */
    @SuppressWarnings("FutureReturnValueIgnored") // Polling reports its own failures.
    public void run() {
        ScheduledExecutorService reloader = Executors.newSingleThreadScheduledExecutor(Threads.named("tacit-reload"));
        Runnable poll = () -> {
            files.members().poll();
            files.portPreferences().poll();
        };
        reloader.scheduleWithFixedDelay(poll, 0, Reloaded.PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        try {
            Threads.persist(this::serveTerm, log);
        } finally {
            Threads.stop(reloader);
        }
    }

    private void serveTerm() {
        monitor.unhealthy("waiting for the other server");
        MemberList list = files.members().get();
        List<Peer> callers = new ArrayList<>(list.proxies().values());
        callers.addAll(servers.peers().subList(seat.index() + 1, Roles.SERVERS));
        try (Listener listener = Listener.bind(address, seat.identity(), callers, options);
                Session session = listener.join(servers)) {
            Consensus consensus = new Consensus(session, log);
            Membership agreed = consensus.agree(list.membership());
            if (agreed.certificates().isEmpty()) {
                monitor.unhealthy("the operators have no member in common");
                awaitChange(consensus, agreed, ports -> {});
            } else {
                dispatch(session, new Entrance(listener, list), consensus, agreed);
            }
            log.accept("The members have changed.");
        } finally {
            meters.endTerm();
        }
    }

    private void dispatch(Session session, Entrance entrance, Consensus consensus, Membership agreed) {
        Roster roster = new Roster(agreed.certificates().keySet());
        Exchange exchange = new Exchange(roster, rules.mode(), rules.routeServerAsn(), rules.stable());
        ExecutorService watcher = Executors.newSingleThreadExecutor(Threads.named("tacit-members"));
        try (RouteServer server = new RouteServer(
                exchange, session, entrance, files.portPreferences().get())) {
            CompletableFuture<?> change =
                    CompletableFuture.runAsync(() -> awaitChange(consensus, agreed, server::prefer), watcher);
            meters.beginTerm(roster.size());
            monitor.healthy();
            log.accept("Serving " + Counted.of(roster.size(), "member") + ", " + rules.mode() + ".");
            try {
                while (!change.isDone()) {
                    server.dispatch();
                    meters.update(server.tally());
                }
            } catch (PeerException e) {
                // The other server may have been the quicker to act on a change.
                if (!change.isDone() || change.isCompletedExceptionally()) {
                    throw e;
                }
            }
            try {
                change.join();
            } catch (CompletionException e) {
                Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
                throw e;
            }
        } finally {
            monitor.unhealthy("waiting for the other server");
            Threads.stop(watcher);
        }
    }

    private void awaitChange(Consensus consensus, Membership agreed, Consumer<Map<Address, Integer>> ports) {
        do {
            Threads.pause(Reloaded.PERIOD);
            ports.accept(files.portPreferences().get());
        } while (consensus.agree(files.members().get().membership()).equals(agreed));
    }

    /** Lets proxies come and go as they please. */
    private final class Entrance implements RouteServer.Door {
        private final Listener listener;
        private final MemberList list;
        private final Map<String, String> complaints = new ConcurrentHashMap<>();

        Entrance(Listener listener, MemberList list) {
            this.listener = listener;
            this.list = list;
        }

        @Override
        public Link accept(String party) {
            return RouteServer.accept(listener, requireNonNull(list.proxies().get(party)), Map.of());
        }

        @Override
        public void absent(String party, PeerException reason) {
            if (complaints.putIfAbsent(party, reason.problem()) == null) {
                log.accept("Still waiting: " + reason.getMessage() + ".");
            }
            // A certificate that has lapsed fails without waiting.
            Threads.pause(Reloaded.PERIOD);
        }

        @Override
        public void joined(String party) {
            complaints.remove(party);
            log.accept(party + " has joined.");
        }

        @Override
        public boolean left(String party, PeerException reason, boolean settled) {
            log.accept("Withdrawing the routes of " + party + ": " + reason.getMessage() + ".");
            return false;
        }
    }
}
