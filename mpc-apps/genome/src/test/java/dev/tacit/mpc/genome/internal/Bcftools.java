package dev.tacit.mpc.genome.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.cohort.VcfHeader;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who carries what, by bcftools. */
public final class Bcftools {
    private Bcftools() {}

    /** Splits multi-allelic sites with {@code norm}, then lists the samples whose call has the ALT with {@code query}. */
    public static Map<Variant, BitSet> carriers(Path vcf, List<String> normOptions, List<String> conditions)
            throws IOException, InterruptedException {
        String program = Prerequisites.program("bcftools").toString();
        String include =
                Stream.concat(Stream.of("GT~\"1\""), conditions.stream()).collect(Collectors.joining(" & "));
        List<Process> steps = ProcessBuilder.startPipeline(Stream.of(
                        // Some files do not declare their contig, which norm insists on.
                        List.of(program, "annotate", "--header-line", "##contig=<ID=22>", vcf.toString()),
                        ImmutableList.<String>builder()
                                .add(program, "norm", "--force", "-m-")
                                .addAll(normOptions)
                                .build(),
                        List.of(program, "query", "-i", include, "-f", "%CHROM:%POS:%REF:%ALT[\\t%SAMPLE]\\n"))
                .map(command -> new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD))
                .toList());
        Map<String, Integer> samples = new HashMap<>();
        VcfHeader.read(vcf).samples().forEach(sample -> samples.put(sample, samples.size()));
        Map<Variant, BitSet> carriers = new LinkedHashMap<>();
        try (BufferedReader lines = Iterables.getLast(steps).inputReader()) {
            lines.lines()
                    .map(line -> List.of(line.split("\t")))
                    .filter(fields -> fields.get(0).matches("(?i).*:[ACGTN]+"))
                    .forEach(fields -> {
                        BitSet patients =
                                carriers.computeIfAbsent(Variant.parse(fields.get(0)), variant -> new BitSet());
                        fields.stream().skip(1).forEach(sample -> patients.set(samples.get(sample)));
                    });
        }
        for (Process step : steps) {
            assertThat(step.waitFor()).as("the status of bcftools").isZero();
        }
        return carriers;
    }
}
