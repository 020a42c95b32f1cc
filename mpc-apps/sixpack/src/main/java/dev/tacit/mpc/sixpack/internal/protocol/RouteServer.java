package dev.tacit.mpc.sixpack.internal.protocol;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.spi.Link;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One of the two route servers of SIXPACK (Demmler's thesis, 6.5). It learns who announces and withdraws which prefix,
 * and the first learns the padded sizes. Paths, policies, rankings and outcomes stay hidden unless the two collude.
 * It never waits for a proxy. For one thread, except {@link #prefer}.
 */
public final class RouteServer implements AutoCloseable {
    /** How proxies come and go, each by the name of its party. */
    public interface Door {
        /** Waits for a proxy's link, on that proxy's own thread. */
        Link accept(String party);

        /** Hears on the same thread that a proxy did not come, or did not greet. Throwing ends the server. */
        void absent(String party, PeerException reason);

        /** Hears that a proxy has reached both servers. */
        void joined(String party);

        /** Hears that a proxy has gone, and whether it had told all its routes. Returns whether they stay. */
        boolean left(String party, PeerException reason, boolean settled);
    }

    /** What a server has counted. The sizes of sealed routes are the first server's alone. */
    public record Tally(
            long batches,
            long announcements,
            long withdrawals,
            long lostPeerings,
            long selections,
            int prefixes,
            int proxies,
            long backlog,
            int preparedRuns,
            Multiset<Integer> sealedSizes) {}

    /** A proxy that has joined, and how far it has read the log. */
    private static final class Reader {
        final Visit visit;
        long cursor;
        int unacknowledged;

        Reader(Visit visit) {
            this.visit = visit;
        }
    }

    private record Asked(Visit by, Request request) {}

    private final Exchange exchange;
    private final Roster roster;
    private final Door door;
    private final Circuits circuits;
    private final ExportAll exportAll;
    private final SelectBest selectBest;
    private final RouteLog log;
    private final Sequencer sequencer;
    private final Reception reception;
    private final NavigableMap<Integer, Reader> readers = new TreeMap<>();

    private final Multiset<Class<?>> kinds = HashMultiset.create();
    private final Multiset<Integer> sealedSizes = TreeMultiset.create();
    private volatile int[] portPreferences;
    private long batches;
    private long selections;
    private int turn;

    /** Takes the session with the other server, and starts to let proxies in. */
    public RouteServer(Exchange exchange, Session session, Door door, Map<Address, Integer> ports) {
        this.exchange = exchange;
        this.roster = exchange.roster();
        this.door = door;
        this.portPreferences = byNumber(roster, ports);
        this.circuits = new Circuits(session);
        this.exportAll = new ExportAll(circuits, roster.size());
        this.selectBest = new SelectBest(circuits, roster.size());
        this.log = new RouteLog(roster.size());
        exportAll.expectUpdates();
        if (exchange.mode() == Mode.SELECT_BEST) {
            selectBest.expectUpdates();
        }
        int parties = roster.parties().size();
        this.sequencer = circuits.isFirst() ? new Leader(session, parties) : new Follower(session, parties);
        this.reception = new Reception(roster, sequencer, door);
    }

    /** Waits for a listener's next link from a proxy. */
    public static Link accept(Listener listener, Peer proxy, Map<String, String> terms) {
        return listener.acceptLink(proxy, Messages.TOPIC, terms);
    }

    /** Replaces the first server's port preferences, from any thread, and has every contested prefix selected again. */
    public void prefer(Map<Address, Integer> ports) {
        int[] preferences = byNumber(roster, ports);
        if (sequencer instanceof Leader leader && !Arrays.equals(preferences, portPreferences)) {
            portPreferences = preferences;
            leader.rerank();
        }
    }

    /**
     * Does what is due, together with the other server, waiting under a second if nothing is. Returns the number of
     * updates that it took.
     */
    public int dispatch() {
        List<Asked> asked = new ArrayList<>();
        for (Step step : sequencer.next(readers.values().stream().anyMatch(this::isDue), circuits.isStocked())) {
            switch (step.kind()) {
                case JOIN -> join(sequencer.visit(step.party()));
                case TAKE -> take(reader(step), asked);
                case BEAT -> reader(step).visit.send(new byte[] {Messages.BEAT});
                case LEAVE -> leave(reader(step).visit);
                case RERANK -> log.mark(new Update.Rerank());
                case PREPARE -> circuits.prepare();
                case FORGET -> throw new IllegalStateException("that step is the sequencer's own");
            }
        }
        export();
        select(asked);
        log.trim(slowestCursor());
        int updates = asked.stream()
                .mapToInt(each -> each.request().batch().updates().size())
                .sum();
        batches += updates > 0 ? 1 : 0;
        return updates;
    }

    /** Returns the counts so far. */
    public Tally tally() {
        return new Tally(
                batches,
                kinds.count(Update.Announce.class),
                kinds.count(Update.Withdraw.class),
                kinds.count(Update.WithdrawAll.class),
                selections,
                log.prefixes(),
                readers.size(),
                log.end() - slowestCursor(),
                circuits.prepared(),
                ImmutableMultiset.copyOf(sealedSizes));
    }

    /** Returns the members that have a route to a prefix. */
    public List<Member> announcers(Prefix prefix) {
        return log.routes(prefix).stream()
                .map(route -> roster.get(route.announcer))
                .toList();
    }

    /** Hangs up on every proxy. */
    @Override
    public void close() {
        reception.close();
    }

    Stats stats() {
        return circuits.stats();
    }

    private void join(Visit visit) {
        readers.put(visit.party, new Reader(visit));
        visit.send(exchange.encode());
        door.joined(roster.parties().get(visit.party));
    }

    private void leave(Visit visit) {
        visit.dismiss("lost its link to the other server");
        readers.remove(visit.party);
        boolean settled = IntStream.of(visit.members).allMatch(log::isSettled);
        if (!door.left(roster.parties().get(visit.party), visit.ending().orElseThrow(), settled)) {
            for (int member : visit.members) {
                kinds.add(Update.WithdrawAll.class);
                log.withdrawAll(member);
                log.mark(new Update.Settled(member));
            }
        }
        sequencer.release(visit.party);
    }

    private void take(Reader reader, List<Asked> asked) {
        Request request = reader.visit.inbox().remove();
        reader.unacknowledged = Math.max(0, reader.unacknowledged - request.acknowledged());
        ByteBuffer shares = ByteBuffer.wrap(request.shares());
        for (Update update : request.batch().updates()) {
            kinds.add(update.getClass());
            if (update instanceof Update.Announce announce) {
                announce(reader.visit, announce, shares);
            } else if (update instanceof Update.Withdraw withdraw) {
                log.withdraw(withdraw);
            } else if (update instanceof Update.WithdrawAll) {
                log.withdrawAll(update.announcer());
            } else {
                log.mark(update);
            }
        }
        if (request.wantsAnswer()) {
            asked.add(new Asked(reader.visit, request));
        }
    }

    private void announce(Visit visit, Update.Announce update, ByteBuffer shares) {
        ExportAll.Route route =
                new ExportAll.Route(new byte[RouteCipher.KEY_BYTES], new byte[Policies.bytes(roster.size())]);
        shares.get(route.key()).get(route.policy());
        log.announce(update, route);
        if (circuits.isFirst()) {
            sealedSizes.add(update.sealed().length);
        }
        Member member = roster.get(update.announcer());
        if (log.announcedBy(update.announcer()) > member.prefixLimit()) {
            log.withdraw(new Update.Withdraw(update.announcer(), update.prefix()));
            visit.dismiss("is over the limit of " + member.prefixLimit() + " prefixes for " + member);
        }
    }

    /** Serves the proxies that are furthest along, and in turn one group of those that lag. */
    private void export() {
        NavigableMap<Long, List<Reader>> byCursor = readers.values().stream()
                .filter(this::isDue)
                .collect(Collectors.groupingBy(reader -> reader.cursor, TreeMap::new, Collectors.toList()));
        if (!byCursor.isEmpty()) {
            export(byCursor.pollLastEntry().getValue());
        }
        if (!byCursor.isEmpty()) {
            export(List.copyOf(byCursor.values()).get(Math.floorMod(turn++, byCursor.size())));
        }
    }

    private void export(List<Reader> group) {
        RouteLog.Page page = log.read(group.get(0).cursor);
        List<ExportAll.Route> routes = page.lines().stream()
                .map(RouteLog.Line::shares)
                .filter(Objects::nonNull)
                .toList();
        byte[][] keys = exportAll.run(routes, Lists.transform(group, reader -> reader.visit.members));
        byte[] head = {Messages.DELIVERY};
        if (circuits.isFirst()) {
            head = Bytes.concat(
                    head,
                    Longs.toByteArray(page.cursor()),
                    new byte[] {(byte) (page.last() ? 1 : 0)},
                    new Batch(Lists.transform(page.lines(), RouteLog.Line::update)).encode(true));
        }
        for (int i = 0; i < group.size(); i++) {
            Reader reader = group.get(i);
            reader.visit.send(Bytes.concat(head, keys[i]));
            reader.cursor = page.cursor();
            reader.unacknowledged++;
        }
    }

    /** Selects for whichever proxies have ranked by now. */
    private void select(List<Asked> asked) {
        int[] ports = portPreferences;
        List<SelectBest.Contest> contests = new ArrayList<>();
        for (Asked each : asked) {
            int at = each.request().batch().announcements() * Request.secretBytes(roster);
            for (Request.Question question : each.request().questions()) {
                if (isCurrent(each.request(), question)) {
                    List<SelectBest.Candidate> routes = log.routes(question.prefix()).stream()
                            .map(route -> new SelectBest.Candidate(
                                    requireNonNull(route.value.shares()).policy(), ports[route.announcer]))
                            .toList();
                    contests.add(new SelectBest.Contest(
                            routes, each.by().members, each.request().shares(), at));
                    selections += each.by().members.length;
                }
                at += question.routes() * each.by().members.length;
            }
        }
        Iterator<byte[]> winners = Arrays.asList(selectBest.run(contests)).iterator();
        for (Asked each : asked) {
            byte[] outdated = new byte[each.by().members.length * SelectBest.WINNER.bytes()];
            Arrays.fill(outdated, (byte) (circuits.isFirst() ? Messages.OUTDATED : 0));
            List<Request.Question> questions = each.request().questions();
            ByteBuffer answer =
                    ByteBuffer.allocate(1 + questions.size() * outdated.length).put(Messages.ANSWER);
            questions.forEach(question -> answer.put(isCurrent(each.request(), question) ? winners.next() : outdated));
            each.by().send(answer.array());
        }
    }

    private boolean isCurrent(Request request, Request.Question question) {
        return log.isCurrent(question.prefix(), question.routes(), request.cursor());
    }

    private boolean isDue(Reader reader) {
        return reader.cursor < log.end() && reader.unacknowledged < Messages.DELIVERY_WINDOW;
    }

    private long slowestCursor() {
        return readers.values().stream()
                .mapToLong(reader -> reader.cursor)
                .min()
                .orElse(log.end());
    }

    private Reader reader(Step step) {
        return requireNonNull(readers.get(step.party()));
    }

    private static int[] byNumber(Roster roster, Map<Address, Integer> ports) {
        return roster.members().stream()
                .mapToInt(member -> ports.getOrDefault(member.address(), 0))
                .toArray();
    }
}
