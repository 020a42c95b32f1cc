package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.XorShares;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Condition;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.engine.Tally;
import dev.tacit.mpc.kernel.AesCtr;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** The role that asks, and learns a count if it is above the threshold. */
public record Researcher(Servers servers) {
    private static final int ATTEMPTS = 3;

    /**
     * Asks for the patients who carry all the variants and meet all the conditions.
     *
     * @param masks whether each provider learns which of its patients matched
     */
    public record Question(List<Variant> variants, List<Condition> conditions, boolean masks) {
        /** Checks the limits. */
        public Question {
            Request.Query.checkSize(variants.size(), conditions.size());
        }
    }

    /** A count, which is zero unless it is above the threshold, and the id that came with the providers' masks. */
    public record Answer(long count, int threshold, UUID id) {}

    /** Asks once. If the question is meant for an assembly, it refuses servers that are on another. */
    public Answer ask(Question question, Optional<Assembly> assembly) {
        for (int attempt = 1; ; attempt++) {
            Overview overview = servers.look();
            Assembly theirs = overview.rules().assembly();
            checkArgument(assembly.orElse(theirs) == theirs, "the servers' cohorts are on the assembly %s", theirs);
            try {
                return ask(question, overview);
            } catch (Refusal refusal) {
                if (refusal.reason() != Refusal.Reason.OUTDATED || attempt == ATTEMPTS) {
                    throw refusal;
                }
            }
        }
    }

    private Answer ask(Question question, Overview overview) {
        Catalog catalog = overview.catalog();
        List<String> attributes = Lists.transform(question.conditions, Condition::attribute);
        Set<String> known = new TreeSet<>();
        catalog.cohorts().forEach(cohort -> known.addAll(cohort.attributes()));
        attributes.forEach(name ->
                checkArgument(known.contains(name), "no cohort has the attribute %s; there are %s", name, known));

        UUID id = UUID.randomUUID();
        servers.send(new Request.Query(id, catalog.changes(), question.variants.size(), attributes, question.masks));
        servers.send(XorShares.split(Tally.encode(question.conditions), AesCtr.random(servers.kernel())));
        servers.send(overview.rules()
                .engine()
                .on(servers.kernel())
                .ask(question.variants, Lists.transform(catalog.searched(), Listing::shape)));
        List<byte[]> shares = servers.receive(byte[].class);
        for (int server = 0; server < 2; server++) {
            if (shares.get(server).length != Tally.COUNT.bytes()) {
                throw servers.channel(server).reject("sent a malformed count");
            }
        }
        return new Answer(
                Values.ofBytes(Tally.COUNT, XorShares.combine(shares.get(0), shares.get(1)))
                        .getLong(0),
                overview.rules().threshold(),
                id);
    }
}
