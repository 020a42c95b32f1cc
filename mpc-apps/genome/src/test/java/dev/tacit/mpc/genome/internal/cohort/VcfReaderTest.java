package dev.tacit.mpc.genome.internal.cohort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.tacit.mpc.genome.internal.Bcftools;
import dev.tacit.mpc.genome.internal.Vcfs;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VcfReaderTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1kg_phase1_chr22.vcf.bgz",
                "1kg_phase1_chr22_5samples.vcf.gz",
                "CEUTrio.20.21.gatk3.4.g.vcf.bgz",
                "bio2zarr_chr22.vcf.gz",
                "hapmap_exome_chr22.vcf.gz"
            })
    void everyCarrierOfEveryVariantAgreesWithBcftools(String name) throws Exception {
        Path vcf = Prerequisites.data("vcf/real/" + name);
        assertThat(read(vcf, VcfReader.Filter.NONE))
                .isNotEmpty()
                .isEqualTo(Bcftools.carriers(vcf, List.of(), List.of()));
    }

    @Test
    void theFiltersAgreeWithBcftools() throws Exception {
        Path vcf = Prerequisites.data("vcf/real/hapmap_exome_chr22.vcf.gz");
        assertThat(read(vcf, new VcfReader.Filter(true, 60, UnaryOperator.identity())))
                .isNotEmpty()
                .isEqualTo(Bcftools.carriers(vcf, List.of(), List.of("FMT/GQ>=60", "FILTER=\"PASS\"")))
                .isNotEqualTo(read(vcf, VcfReader.Filter.NONE));
    }

    @Test
    void everyPublicFileLoads() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(Prerequisites.data("vcf"))) {
            files = all.filter(file -> file.toString().matches(".*\\.vcf(\\.b?gz)?"))
                    .toList();
        }
        assertThat(files).hasSizeGreaterThan(20);
        for (Path file : files) {
            int samples = VcfHeader.read(file).samples().size();
            assertThat(read(file, VcfReader.Filter.NONE).values())
                    .allMatch(carriers -> !carriers.isEmpty() && carriers.length() <= samples);
        }
    }

    @Test
    void callsOfAnyShapeCountAndTheRestIsSkippedAndCounted() throws IOException {
        Path vcf = Vcfs.write(
                directory.resolve("a.vcf"),
                3,
                "##INFO=<broken",
                "##contig=<ID=1,length=\"",
                "chr1 10 ctt CTTT,C,<DEL>,* PASS GT:XX 1|2:a:b:c ./2 3/4",
                "chrM 5 A C . GT 1 . 0|0|1",
                "1 10 CT C q10 GT 0/0 0/0 1/1",
                "1 20 A . PASS GT 0/0 0/0 0/1",
                "GL000207.1 5 A C PASS GT 1 1 1",
                "1 30 A C PASS DP 1 1 1");
        try (VcfReader reader = new VcfReader(vcf, VcfReader.Filter.NONE)) {
            assertThat(reader.readCarriers())
                    .isEqualTo(Map.of(
                            variant("1:10:C:CT"),
                            bits(0b001),
                            variant("1:10:CTT:C"),
                            bits(0b011),
                            variant("1:10:CT:C"),
                            bits(0b100),
                            variant("MT:5:A:C"),
                            bits(0b101)));
            assertThat(reader.skipped())
                    .isEqualTo(Map.of(
                            VcfReader.Skipped.SYMBOLIC,
                            2L,
                            VcfReader.Skipped.UNKNOWN_CONTIG,
                            1L,
                            VcfReader.Skipped.NO_GENOTYPES,
                            1L));
        }
    }

    @Test
    void aFileSavedOnWindowsReadsTheSame() throws IOException {
        Path clean = Vcfs.carriers(directory.resolve("a.vcf"), 3, 2);
        Path saved = Files.writeString(
                directory.resolve("b.vcf"), "\ufeff" + Files.readString(clean).replace("\n", "\t\r\n\r\n"));
        assertThat(read(saved, VcfReader.Filter.NONE)).isEqualTo(Map.of(variant("1:100:A:G"), bits(0b11)));
    }

    @ParameterizedTest
    @CsvSource({
        "1 x A C PASS GT 0 1, POS is not",
        "1 5 A C PASS GT 1, has 1 samples",
        "1 5 A C PASS GT 0 A/C, sample 2 is malformed",
        "1 5 A C PASS, too few columns"
    })
    void aFaultInWhatIsUsedNamesItsLine(String record, String problem) throws IOException {
        Path vcf = Vcfs.write(directory.resolve("a.vcf"), 2, record);
        assertThatThrownBy(() -> read(vcf, VcfReader.Filter.NONE)).hasMessageContainingAll("a.vcf:3: ", problem);
    }

    @Test
    void aBgzippedFileThatEndsBetweenBlocksIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(Prerequisites.data("vcf/real/1kg_phase1_chr22.vcf.bgz"));
        Path cut = Files.write(directory.resolve("cut.vcf.gz"), Arrays.copyOf(whole, whole.length - 28));
        assertThatThrownBy(() -> read(cut, VcfReader.Filter.NONE)).hasMessageContaining("is cut off");
    }

    @Test
    void leftAlignmentAgreesWithBcftools() throws Exception {
        Random random = new Random(7);
        String bases = "G"
                + random.ints(300, 0, 2).mapToObj(i -> "AC".substring(i, i + 1)).collect(Collectors.joining());
        Path fasta = Files.writeString(
                directory.resolve("ref.fa"),
                ">chr1 made up\n" + String.join("\n", Splitter.fixedLength(60).split(bases.toLowerCase(Locale.ROOT)))
                        + "\n");
        List<String> lines = new ArrayList<>(
                List.of("##contig=<ID=chr1>", "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"\">"));
        for (int at = 0; at < 290; at++) {
            String longer = bases.substring(at, at + 2 + random.nextInt(4));
            lines.add("chr1 " + (at + 1)
                    + (random.nextBoolean()
                            ? " " + longer + " " + bases.charAt(at)
                            : " " + bases.charAt(at) + " " + longer)
                    + " PASS GT " + (at % 2 == 0 ? "0/1 0/0" : "0/0 1/1"));
        }
        Path vcf = Vcfs.write(directory.resolve("a.vcf"), 2, lines.toArray(String[]::new));
        Files.writeString(vcf, Files.readString(vcf).replace("DP=;=;;", ".").replace("high", "."));

        try (Reference reference = new Reference(fasta)) {
            assertThat(read(vcf, new VcfReader.Filter(false, 0, reference::leftAlign)))
                    .isEqualTo(Bcftools.carriers(vcf, List.of("-f", fasta.toString()), List.of()))
                    .hasSizeLessThan(290);
            assertThatThrownBy(() -> reference.leftAlign(variant("1:1:T:A"))).hasMessageContaining("REF differs");
        }
    }

    private static Map<Variant, BitSet> read(Path vcf, VcfReader.Filter filter) throws IOException {
        try (VcfReader reader = new VcfReader(vcf, filter)) {
            return reader.readCarriers();
        }
    }

    private static Variant variant(String text) {
        return Variant.parse(text);
    }

    private static BitSet bits(long word) {
        return BitSet.valueOf(new long[] {word});
    }

    @Test
    void filesAreJoinedByTheNamesOfTheirSamples() {
        MergedFiles merged = new MergedFiles();
        merged.add(List.of("a", "b"), new HashMap<>(Map.of(variant("1:1:A:C"), bits(0b01))));
        merged.add(List.of("c", "b"), Map.of(variant("1:1:A:C"), bits(0b01), variant("2:1:A:C"), bits(0b10)));

        assertThat(merged.samples()).containsExactly("a", "b", "c");
        assertThat(merged.with(Map.of()).carriers())
                .isEqualTo(Map.of(variant("1:1:A:C"), bits(0b101), variant("2:1:A:C"), bits(0b010)));
        assertThatThrownBy(() -> merged.add(List.of("a"), Map.of(variant("1:1:A:C"), bits(1))))
                .hasMessageContaining("the sample a has the same call in two files");
    }
}
