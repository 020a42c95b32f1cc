package dev.tacit.mpc.marketplace.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.app.internal.Announcements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What everybody knows of the offers: their names, provider by provider and in the order of each one's file.
 * The providers are the first parties, and the
 * customer is the last.
 */
record Catalog(List<List<String>> byProvider) {
    static final int MAX_RESOURCES = 100_000;

    /** Announces this party's names and hears the others'. The customer has none. */
    static Catalog exchange(Session session, List<Offer> own) {
        List<List<String>> names = Announcements.names(
                session, "resources", own.stream().map(Offer::resource).toList(), MAX_RESOURCES);
        Catalog catalog = new Catalog(names.subList(0, names.size() - 1));
        int total = catalog.resources().size();
        checkArgument(
                total <= MAX_RESOURCES,
                "the providers have %s resources, over the limit of %s in all",
                total,
                MAX_RESOURCES);
        catalog.refuseRepeats(session, own);
        return catalog;
    }

    /** Returns all names in the order of the program's lanes. */
    List<String> resources() {
        return byProvider.stream().flatMap(List::stream).toList();
    }

    Party customer() {
        return Party.of(byProvider.size());
    }

    /** The answer is a name, so two providers cannot share one. Each of the two is told its own file and line. */
    private void refuseRepeats(Session session, List<Offer> own) {
        Map<String, String> offeredBy = new HashMap<>();
        for (int provider = 0; provider < byProvider.size(); provider++) {
            String name = session.network().peers().get(provider).name();
            for (String resource : byProvider.get(provider)) {
                String key = Names.key(resource);
                String earlier = offeredBy.putIfAbsent(key, name);
                if (earlier != null) {
                    String origin = own.stream()
                            .filter(offer -> Names.key(offer.resource()).equals(key))
                            .map(offer -> offer.origin() + ": ")
                            .collect(Collectors.joining());
                    throw new IllegalArgumentException(
                            origin + earlier + " and " + name + " both offer " + resource + "; rename one");
                }
            }
        }
    }
}
