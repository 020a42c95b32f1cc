package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Shares;
import dev.tacit.mpc.genome.internal.ReferenceOption;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The researcher's first part of a {@link GenomeScan}. It starts no Spark application, which would record its arguments. */
@Command(
        name = "genome-ask",
        description = "As a researcher, split a query into a file for each server.",
        footer = Main.EXAMPLE + "genome-ask --variant 22:16050408:T:C --out east.query west.query")
final class GenomeAskJob implements Callable<Integer> {
    @Mixin
    private final ReferenceOption reference = new ReferenceOption();

    @Option(
            names = "--variant",
            paramLabel = "CHROM:POS:REF:ALT",
            required = true,
            description = "A variant that a patient must carry, as in a VCF. Repeat it for more.")
    private List<String> variants;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            arity = "2",
            required = true,
            description = "A file for each server, in the network's order.")
    private List<Path> out;

    @Override
    public Integer call() throws IOException {
        checkArgument(out.size() == 2 && !out.get(0).equals(out.get(1)), "--out takes two different files");
        try (reference) {
            for (Shares share : GenomeScan.ask(variants.stream()
                    .map(Variant::parse)
                    .map(reference.spelling())
                    .toList())) {
                share.write(out.get(share.party().index()));
            }
        }
        return 0;
    }
}
