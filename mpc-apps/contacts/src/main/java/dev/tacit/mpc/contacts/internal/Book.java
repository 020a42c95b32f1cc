package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.psi.ContactClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A client's address book.
 *
 * @param skipped the entries that are neither a number nor an address
 */
record Book(List<BookReader.Contact> contacts, long skipped) {
    private static final int MAX_ENTRIES = 1 << 17;

    static Book read(Launch launch, BookReader reader, Path file) throws IOException {
        long skippedBefore = reader.skipped();
        List<BookReader.Contact> contacts = new ArrayList<>();
        reader.read(file, launch, some -> {
            contacts.addAll(some);
            checkArgument(contacts.size() <= MAX_ENTRIES, "%s: is over the limit of %s contacts", file, MAX_ENTRIES);
        });
        return new Book(contacts, reader.skipped() - skippedBefore);
    }

    /**
     * Looks up each contact once, and reports every spelling of those that were found.
     *
     * @param forwarded what the servers sent each other, as far as this process knows
     */
    Report lookUp(Network servers, Options options, @Nullable String since, LongSupplier forwarded) {
        Set<String> distinct = contacts.stream().map(BookReader.Contact::normal).collect(ImmutableSet.toImmutableSet());
        long start = System.nanoTime();
        try (ContactClient client = new ContactClient(servers, options)) {
            long connected = System.nanoTime();
            Map<String, byte[]> found = since != null ? client.lookUpSince(since, distinct) : client.lookUp(distinct);
            Traffic traffic = client.traffic();
            Stats stats = new Stats(
                    Duration.ofNanos(connected - start),
                    Duration.ofNanos(System.nanoTime() - connected),
                    traffic.sent() + traffic.received() + forwarded.getAsLong(),
                    traffic.rounds(),
                    0);
            return report(found, distinct.size(), client.version(), since != null && client.follows(since), stats);
        }
    }

    private Report report(Map<String, byte[]> found, int asked, String version, boolean onlyNew, Stats stats) {
        Map<String, String> values = new LinkedHashMap<>();
        for (BookReader.Contact contact : contacts) {
            byte[] value = found.get(contact.normal());
            if (value != null) {
                values.put(contact.entry().text(), new String(value, StandardCharsets.UTF_8));
            }
        }
        List<String> lines = new ArrayList<>(List.of(String.format(
                Locale.ROOT,
                "%,d of %s %s in version %s.",
                found.size(),
                Counted.of(asked, "contact"),
                String.format(found.size() == 1 ? "is a %suser" : "are %susers", onlyNew ? "new or changed " : ""),
                version)));
        values.forEach((spelling, value) -> lines.add((spelling + "  " + value).strip()));
        return Report.of(
                ImmutableMap.of(
                        "matches",
                        List.copyOf(values.keySet()),
                        "values",
                        Maps.filterValues(values, value -> !value.isEmpty()),
                        "skipped",
                        skipped,
                        "version",
                        version,
                        "onlyNew",
                        onlyNew),
                lines,
                stats);
    }
}
