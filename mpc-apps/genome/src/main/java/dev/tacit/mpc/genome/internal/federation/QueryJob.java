package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.genome.internal.cohort.AttributeCode;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.engine.Tally;
import dev.tacit.mpc.spi.Channel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One server's side of a query, from the client's shares to its share of the count. */
final class QueryJob implements Job {
    private final GenomeServer.Settings settings;
    private final CohortStore store;
    private final Engine engine;
    private final String client;
    private final Request.Query query;
    private final byte[] bounds;
    private final byte[] message;

    QueryJob(
            GenomeServer.Settings settings,
            CohortStore store,
            Engine engine,
            Channel client,
            String name,
            Request.Query query) {
        this.settings = settings;
        this.store = store;
        this.engine = engine;
        this.client = name;
        this.query = query;
        this.bounds = client.receiveBytes(query.attributes().size() * Tally.CONDITION_BYTES);
        this.message = Json.receive(client, Json.MAX_MESSAGE);
    }

    @Override
    public Action check() throws IOException {
        checkArgument(settings.clients().contains(client), "%s is not a client of these servers", client);
        if (query.changes() != store.catalog().changes()) {
            throw new Refusal(Refusal.Reason.OUTDATED, "the cohorts have just changed; ask again");
        }
        if (settings.budget().left(settings.account(client)) == 0) {
            throw new Refusal(
                    Refusal.Reason.BUDGET,
                    client + " has used up its budget of " + settings.budget().queries() + " queries in "
                            + settings.budget().period().toDays() + " days");
        }
        List<Listing> cohorts = store.catalog().searched();
        checkArgument(
                cohorts.stream()
                        .noneMatch(cohort -> settings.inbox(cohort.provider()).has(query.id())),
                "a query needs a fresh id");
        List<Engine.Search> searches =
                engine.accept(message, query.variants(), Lists.transform(cohorts, Listing::shape));
        for (Listing cohort : cohorts) {
            // A damaged file shows now, and costs the client nothing.
            store.contents(cohort);
        }
        return session -> {
            settings.budget().charge(settings.account(client));
            return cohorts.isEmpty() ? new byte[Tally.COUNT.bytes()] : answer(session, cohorts, searches);
        };
    }

    private byte[] answer(Session session, List<Listing> cohorts, List<Engine.Search> searches) throws IOException {
        List<Engine.Matches> matches = new ArrayList<>();
        Map<String, Integer> providers = new LinkedHashMap<>();
        for (Listing cohort : cohorts) {
            matches.add(searches.get(matches.size())
                    .run(session, store.contents(cohort).slice(0, genomeBytes(cohort))));
            providers.merge(cohort.provider(), cohort.shape().patients(), Integer::sum);
        }
        Tally.Outcome outcome = new Tally(
                        List.copyOf(providers.values()),
                        cohorts.size(),
                        query.attributes().size(),
                        settings.rules().threshold(),
                        query.masks())
                .run(session, matches, bounds, attributes(cohorts));
        if (query.masks()) {
            deliver(cohorts, outcome.mask());
            // The client gets its answer only once both halves of every mask are on disk.
            Replication.meet(session);
        }
        return outcome.count();
    }

    /** Where a cohort lacks an attribute both shares are zero, which is {@link AttributeCode#MISSING}. */
    private byte[] attributes(List<Listing> cohorts) throws IOException {
        ByteArrayOutputStream shares = new ByteArrayOutputStream();
        for (String attribute : query.attributes()) {
            for (Listing cohort : cohorts) {
                int column = cohort.attributes().indexOf(attribute);
                int length = cohort.attributeBytes();
                shares.writeBytes(
                        column < 0
                                ? new byte[length]
                                : store.contents(cohort)
                                        .slice(genomeBytes(cohort) + column * length, length)
                                        .toByteArray());
            }
        }
        return shares.toByteArray();
    }

    private void deliver(List<Listing> cohorts, byte[] patients) throws IOException {
        ListMultimap<String, Mask> masks = LinkedListMultimap.create();
        int next = 0;
        for (Listing cohort : cohorts) {
            byte[] bits = new byte[(cohort.shape().patients() + 7) / 8];
            for (int patient = 0; patient < cohort.shape().patients(); patient++) {
                bits[patient / 8] |= (byte) (patients[next++] << patient % 8);
            }
            masks.put(
                    cohort.provider(),
                    new Mask(
                            query.id().toString(),
                            client,
                            Instant.now().getEpochSecond(),
                            cohort.name(),
                            cohort.shape().salt(),
                            bits));
        }
        for (String provider : masks.keySet()) {
            settings.inbox(provider).add(query.id(), masks.get(provider));
        }
    }

    private int genomeBytes(Listing cohort) {
        return (int) engine.bytes(cohort.shape());
    }
}
