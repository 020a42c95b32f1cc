package dev.tacit.mpc.genome.internal;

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
import picocli.CommandLine.Option;

/** Which calls of its VCFs a provider keeps. */
public final class CallOptions {
    @Option(names = "--pass-only", description = "Keep only sites whose FILTER is PASS.")
    private boolean passOnly;

    @Option(
            names = "--min-gq",
            paramLabel = "N",
            description = "Keep only calls with a genotype quality of at least this.")
    private int leastQuality;

    /** Reads the files in a single pass, each once its header has passed a check. */
    public MergedFiles read(
            List<Path> vcfs,
            UnaryOperator<Variant> spelling,
            BiConsumer<Path, VcfHeader> check,
            Consumer<String> notices)
            throws IOException {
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
        return merged;
    }
}
