package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.genome.internal.cohort.AttributeFile;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.MergedFiles;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.cohort.VcfHeader;
import dev.tacit.mpc.genome.internal.cohort.VcfReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a provider reads its files. */
final class CohortOptions {
    @Option(
            names = "--attributes",
            paramLabel = "CSV",
            description = "A row for each sample: the column sample, and others such as age.")
    private @Nullable Path attributes;

    @Option(names = "--pass-only", description = "Keep only sites whose FILTER is PASS.")
    private boolean passOnly;

    @Option(
            names = "--min-gq",
            paramLabel = "N",
            description = "Keep only calls with a genotype quality of at least this.")
    private int leastQuality;

    boolean hasAttributes() {
        return attributes != null;
    }

    /** Reads one cohort in a single pass over its files, each once its header has passed a check. */
    Cohort read(
            List<Path> vcfs,
            UnaryOperator<Variant> spelling,
            BiConsumer<Path, VcfHeader> check,
            Consumer<String> notices)
            throws IOException {
        AttributeFile table = attributes == null ? null : new AttributeFile(attributes);
        MergedFiles merged = new MergedFiles();
        for (Path vcf : vcfs) {
            try (VcfReader reader = new VcfReader(vcf, new VcfReader.Filter(passOnly, leastQuality, spelling))) {
                check.accept(vcf, reader.header());
                List<String> samples = reader.header().samples();
                Map<Variant, BitSet> carriers = reader.readCarriers();
                if (!reader.skipped().isEmpty()) {
                    notices.accept(vcf + ": skipped "
                            + reader.skipped().entrySet().stream()
                                    .map(kind -> kind.getKey() + ": " + kind.getValue())
                                    .collect(Collectors.joining(", ")));
                }
                if (carriers.isEmpty()) {
                    notices.accept("warning: " + vcf
                            + (samples.isEmpty()
                                    ? ": has no samples, so it adds no patients"
                                    : ": no sample carries a variant that is kept"));
                }
                merged.add(samples, carriers);
            }
        }
        return merged.with(table == null ? Map.of() : table.codes(merged.samples(), notices));
    }
}
