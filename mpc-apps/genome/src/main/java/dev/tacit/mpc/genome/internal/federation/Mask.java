package dev.tacit.mpc.genome.internal.federation;

import java.util.BitSet;

/**
 * Which patients of one upload matched a query, or one server's XOR share of that.
 *
 * @param time in seconds since 1970
 * @param bits one for each sample, in the order of the VCF, as in {@link BitSet#toByteArray}
 */
public record Mask(String query, String client, long time, String cohort, String upload, byte[] bits) {}
