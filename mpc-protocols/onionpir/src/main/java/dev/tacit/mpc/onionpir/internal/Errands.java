package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.spi.Link;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.spi.Messaging;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a client does under its own name and address: registering, asking the directory, and fetching tokens. */
record Errands(Messaging.Settings settings, Account account, Clock clock) {
    /** The lookups of every round, whatever the number of contacts. */
    static final int LOOKUPS = 16;

    private static final int DAYS_OF_TOKENS = 3;

    List<Agenda.Chore> chores(Instant now) {
        List<Agenda.Chore> chores = new ArrayList<>();
        if (Agenda.hasCome(account.nextLookup, settings.lookupInterval(), now)) {
            chores.add(new Agenda.Chore("lookup", now, Duration.ZERO, this::lookUp));
        }
        if (account.tokenKey.signum() > 0
                && !account.tokenKeyChanged
                && Agenda.hasCome(account.nextTokens, Duration.ofDays(1), now)) {
            chores.add(new Agenda.Chore("tokens", now, Duration.ZERO, this::fetchTokens));
        }
        return chores;
    }

    List<byte[]> call(byte operation, List<byte[]> fields) {
        try (Link link = OpenCalls.callAnonymously(settings.servers().peers().get(0), settings.options(), Wire.TOPIC)) {
            return Wire.call(link.channel(OpenServer.STREAM), operation, fields);
        }
    }

    /** Asks for the user's own key, and for those of the contacts that have waited longest. */
    private void lookUp() {
        Instant start = clock.instant();
        List<String> asked = account.read(() -> Stream.concat(
                        Stream.of(account.address),
                        account.contacts.values().stream()
                                .sorted(Comparator.comparing(
                                        contact -> contact.lookedUp.isAfter(start) ? Instant.EPOCH : contact.lookedUp))
                                .map(contact -> contact.address))
                .limit(LOOKUPS)
                .toList());
        Directory directory;
        Map<String, byte[]> keys;
        // The mirrors are left before any work that depends on what was found.
        try (PirClient mirrors = Directory.connect(settings.servers(), settings.options())) {
            directory = Directory.read(mirrors);
            keys = directory.lookUp(mirrors, asked, LOOKUPS);
        }
        account.update(() -> {
            learn(asked, keys, start);
            if (account.tokenKey.signum() == 0) {
                account.tokenKey = directory.tokens().modulus();
            }
            account.tokenKeyChanged |=
                    !account.tokenKey.equals(directory.tokens().modulus());
            account.tokensPerDay = directory.tokensPerDay();
            account.nextLookup = start.plus(settings.lookupInterval());
        });
    }

    private void learn(List<String> asked, Map<String, byte[]> keys, Instant now) {
        // A new registration takes a while to reach the mirrors.
        Instant patience = account.registered.plus(
                Comparators.max(Duration.ofHours(1), settings.lookupInterval().multipliedBy(2)));
        if (Arrays.equals(keys.get(account.address), Crypto.publicKey(account.secret))) {
            // An alarm stays, since whoever swapped the key may swap it back.
            account.stage = account.stage == Mailbox.Stage.KEY_SWAPPED ? account.stage : Mailbox.Stage.LISTED;
        } else if (account.stage == Mailbox.Stage.LISTED || now.isAfter(patience)) {
            account.stage = Mailbox.Stage.KEY_SWAPPED;
        }
        for (String address : asked.subList(1, asked.size())) {
            Contact contact = account.contact(address);
            contact.lookedUp = now;
            Optional.ofNullable(keys.get(address)).ifPresent(key -> contact.found(key, account.secret, now));
        }
    }

    /** Always asks for a whole day's worth, so that the request does not tell how many were used. A repeat is the same request. */
    private void fetchTokens() {
        Tokens key = new Tokens(account.read(() -> account.tokenKey));
        List<Tokens.Draft> unfinished = account.read(() -> account.drafts);
        List<Tokens.Draft> drafts =
                unfinished.isEmpty() ? key.drafts(account.read(() -> account.tokensPerDay)) : unfinished;
        List<byte[]> fields = account.change(() -> {
            account.drafts = drafts;
            return Stream.concat(
                            Stream.of(Wire.bytes(account.address), account.password),
                            drafts.stream().map(Tokens.Draft::blinded))
                    .toList();
        });
        List<byte[]> tokens = key.finish(drafts, call(Wire.TOKENS, fields));
        checkArgument(!tokens.isEmpty(), "the server signed with another key than the directory shows");
        account.update(() -> {
            account.tokens.addAll(tokens);
            while (account.tokens.size() > DAYS_OF_TOKENS * tokens.size()) {
                account.tokens.remove();
            }
            account.drafts = List.of();
            account.nextTokens = clock.instant().plus(Duration.ofDays(1));
        });
    }
}
