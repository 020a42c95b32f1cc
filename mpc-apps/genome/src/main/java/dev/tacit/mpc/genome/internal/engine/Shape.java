package dev.tacit.mpc.genome.internal.engine;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import java.util.HexFormat;

/**
 * What is public about a cohort's genomes.
 *
 * @param size the rows of its table, or the codes of each patient, after padding
 * @param salt 16 fresh bytes in hex, which name the upload and key its cuckoo hashing
 */
public record Shape(int patients, int size, String salt) {
    private static final int LEAST_PADDED = 100;

    /** Checks the bounds, since a provider sends it. */
    public Shape {
        checkArgument(
                patients >= 0
                        && patients <= Cohort.MAX_PATIENTS
                        && size >= LEAST_PADDED
                        && size <= 2 * Cohort.MAX_VARIANTS
                        && salt.matches("[0-9a-f]{32}"),
                "a cohort's shape is out of bounds");
    }

    static Shape fresh(Kernel kernel, int patients, int size) {
        return new Shape(
                patients, size, HexFormat.of().formatHex(AesCtr.random(kernel).nextBytes(16)));
    }

    /** Rounds a count of variants up to 100, 200, 500, 1,000 and so on. */
    static int padded(int count) {
        int decade = LEAST_PADDED;
        while (5 * decade < count) {
            decade *= 10;
        }
        return count <= decade ? decade : count <= 2 * decade ? 2 * decade : 5 * decade;
    }

    byte[] hashKey() {
        return HexFormat.of().parseHex(salt);
    }
}
