package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import htsjdk.tribble.TribbleException;
import htsjdk.variant.vcf.VCFHeaderLineTranslator;
import htsjdk.variant.vcf.VCFHeaderVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a VCF says before its records.
 *
 * @param assembly by the lengths of its contigs, or failing those by the name of its reference
 * @param foreign whether the lengths are those of no assembly that is known here
 * @param otherMitochondrion whether that contig is not the revised Cambridge sequence, as in hg19
 */
public record VcfHeader(
        List<String> samples, Optional<Assembly> assembly, boolean foreign, boolean otherMitochondrion) {
    private static final String MITOCHONDRION_LENGTH = "16569";
    static final int FIXED_COLUMNS = 9;

    private static final String CONTIG = "##contig=";

    /** Reads the header alone. */
    public static VcfHeader read(Path file) throws IOException {
        try (VcfLines lines = new VcfLines(file)) {
            return read(lines);
        }
    }

    static VcfHeader read(VcfLines lines) throws IOException {
        Map<Integer, String> lengths = new HashMap<>();
        StringBuilder references = new StringBuilder();
        String line = lines.next();
        for (; line != null && line.startsWith("#") && !starts(line, "#CHROM"); line = lines.next()) {
            if (starts(line, CONTIG)) {
                Map<String, String> fields = fields(Ascii.toLowerCase(line.substring(CONTIG.length())));
                int contig = Variant.contigOf(fields.getOrDefault("id", ""));
                if (contig >= 0 && fields.containsKey("length")) {
                    lengths.put(contig, fields.get("length"));
                }
            } else if (starts(line, "##reference=") || starts(line, "##assembly=")) {
                references.append(line).append('\n');
            }
        }
        if (line == null || !line.startsWith("#")) {
            throw lines.error("the #CHROM line is missing; this must be a VCF, plain or bgzipped");
        }
        // The mitochondrion's length tells no assembly from another.
        String mitochondrion = Objects.requireNonNullElse(lengths.remove(Variant.contigOf("MT")), MITOCHONDRION_LENGTH);
        Optional<Assembly> measured = Stream.of(Assembly.values())
                .filter(assembly -> lengths.entrySet().stream()
                        .anyMatch(contig -> contig.getValue().equals(String.valueOf(assembly.length(contig.getKey())))))
                .findFirst();
        return new VcfHeader(
                samples(line, lines),
                measured.or(() -> Assembly.mentionedIn(references.toString())),
                measured.isEmpty() && !lengths.isEmpty(),
                !mitochondrion.equals(MITOCHONDRION_LENGTH));
    }

    /** Refuses a file that is on another assembly. One on none that is known passes only if the user vouches for it. */
    public void checkOn(Assembly wanted, Path file, boolean vouched, Consumer<String> notices) {
        checkArgument(
                assembly.orElse(wanted) == wanted,
                "%s: is on the assembly %s, not %s; lift it over first",
                file,
                assembly.orElse(wanted),
                wanted);
        if (otherMitochondrion && !samples.isEmpty()) {
            notices.accept("warning: " + file + ": its mitochondrion is not that of " + wanted
                    + ", so positions on MT differ from other cohorts'");
        }
        if (foreign && !samples.isEmpty()) {
            checkArgument(
                    vouched || assembly.isPresent(),
                    "%s: the lengths of its contigs are not those of %s; lift it over, or insist with --assembly",
                    file,
                    wanted);
            notices.accept("warning: " + file + ": the lengths of its contigs are not those of " + wanted);
        }
    }

    @Override
    public String toString() {
        return "a header of " + samples.size() + " samples";
    }

    /** In any letter case. */
    static boolean starts(String line, String start) {
        return line.regionMatches(true, 0, start, 0, start.length());
    }

    private static List<String> samples(String line, VcfLines lines) {
        List<String> columns = Splitter.on('\t').trimResults().splitToList(line);
        if (columns.size() < FIXED_COLUMNS - 1
                || columns.size() >= FIXED_COLUMNS
                        && !columns.get(FIXED_COLUMNS - 1).equalsIgnoreCase("FORMAT")) {
            throw lines.error(
                    "the #CHROM line needs the columns CHROM to INFO, then FORMAT and the samples, separated by tabs");
        }
        List<String> samples = columns.stream().skip(FIXED_COLUMNS).toList();
        if (samples.size() > Cohort.MAX_PATIENTS) {
            throw lines.error(
                    "is over the limit of " + Cohort.MAX_PATIENTS + " samples; split it into several cohorts");
        }
        if (Set.copyOf(samples).size() < samples.size()) {
            throw lines.error("names a sample twice");
        }
        return samples;
    }

    /** A contig's line is only a hint, so a malformed one says nothing. */
    private static Map<String, String> fields(String value) {
        try {
            return VCFHeaderLineTranslator.parseLine(VCFHeaderVersion.VCF4_2, value, null);
        } catch (TribbleException e) {
            return Map.of();
        }
    }
}
