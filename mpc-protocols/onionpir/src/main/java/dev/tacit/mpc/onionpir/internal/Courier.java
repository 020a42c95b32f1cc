package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.spi.Link;
import dev.tacit.mpc.spi.Messaging;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a client does anonymously: reading and writing drops, each over a connection and a circuit of its own. */
final class Courier {
    private static final int POLLS_BEFORE_RETRANSMITTING = 30;
    private static final int POLLS_OF_OPENING = 10;
    private static final int MAX_REQUESTS = 100;
    private static final Duration BETWEEN_INVITATIONS = Duration.ofDays(7);

    private final Messaging.Settings settings;
    private final Account account;
    private final Clock clock;
    private final byte[] circuitKey = Crypto.random(Crypto.KEY);
    /** When each conversation, and under the empty name the public drop, was first listed since the client woke. */
    private final Map<String, Opening> openings = new HashMap<>();

    /** A time over which first accesses are spread. */
    private record Opening(Instant start, Duration length) {}

    Courier(Messaging.Settings settings, Account account, Clock clock) {
        this.settings = settings;
        this.account = account;
        this.clock = clock;
    }

    List<Agenda.Chore> chores(Instant now) {
        Duration poll = settings.pollInterval();
        List<Agenda.Chore> chores =
                new ArrayList<>(List.of(chore("invitations", opening("", true, now), poll, this::readInvitations)));
        for (Contact contact : account.contacts.values()) {
            contact.keyed().ifPresent(keyed -> {
                boolean heard = keyed.inbox().hasHeard();
                Opening opening = opening(name(keyed.key()), heard, now);
                keyed.inbox()
                        .drops(now)
                        .forEach(drop -> chores.add(
                                chore("read " + name(drop.id()), opening, poll, () -> read(contact, keyed, drop))));
                if (contact.hasNewKey() || account.tokenKeyChanged) {
                    return;
                }
                if (keyed.inbox().owes()
                        || keyed.outbox().hasWork(heard, now, poll.multipliedBy(POLLS_BEFORE_RETRANSMITTING))) {
                    chores.add(chore("write " + contact.address, opening, poll.dividedBy(2), () -> write(keyed)));
                }
                if (!heard && Agenda.hasCome(contact.nextInvitation, BETWEEN_INVITATIONS, now)) {
                    chores.add(chore("invite " + contact.address, opening, poll, () -> invite(contact, keyed)));
                }
            });
        }
        return chores;
    }

    /** Spreads the next accesses out again, as after a start. */
    void wake() {
        openings.clear();
    }

    /** A new conversation opens over a whole interval between lookups, so that it cannot be tied to one. */
    private Opening opening(String conversation, boolean established, Instant now) {
        Duration brief = Comparators.min(
                settings.lookupInterval(), settings.pollInterval().multipliedBy(POLLS_OF_OPENING));
        return openings.computeIfAbsent(
                conversation, name -> new Opening(now, established ? brief : settings.lookupInterval()));
    }

    /** Each chore has its own moment of the opening, or an invitation would name the owner of the drops touched beside it. */
    private Agenda.Chore chore(String name, Opening opening, Duration meanDelay, Runnable work) {
        return new Agenda.Chore(
                name,
                opening.start().plusMillis(Crypto.millisWithin(opening.length(), circuitKey, name)),
                meanDelay,
                work);
    }

    static Instant afterInvitation(Instant now) {
        return now.plus(BETWEEN_INVITATIONS);
    }

    private void invite(Contact contact, Contact.Keyed keyed) {
        put(Invitation.dropOf(keyed.key()), Invitation.seal(account.read(() -> account.address), keyed.key()));
        account.update(() -> contact.nextInvitation = afterInvitation(clock.instant()));
    }

    /** The public drop never rolls, and its positions start again when it has emptied; so it is always read whole. */
    private void readInvitations() {
        byte[] secret = account.read(() -> account.secret);
        List<String> senders = get(Invitation.dropOf(Crypto.publicKey(secret)), 0).values().stream()
                .flatMap(letter -> Invitation.open(secret, letter).stream())
                .toList();
        Predicate<String> isNew = sender -> !sender.equals(account.address)
                && account.requests.size() < MAX_REQUESTS
                && Stream.of(account.contacts.keySet(), account.requests, account.declined)
                        .noneMatch(known -> known.contains(sender));
        if (account.read(() -> senders.stream().anyMatch(isNew))) {
            account.update(() -> senders.stream().filter(isNew).forEachOrdered(account.requests::add));
        }
    }

    private void write(Contact.Keyed keyed) {
        record Draft(DeadDrop drop, Letter letter, int owed) {}
        Draft draft = account.read(() -> new Draft(
                DeadDrop.at(keyed.outbox().key(), clock.instant()),
                keyed.outbox().compose(keyed.inbox().hasHeard(), keyed.inbox()),
                keyed.inbox().owed()));
        put(draft.drop().id(), draft.letter().seal(draft.drop()));
        account.update(() -> {
            keyed.outbox().written(draft.drop(), draft.letter(), clock.instant());
            keyed.inbox().paid(draft.owed());
        });
    }

    private void read(Contact contact, Contact.Keyed keyed, DeadDrop drop) {
        Instant asked = clock.instant();
        SortedMap<Long, byte[]> letters =
                get(drop.id(), account.read(() -> keyed.inbox().position(drop)));
        if (!letters.isEmpty()) {
            account.update(() -> {
                // A letter that came too early is read again next time.
                long next = letters.lastKey() + 1;
                for (Map.Entry<Long, byte[]> each : letters.entrySet()) {
                    if (!Letter.open(drop, each.getValue())
                            .map(letter -> contact.read(keyed, drop, letter, asked))
                            .orElse(true)) {
                        next = Math.min(next, each.getKey());
                    }
                }
                keyed.inbox().advance(drop, next);
            });
        }
        if (drop.day() < DeadDrop.firstOpen(drop.key(), asked)) {
            account.update(() -> keyed.inbox().finish(drop));
        }
    }

    /** A token leaves the file before it is shown. Showing one twice would link two drops. */
    private void put(byte[] drop, byte[] letter) {
        checkArgument(
                account.read(() -> !account.tokens.isEmpty()),
                "today's tokens for sending are used up or have not come yet; messages wait until they do");
        try (Link link = connect(drop)) {
            Wire.call(
                    link.channel(OpenServer.STREAM),
                    Wire.PUT,
                    List.of(drop, account.change(account.tokens::remove), letter));
        }
    }

    private SortedMap<Long, byte[]> get(byte[] drop, long from) {
        SortedMap<Long, byte[]> letters = new TreeMap<>();
        try (Link link = connect(drop)) {
            for (int before = -Wire.PAGE;
                    letters.size() == before + Wire.PAGE && letters.size() < Wire.DROP_CAPACITY; ) {
                before = letters.size();
                List<byte[]> page = Wire.call(
                        link.channel(OpenServer.STREAM),
                        Wire.GET,
                        List.of(drop, Longs.toByteArray(letters.isEmpty() ? from : letters.lastKey() + 1)));
                page.stream()
                        .filter(entry -> entry.length == Long.BYTES + Wire.LETTER_BYTES)
                        .forEach(entry -> letters.put(
                                Longs.fromByteArray(entry), Arrays.copyOfRange(entry, Long.BYTES, entry.length)));
            }
        }
        return letters;
    }

    private Link connect(byte[] drop) {
        Peer server = settings.servers().peers().get(0);
        return settings.route()
                .proxy()
                .map(proxy -> OpenCalls.callThrough(proxy, name(drop), server, settings.options(), Wire.TOPIC))
                .orElseGet(() -> OpenCalls.callAnonymously(server, settings.options(), Wire.TOPIC));
    }

    /** Differs for every drop, and tells the proxy nothing about which it is. */
    private String name(byte[] drop) {
        return HexFormat.of().formatHex(Crypto.derive(circuitKey, "circuit", drop), 0, 16);
    }
}
