package dev.tacit.mpc.genome.internal.cohort;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A build of the human reference genome, with the lengths of its {@linkplain Variant#CONTIGS contigs}. */
public enum Assembly {
    GRCH37(
            "GRCh37",
            "grch37|hg19|hs37|(?<![a-z0-9])[bv]37",
            ImmutableList.of(
                    249_250_621,
                    243_199_373,
                    198_022_430,
                    191_154_276,
                    180_915_260,
                    171_115_067,
                    159_138_663,
                    146_364_022,
                    141_213_431,
                    135_534_747,
                    135_006_516,
                    133_851_895,
                    115_169_878,
                    107_349_540,
                    102_531_392,
                    90_354_753,
                    81_195_210,
                    78_077_248,
                    59_128_983,
                    63_025_520,
                    48_129_895,
                    51_304_566,
                    155_270_560,
                    59_373_566,
                    16_569)),
    GRCH38(
            "GRCh38",
            "grch38|hg38|hs38|assembly38",
            ImmutableList.of(
                    248_956_422,
                    242_193_529,
                    198_295_559,
                    190_214_555,
                    181_538_259,
                    170_805_979,
                    159_345_973,
                    145_138_636,
                    138_394_717,
                    133_797_422,
                    135_086_622,
                    133_275_309,
                    114_364_328,
                    107_043_718,
                    101_991_189,
                    90_338_345,
                    83_257_441,
                    80_373_285,
                    58_617_616,
                    64_444_167,
                    46_709_983,
                    50_818_468,
                    156_040_895,
                    57_227_415,
                    16_569));

    private final String title;
    private final Pattern aliases;
    private final ImmutableList<Integer> lengths;

    Assembly(String title, String aliases, ImmutableList<Integer> lengths) {
        this.title = title;
        this.aliases = Pattern.compile(aliases, Pattern.CASE_INSENSITIVE);
        this.lengths = lengths;
    }

    /** Returns the one assembly that a text such as a file name mentions. */
    public static Optional<Assembly> mentionedIn(String text) {
        List<Assembly> found = Stream.of(values())
                .filter(assembly -> assembly.aliases.matcher(text).find())
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    int length(int contig) {
        return lengths.get(contig);
    }

    @Override
    public String toString() {
        return title;
    }
}
