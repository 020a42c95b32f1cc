package dev.tacit.mpc.sixpack.internal.protocol;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The members' side of SIXPACK (Demmler's thesis, 6.5), for the one or more members of a party: it seals and shares
 * their routes, opens those that they may have, and ranks them. Of any other route it learns the prefix, the announcer
 * and the padded size. What it sends, and when, follows from public facts alone. One thread calls {@link #receive}, and
 * any the rest.
 */
public final class MemberProxy {
    /**
     * A proxy that lags ranks only once it has caught up, since more routes to the same prefixes are on their way, or else
     * after so many deliveries.
     */
    private static final int LONGEST_LAG = 2048;

    private final Uplink servers;
    private final Roster roster;
    private final int[] numbers;
    private final List<Member> members;
    private final List<Router> routers;
    private final Consumer<Collection<Prefix>> onDecided;
    private final AesCtr random;
    private final RouteCipher cipher = new RouteCipher();
    private final MemberTable table;

    /** The contested prefixes that have changed and are yet to be ranked. */
    private final Set<Prefix> unranked = new LinkedHashSet<>();
    /** Those that have been ranked, by the serial of the request whose answer counts. */
    private final Map<Prefix, Integer> asked = new HashMap<>();

    private final Queue<Request> unanswered = new ArrayDeque<>();
    private final BitSet settling = new BitSet();
    private final BitSet settled = new BitSet();
    private long cursor;
    private long lag;
    private int serial;
    private int unacknowledged;
    private int turn;

    /**
     * Starts with an empty table.
     *
     * @param onDecided hears, under this object's lock, of prefixes whose {@link #offers} may have changed
     */
    public MemberProxy(
            Uplink servers,
            String party,
            Function<Member, Router> routers,
            Consumer<Collection<Prefix>> onDecided,
            Kernel kernel) {
        this.servers = servers;
        this.roster = servers.exchange().roster();
        this.numbers = roster.numbersOf(party);
        checkArgument(numbers.length > 0, "the servers know this certificate by another name than %s", party);
        this.members = IntStream.of(numbers).mapToObj(roster::get).toList();
        this.routers = members.stream().map(routers).toList();
        this.onDecided = onDecided;
        this.random = AesCtr.random(kernel);
        this.table = new MemberTable(servers.exchange(), this.routers);
    }

    /** Returns the members and the rules. */
    public Exchange exchange() {
        return servers.exchange();
    }

    /** Returns whom it speaks for. */
    public List<Member> members() {
        return members;
    }

    /** Returns the prefixes that anybody announces. */
    public synchronized List<Prefix> prefixes() {
        return List.copyOf(table.prefixes());
    }

    /** Returns what one of its members knows of every route to a prefix. */
    public synchronized List<Offer> offers(Member member, Prefix prefix) {
        return table.offers(Arrays.binarySearch(numbers, roster.numberOf(member.address())), prefix);
    }

    /** Returns whether a prefix waits for no selection. */
    public synchronized boolean isDecided(Prefix prefix) {
        return !unranked.contains(prefix) && !asked.containsKey(prefix);
    }

    /** Returns whether a route of an announcer that is missing here is gone, and not merely yet to come. */
    public synchronized boolean isSettled(Address announcer) {
        return !roster.contains(announcer) || settled.get(roster.numberOf(announcer));
    }

    /** Returns whether every member of the exchange has told all its routes, and every prefix is decided. */
    public synchronized boolean isComplete() {
        return settled.cardinality() == roster.size() && unranked.isEmpty() && asked.isEmpty() && unanswered.isEmpty();
    }

    /** Sends the routers' changes and the ranks that are due, as far as the servers have room for them. */
    public synchronized void submit() {
        while (unanswered.size() < Messages.REQUEST_WINDOW) {
            ByteArrayOutputStream secrets = new ByteArrayOutputStream();
            List<Update> updates = seal(secrets);
            List<Request.Question> questions = lag == 0 || lag > LONGEST_LAG ? rank(secrets) : List.of();
            if (updates.isEmpty() && questions.isEmpty()) {
                return;
            }
            send(updates, questions, secrets.toByteArray());
        }
    }

    /** Decides every prefix again, after a ranking has changed. To ask only about some would show the servers which. */
    public synchronized void rerank() {
        touch(table.prefixes());
        submit();
    }

    /** Waits for the servers' next message, and acts on it. */
    public void receive() {
        Uplink.Reply reply = servers.receive();
        synchronized (this) {
            try {
                if (reply.kind() == Messages.DELIVERY) {
                    receiveRoutes(reply);
                } else if (reply.kind() == Messages.ANSWER) {
                    receiveWinners(reply);
                }
            } catch (IllegalArgumentException | BufferUnderflowException e) {
                throw servers.reject("it does not fit what is due");
            }
            submit();
            if (reply.kind() == Messages.BEAT || unacknowledged >= Messages.DELIVERY_WINDOW / 2) {
                send(List.of(), List.of(), new byte[0]);
            }
        }
    }

    private List<Update> seal(ByteArrayOutputStream secrets) {
        List<Update> updates = new ArrayList<>();
        for (int idle = 0; idle < numbers.length && updates.size() < Batch.LIMIT; idle++) {
            turn = (turn + 1) % numbers.length;
            Router router = routers.get(turn);
            while (updates.size() < Batch.LIMIT) {
                Optional<Change> next = router.nextChange();
                if (next.isEmpty()) {
                    break;
                }
                updates.add(seal(numbers[turn], next.get(), secrets));
            }
        }
        return updates;
    }

    private Update seal(int member, Change change, ByteArrayOutputStream secrets) {
        if (change instanceof Change.Announce announce) {
            byte[] key = random.nextBytes(RouteCipher.KEY_BYTES);
            secrets.writeBytes(key);
            secrets.writeBytes(Policies.encode(announce.policy(), roster.get(member), roster));
            return cipher.seal(member, announce.prefix(), announce.route(), key);
        }
        if (change instanceof Change.Withdraw withdraw) {
            return new Update.Withdraw(member, withdraw.prefix());
        }
        return change instanceof Change.Settled ? new Update.Settled(member) : new Update.WithdrawAll(member);
    }

    /** Ranks every route, also those that were denied, so that the message's size says nothing. */
    private List<Request.Question> rank(ByteArrayOutputStream secrets) {
        List<Request.Question> questions = new ArrayList<>();
        int full = secrets.size() + Request.RANKS;
        for (Iterator<Prefix> due = unranked.iterator();
                due.hasNext() && questions.size() < Request.QUESTIONS && secrets.size() < full; ) {
            Prefix prefix = due.next();
            due.remove();
            byte[] ranks = SelectBest.shortlist(table.ranks(prefix), numbers.length);
            secrets.writeBytes(ranks);
            questions.add(new Request.Question(prefix, ranks.length / numbers.length));
            asked.put(prefix, serial);
        }
        return questions;
    }

    private void send(List<Update> updates, List<Request.Question> questions, byte[] secrets) {
        List<Request> halves = XorShares.split(secrets, random).stream()
                .map(share -> new Request(serial, unacknowledged, cursor, new Batch(updates), questions, share))
                .toList();
        serial++;
        unacknowledged = 0;
        if (halves.get(0).wantsAnswer()) {
            unanswered.add(halves.get(0));
        }
        servers.send(halves.get(0).encode(true), halves.get(1).encode(false));
    }

    private void receiveRoutes(Uplink.Reply reply) {
        cursor = reply.first().getLong();
        boolean last = reply.first().get() != 0;
        Batch batch = Batch.read(reply.first(), announcer -> announcer < roster.size());
        ByteBuffer keys = combine(reply, batch.announcements() * numbers.length * RouteCipher.KEY_BYTES);
        Set<Prefix> changed = new LinkedHashSet<>();
        for (Update update : batch.updates()) {
            if (update instanceof Update.Announce announce) {
                open(announce, keys);
                changed.add(announce.prefix());
            } else if (update instanceof Update.Withdraw withdraw) {
                table.remove(withdraw.prefix(), withdraw.announcer());
                changed.add(withdraw.prefix());
            } else if (update instanceof Update.Settled) {
                settling.set(update.announcer());
            } else {
                table.prefixes().stream().filter(table::needsSelecting).sorted().forEach(changed::add);
            }
        }
        // A route that was replaced since its announcer settled comes later in the log.
        if (last) {
            settled.or(settling);
        }
        lag = last ? 0 : lag + 1;
        unacknowledged++;
        touch(changed);
    }

    /** Each member has the route's key or the dummy key, which is zero. */
    private void open(Update.Announce update, ByteBuffer keys) {
        long[] exported = new long[(numbers.length + 63) / 64];
        long high = 0;
        long low = 0;
        for (int member = 0; member < numbers.length; member++) {
            long first = keys.getLong();
            long second = keys.getLong();
            long any = first | second;
            exported[member >> 6] |= (any | -any) >>> 63 << member;
            high |= first;
            low |= second;
        }
        byte[] key = ByteBuffer.allocate(RouteCipher.KEY_BYTES)
                .putLong(high)
                .putLong(low)
                .array();
        Optional<Route> route = cipher.openOrDecoy(update, key, (high | low) == 0);
        // A route that does not open counts as denied: to complain would show the servers that its key arrived.
        table.put(
                update.prefix(),
                update.announcer(),
                route.orElse(RouteCipher.DECOY),
                route.isPresent() ? BitSet.valueOf(exported) : new BitSet());
    }

    private void receiveWinners(Uplink.Reply reply) {
        checkArgument(!unanswered.isEmpty());
        Request request = unanswered.remove();
        CharBuffer winners = combine(reply, request.questions().size() * numbers.length * SelectBest.WINNER.bytes())
                .order(ByteOrder.LITTLE_ENDIAN)
                .asCharBuffer();
        List<Prefix> decided = new ArrayList<>();
        for (Request.Question question : request.questions()) {
            char[] positions = new char[numbers.length];
            winners.get(positions);
            if (positions[0] != Messages.OUTDATED && asked.remove(question.prefix(), request.serial())) {
                table.putWinners(question.prefix(), positions);
                decided.add(question.prefix());
            }
        }
        onDecided.accept(decided);
    }

    private void touch(Collection<Prefix> changed) {
        List<Prefix> decided = new ArrayList<>();
        for (Prefix prefix : changed) {
            asked.remove(prefix);
            if (table.needsSelecting(prefix)) {
                unranked.add(prefix);
            } else {
                unranked.remove(prefix);
                decided.add(prefix);
            }
        }
        onDecided.accept(decided);
    }

    private static ByteBuffer combine(Uplink.Reply reply, int length) {
        checkArgument(reply.first().remaining() == length && reply.second().remaining() == length);
        return ByteBuffer.wrap(XorShares.combine(Messages.rest(reply.first()), Messages.rest(reply.second())));
    }
}
