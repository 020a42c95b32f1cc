package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.federation.Researcher;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Two made-up cohorts and a question, for a run without input. */
final class SampleCohorts {
    private static final int PATIENTS = 60;

    private SampleCohorts() {}

    /** Every patient whose number a step divides carries that step's variant. */
    static List<Cohort> cohorts() {
        Map<Variant, BitSet> carriers = new HashMap<>();
        for (int step = 1; step <= 10; step++) {
            BitSet patients = new BitSet();
            for (int patient = 0; patient < PATIENTS; patient += step) {
                patients.set(patient);
            }
            carriers.put(variant(step), patients);
        }
        return Collections.nCopies(2, new Cohort(PATIENTS, carriers, Map.of()));
    }

    static Researcher.Question question(boolean masks) {
        return new Researcher.Question(List.of(variant(2), variant(3)), List.of(), masks);
    }

    private static Variant variant(int step) {
        return Variant.parse("22:" + 100 * step + ":A:G");
    }
}
