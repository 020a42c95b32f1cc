package dev.tacit.mpc.genome.internal.cohort;

import java.util.BitSet;
import java.util.Map;

/**
 * A provider's patients in the clear. It never leaves the provider.
 *
 * @param carriers for each variant that somebody carries, the numbers of those who do
 * @param attributes for each name, every patient's {@link AttributeCode}
 */
public record Cohort(int patients, Map<Variant, BitSet> carriers, Map<String, long[]> attributes) {
    /** The most patients. */
    public static final int MAX_PATIENTS = 1 << 16;

    /** The most distinct variants. */
    public static final int MAX_VARIANTS = 20_000_000;

    /** The most attributes. */
    public static final int MAX_ATTRIBUTES = 200;

    @Override
    public String toString() {
        return "a cohort of " + patients;
    }
}
