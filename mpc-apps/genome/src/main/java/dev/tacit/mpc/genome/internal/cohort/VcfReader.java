package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Streams a VCF or gVCF into the carriers of each variant. htsjdk decompresses it and parses the contigs' lines. Its record
 * codec is left out, since that stops at a fault in any field, and makes an object for every call. For one thread.
 */
public final class VcfReader implements AutoCloseable {
    /**
     * Which calls count.
     *
     * @param leastQuality the lowest GQ; from 1 on, a call without GQ is dropped
     * @param spelling applied to every variant, as by {@link Reference#leftAlign}
     */
    public record Filter(boolean passOnly, int leastQuality, UnaryOperator<Variant> spelling) {
        /** Keeps every call as it is written. */
        public static final Filter NONE = new Filter(false, 0, UnaryOperator.identity());
    }

    /** Why something was left out. */
    public enum Skipped {
        SYMBOLIC("symbolic alleles"),
        UNKNOWN_CONTIG("records on unknown contigs"),
        NO_GENOTYPES("records without genotypes"),
        NOT_PASS("records that are not PASS"),
        LOW_QUALITY("calls of low or unknown quality");

        private final String plural;

        Skipped(String plural) {
            this.plural = plural;
        }

        @Override
        public String toString() {
            return plural;
        }
    }

    private static final int CHROM = 0;
    private static final int POS = 1;
    private static final int REF = 3;
    private static final int ALT = 4;
    private static final int FILTER = 6;
    private static final int FORMAT = 8;
    private static final long MAX_CALLS = 1L << 33;
    private static final int MAX_ALLELE_NUMBER = 1 << 24;

    private final VcfLines lines;
    private final Filter filter;
    private final VcfHeader header;
    private final Map<Variant, BitSet> carriers = new HashMap<>();
    private final Map<Skipped, Long> skipped = new EnumMap<>(Skipped.class);

    /** Opens a file and reads its header. */
    public VcfReader(Path file, Filter filter) throws IOException {
        this.lines = new VcfLines(file);
        this.filter = filter;
        try {
            this.header = VcfHeader.read(lines);
        } catch (IOException | RuntimeException e) {
            lines.close();
            throw e;
        }
    }

    /** Returns the header. */
    public VcfHeader header() {
        return header;
    }

    /** Reads the records, and returns who carries each variant that somebody does. */
    public Map<Variant, BitSet> readCarriers() throws IOException {
        for (String line = lines.next(); line != null && !header.samples().isEmpty(); line = lines.next()) {
            try {
                checkArgument(
                        !VcfHeader.starts(line, "#CHROM"), "a second header follows; join files with bcftools concat");
                if (!line.startsWith("#")) {
                    readRecord(line.split("\t", VcfHeader.FIXED_COLUMNS + 1));
                }
            } catch (IllegalArgumentException e) {
                throw lines.error(e.getMessage());
            }
        }
        return carriers;
    }

    /** Returns how much was left out so far. */
    public Map<Skipped, Long> skipped() {
        return skipped;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private void readRecord(String[] fields) {
        checkArgument(fields.length > VcfHeader.FIXED_COLUMNS, "has too few columns; a VCF separates them by tabs");
        int contig = Variant.contigOf(fields[CHROM].strip());
        List<String> format = Splitter.on(':').trimResults().splitToList(Ascii.toUpperCase(fields[FORMAT]));
        if (contig < 0) {
            skip(Skipped.UNKNOWN_CONTIG);
        } else if (filter.passOnly && !fields[FILTER].strip().equalsIgnoreCase("PASS")) {
            skip(Skipped.NOT_PASS);
        } else if (!format.get(0).equals("GT")) {
            skip(Skipped.NO_GENOTYPES);
        } else {
            Long position = Longs.tryParse(fields[POS].strip());
            if (position == null || position < 0 || position > Integer.MAX_VALUE) {
                throw new IllegalArgumentException("POS is not a whole number from 0 to " + Integer.MAX_VALUE);
            }
            String ref = fields[REF].strip();
            List<String> alts = Splitter.on(',').trimResults().splitToList(fields[ALT]);
            List<BitSet> called = calls(fields[VcfHeader.FIXED_COLUMNS], alts.size(), format.indexOf("GQ"));
            for (int i = 0; i < alts.size(); i++) {
                if (Variant.isBases(ref) && Variant.isBases(alts.get(i))) {
                    add(new Variant(contig, position, ref, alts.get(i)), called.get(i));
                } else if (!alts.get(i).equals(".")) {
                    skip(Skipped.SYMBOLIC);
                }
            }
        }
    }

    private void add(Variant variant, BitSet patients) {
        if (!patients.isEmpty()) {
            carriers.computeIfAbsent(filter.spelling.apply(variant), first -> patients)
                    .or(patients);
            checkArgument(
                    carriers.size() <= Cohort.MAX_VARIANTS, "is over the limit of %s variants", Cohort.MAX_VARIANTS);
            checkArgument(
                    (long) carriers.size() * header.samples().size() <= MAX_CALLS,
                    "is over the limit of 2^33 for its variants times its samples; split the samples into several cohorts");
        }
    }

    /** Returns for each ALT the samples whose genotype calls it, whatever their ploidy and phasing. */
    private List<BitSet> calls(String columns, int alts, int qualityField) {
        List<BitSet> called = Stream.generate(BitSet::new).limit(alts).toList();
        int sample = 0;
        for (int start = 0; start <= columns.length(); sample++) {
            int tab = columns.indexOf('\t', start);
            int end = tab < 0 ? columns.length() : tab;
            int allele = 0;
            for (int at = start; at <= end; at++) {
                char next = at < end ? columns.charAt(at) : ':';
                if (next >= '0' && next <= '9') {
                    allele = Math.min(MAX_ALLELE_NUMBER, 10 * allele + next - '0');
                    continue;
                }
                if (allele > 0 && allele <= alts) {
                    if (filter.leastQuality > 0
                            && quality(columns.substring(start, end), qualityField) < filter.leastQuality) {
                        skip(Skipped.LOW_QUALITY);
                        break;
                    }
                    called.get(allele - 1).set(sample);
                }
                if (next == ':') {
                    break;
                }
                checkArgument(
                        next == '|' || next == '/' || next == '.' || next == ' ',
                        "the genotype of sample %s is malformed",
                        sample + 1);
                allele = 0;
            }
            start = end + 1;
        }
        checkArgument(
                sample == header.samples().size(),
                "has %s samples, and the header names %s",
                sample,
                header.samples().size());
        return called;
    }

    private static double quality(String call, int field) {
        List<String> fields = Splitter.on(':').trimResults().splitToList(call);
        String text = field >= 0 && field < fields.size() ? fields.get(field) : ".";
        Double quality = text.equals(".") || text.isEmpty() ? Double.valueOf(0) : Doubles.tryParse(text);
        if (quality == null || quality.isNaN()) {
            throw new IllegalArgumentException("a GQ is not a number");
        }
        return quality;
    }

    private void skip(Skipped reason) {
        skipped.merge(reason, 1L, Long::sum);
    }
}
