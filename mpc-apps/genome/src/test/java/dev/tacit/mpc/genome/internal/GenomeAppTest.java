package dev.tacit.mpc.genome.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.testkit.Jvm;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GenomeAppTest {
    private final Commands commands = new Commands(Options.defaults());

    @TempDir
    Path directory;

    @Test
    void theSampleSaysThatItIsOne() throws IOException {
        assertThat(commands.count()).isEqualTo(20);
        assertThat(commands.notices).singleElement().asString().contains("built-in sample");
    }

    @ParameterizedTest
    @ValueSource(strings = {"indexed", "scan"})
    void countsOfARealCohortAgreeWithBcftools(String engine) throws Exception {
        Path exomes = Prerequisites.data("vcf/real/hapmap_exome_chr22.vcf.gz");
        List<Map.Entry<Variant, BitSet>> common = Bcftools.carriers(exomes, List.of(), List.of()).entrySet().stream()
                .filter(entry -> entry.getValue().cardinality() > 15
                        && entry.getValue().cardinality() < 21
                        && entry.getKey().ref().length() > 1)
                .limit(2)
                .toList();
        BitSet both = (BitSet) common.get(0).getValue().clone();
        both.and(common.get(1).getValue());
        List<String> variants = common.stream()
                .map(Map.Entry::getKey)
                .map(v -> "--variant=chr22:" + v.position() + ":" + v.ref() + ":" + v.alt())
                .toList();

        assertThat(commands.count("--engine", engine, "--vcf", exomes, variants))
                .isPositive()
                .isEqualTo(both.cardinality());
    }

    @Test
    void aProviderGetsAMaskAlwaysAndItsMatchesOnlyIfItAloneIsAboveTheThreshold() throws IOException {
        Report report = commands.app(
                Optional.empty(),
                "--vcf",
                Vcfs.carriers(directory.resolve("a.vcf"), 9, 3),
                "--vcf",
                Vcfs.carriers(directory.resolve("b.vcf"), 4, 2),
                "--vcf",
                Vcfs.write(directory.resolve("empty.vcf"), 0),
                "--variant",
                "1:100:A:G",
                "--threshold",
                2,
                "--send-masks");

        assertThat(report.result().get("count")).isEqualTo(5L);
        Object id = report.result().get("query");
        assertThat((List<?>) report.result().get("masks"))
                .extracting("query", "samples")
                .containsExactly(Tuple.tuple(id, List.of("s1", "s2", "s3")), Tuple.tuple(id, List.of()));
        assertThat(commands.notices).singleElement().asString().contains("empty.vcf: has no samples");
    }

    @Test
    void providersOnDifferentAssembliesAreRefused() throws IOException {
        Path old = Vcfs.carriers(directory.resolve("old.vcf"), 1, 1);
        Path recent = Vcfs.write(directory.resolve("new.vcf"), 1, "##contig=<ID=chr1,length=248956422>");
        Path older = Vcfs.write(directory.resolve("older.vcf"), 1, "##contig=<ID=20,length=62435964>");

        assertThatThrownBy(() -> commands.count("--vcf", old, "--vcf", recent, "--variant", "1:100:A:G"))
                .hasMessageContaining("new.vcf: is on the assembly GRCh38, not GRCh37");
        assertThatThrownBy(() -> commands.count("--vcf", older, "--vcf", old, "--variant", "1:100:A:G"))
                .hasMessageContaining("older.vcf: the lengths of its contigs");
    }

    @Test
    void everyRoleRunsByItselfWithItsOwnInput() throws IOException {
        Path network = Nets.write(directory, "north", "south", "lab");
        Map<String, List<Object>> roles = ImmutableMap.of(
                "lab", List.of("--variant", "1:100:A:G"),
                "north", List.of("--vcf", Vcfs.carriers(directory.resolve("a.vcf"), 5, 3)),
                "south", List.of("--vcf", Vcfs.carriers(directory.resolve("b.vcf"), 4, 1)),
                "west", List.of(),
                "east", List.of());

        List<Object> results = Loopback.runRoles(roles.entrySet().stream()
                .<Supplier<Object>>map(role -> () -> {
                    try {
                        return commands.app(Optional.of(Nets.seat(network, role.getKey())), role.getValue())
                                .result();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList());

        assertThat(results).containsExactly(Map.of("count", 4L), Map.of(), Map.of(), Map.of(), Map.of());
    }

    @Test
    void parsingTheCommandsLoadsNoClassOfHtsjdk() throws Exception {
        String output =
                Jvm.run(List.of("-verbose:class"), Commands.class, "upload").output();
        assertThat(output)
                .contains("UploadCommand", "give --network and --party")
                .doesNotContain(" htsjdk.");
    }
}
