package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The cohorts that both servers hold, with each provider's side by side.
 *
 * @param changes how many have led to it
 */
public record Catalog(long changes, List<Listing> cohorts) {
    private static final int MAX_COHORTS_EACH = 100;

    /** Returns a provider's cohort. */
    public Optional<Listing> find(String provider, String name) {
        return cohorts.stream()
                .filter(cohort ->
                        cohort.provider().equals(provider) && cohort.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Refuses to add a cohort that exists, or to replace or remove one that does not. */
    public void checkHas(String provider, String name, boolean expected) {
        checkArgument(
                find(provider, name).isPresent() == expected,
                expected
                        ? "%s has no cohort named %s"
                        : "%s already has a cohort named %s; give --replace, or another --cohort",
                provider,
                name);
    }

    /** Returns the cohorts that have patients. */
    List<Listing> searched() {
        return cohorts.stream().filter(cohort -> cohort.shape().patients() > 0).toList();
    }

    Catalog with(Listing added, boolean replace) {
        checkHas(added.provider(), added.name(), replace);
        List<Listing> next = others(added.provider(), added.name());
        checkArgument(
                next.stream()
                                .filter(cohort -> cohort.provider().equals(added.provider()))
                                .count()
                        < MAX_COHORTS_EACH,
                "a provider has at most %s cohorts",
                MAX_COHORTS_EACH);
        next.add(added);
        next.sort(Comparator.comparing(Listing::provider).thenComparing(Listing::name));
        return new Catalog(changes + 1, List.copyOf(next));
    }

    Catalog without(String provider, String name) {
        checkHas(provider, name, true);
        return new Catalog(changes + 1, List.copyOf(others(provider, name)));
    }

    private List<Listing> others(String provider, String name) {
        List<Listing> others = new ArrayList<>(cohorts);
        find(provider, name).ifPresent(others::remove);
        return others;
    }
}
