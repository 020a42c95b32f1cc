package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One alternate allele, in upper case and without the trailing, then leading, bases that it shares with the reference.
 *
 * @param contig its place in {@link #CONTIGS}
 * @param position counted from 1
 */
public record Variant(int contig, long position, String ref, String alt) {
    /** The contigs that can be queried. */
    public static final ImmutableList<String> CONTIGS = Stream.concat(
                    IntStream.rangeClosed(1, 22).mapToObj(String::valueOf), Stream.of("X", "Y", "MT"))
            .collect(ImmutableList.toImmutableList());

    /** The length of a {@link #tag}. */
    public static final int TAG_BYTES = 16;

    private static final CharMatcher BASE =
            CharMatcher.anyOf("ACGTUNRYSWKMBDHVacgtunryswkmbdhv").precomputed();
    private static final Pattern TYPED =
            Pattern.compile("(\\w+)[:\\s-]+(\\d[\\d,]{0,14})[:\\s-]+(\\S+?)[:>/\\s-]+(\\S+)");

    /** Brings the alleles into normal form. */
    public Variant {
        ref = Ascii.toUpperCase(ref);
        alt = Ascii.toUpperCase(alt);
        int spare = Math.min(ref.length(), alt.length()) - 1;
        int trailing = Math.min(spare, Strings.commonSuffix(ref, alt).length());
        int leading = Math.min(spare - trailing, Strings.commonPrefix(ref, alt).length());
        position += leading;
        ref = ref.substring(leading, ref.length() - trailing);
        alt = alt.substring(leading, alt.length() - trailing);
    }

    /** Reads {@code CHROM:POS:REF:ALT}, also as {@code 22-100-A-G} or {@code chr22:100 A>G}. */
    public static Variant parse(String text) {
        Matcher parts = TYPED.matcher(text.strip());
        checkArgument(parts.matches(), "write a variant as CHROM:POS:REF:ALT, such as 22:16050408:T:C");
        int contig = contigOf(parts.group(1));
        checkArgument(contig >= 0, "a variant's chromosome is 1 to 22, X, Y or MT");
        checkArgument(
                isBases(parts.group(3)) && isBases(parts.group(4)),
                "a variant has one REF and one ALT, spelled out in bases as in a VCF");
        return new Variant(contig, Long.parseLong(parts.group(2).replace(",", "")), parts.group(3), parts.group(4));
    }

    /** Returns the number of a contig, with or without {@code chr}, or -1 if it is unknown. */
    public static int contigOf(String name) {
        String upper = Ascii.toUpperCase(name);
        String bare = upper.startsWith("CHR") ? upper.substring(3) : upper;
        return CONTIGS.indexOf(bare.equals("M") ? "MT" : bare);
    }

    static boolean isBases(String allele) {
        return !allele.isEmpty() && BASE.matchesAllOf(allele);
    }

    /** Returns the first 128 bits of SHA-256 of {@code CHROM:POS:REF:ALT}. */
    public byte[] tag() {
        String text = CONTIGS.get(contig) + ":" + position + ":" + ref + ":" + alt;
        return Arrays.copyOf(
                Hashing.sha256()
                        .hashBytes(text.getBytes(StandardCharsets.US_ASCII))
                        .asBytes(),
                TAG_BYTES);
    }

    @Override
    public String toString() {
        return "a variant";
    }
}
