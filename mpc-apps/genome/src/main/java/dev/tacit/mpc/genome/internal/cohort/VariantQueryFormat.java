package dev.tacit.mpc.genome.internal.cohort;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Type;

/**
 * The 48-bit codes that the scan compares. A short variant is spelled out, as a 32-bit locus above a 16-bit variation. The
 * genome leaves the top quarter of the loci free, and every other variant is hashed into those 2^46 codes.
 */
public final class VariantQueryFormat {
    /** The type of a code. */
    public static final Type CODE = Type.uint(48);

    private static final int VARIATION_BITS = 16;
    private static final int MOST_BASES = 6;
    private static final int HASH_BITS = 46;
    private static final String BASES = "ACGT";

    /** The first locus of each contig, and the end of the last. A contig has room for either assembly. */
    private static final long[] STARTS = starts();

    private VariantQueryFormat() {}

    /** Returns the code of a variant. */
    public static long encode(Variant variant) {
        String bases = variant.ref() + variant.alt();
        long locus = STARTS[variant.contig()] + variant.position();
        if (bases.length() > MOST_BASES
                || locus >= STARTS[variant.contig() + 1]
                || !CharMatcher.anyOf(BASES).matchesAllOf(bases)) {
            return hashed(Longs.fromByteArray(variant.tag()));
        }
        long spelling = 1;
        for (int i = 0; i < bases.length(); i++) {
            spelling = spelling << 2 | BASES.indexOf(bases.charAt(i));
        }
        return locus << VARIATION_BITS | (long) variant.ref().length() << 2 * MOST_BASES + 1 | spelling;
    }

    /** Returns the code for the top 46 bits of a hash. */
    public static long hashed(long hash) {
        return 3L << HASH_BITS | hash >>> Long.SIZE - HASH_BITS;
    }

    private static long[] starts() {
        long[] starts = new long[Variant.CONTIGS.size() + 1];
        for (int contig = 0; contig < Variant.CONTIGS.size(); contig++) {
            starts[contig + 1] =
                    starts[contig] + 1 + Math.max(Assembly.GRCH37.length(contig), Assembly.GRCH38.length(contig));
        }
        return starts;
    }
}
