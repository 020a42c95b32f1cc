package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.genome.internal.cohort.Reference;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that left-aligns indels. It opens its file on first use. */
public final class ReferenceOption implements AutoCloseable {
    @Option(names = "--reference", paramLabel = "FASTA", description = "Left-align indels against this reference.")
    private @Nullable Path file;

    private @Nullable Reference reference;

    public UnaryOperator<Variant> spelling() throws IOException {
        if (reference == null && file != null) {
            reference = new Reference(file);
        }
        return reference == null ? UnaryOperator.identity() : reference::leftAlign;
    }

    @Override
    public void close() throws IOException {
        if (reference != null) {
            reference.close();
        }
    }
}
