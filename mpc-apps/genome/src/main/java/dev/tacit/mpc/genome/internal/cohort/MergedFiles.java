package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins VCFs by the names of their samples, as when a cohort has a file for each chromosome or each patient. For one thread. */
public final class MergedFiles {
    private final Map<String, Integer> patients = new LinkedHashMap<>();
    private Map<Variant, BitSet> carriers = new HashMap<>();

    /** Adds what a {@link VcfReader} found, and takes over the map. */
    public void add(List<String> samples, Map<Variant, BitSet> found) {
        boolean first = patients.isEmpty();
        int[] numbers = samples.stream()
                .mapToInt(sample -> patients.computeIfAbsent(sample, unseen -> patients.size()))
                .toArray();
        if (first) {
            carriers = found;
        } else {
            found.forEach((variant, own) -> {
                BitSet all = carriers.computeIfAbsent(variant, unseen -> new BitSet());
                own.stream().forEach(sample -> {
                    checkArgument(
                            !all.get(numbers[sample]),
                            "the sample %s has the same call in two files; if those are different patients, give them different names",
                            samples.get(sample));
                    all.set(numbers[sample]);
                });
            });
        }
        checkArgument(
                patients.size() <= Cohort.MAX_PATIENTS && carriers.size() <= Cohort.MAX_VARIANTS,
                "the files are over the limit of %s samples or %s variants; split their samples into several cohorts",
                Cohort.MAX_PATIENTS,
                Cohort.MAX_VARIANTS);
    }

    /** Returns the samples in the order of their first appearance. */
    public List<String> samples() {
        return List.copyOf(patients.keySet());
    }

    /** Returns the cohort. */
    public Cohort with(Map<String, long[]> attributes) {
        return new Cohort(patients.size(), carriers, attributes);
    }
}
