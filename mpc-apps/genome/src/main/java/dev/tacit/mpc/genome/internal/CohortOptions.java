package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.genome.internal.cohort.AttributeFile;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.MergedFiles;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.cohort.VcfHeader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a provider reads its files. */
final class CohortOptions {
    @Option(
            names = "--attributes",
            paramLabel = "CSV",
            description = "A row for each sample: the column sample, and others such as age.")
    private @Nullable Path attributes;

    @Mixin
    private final CallOptions calls = new CallOptions();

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
        MergedFiles merged = calls.read(vcfs, spelling, check, notices);
        return merged.with(table == null ? Map.of() : table.codes(merged.samples(), notices));
    }
}
