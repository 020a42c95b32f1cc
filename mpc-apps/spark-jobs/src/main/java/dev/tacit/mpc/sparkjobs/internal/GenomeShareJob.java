package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.genome.internal.CallOptions;
import dev.tacit.mpc.genome.internal.ReferenceOption;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.engine.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The provider's part of a {@link GenomeScan}. */
@Command(
        name = "genome-share",
        description = "As a provider, split a cohort into a table of shares for each server.",
        footer = Main.EXAMPLE + "genome-share --vcf cohort.vcf.gz --assembly GRCh37 --out for-east for-west")
final class GenomeShareJob implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final CallOptions calls = new CallOptions();

    @Mixin
    private final ReferenceOption reference = new ReferenceOption();

    @Option(
            names = "--vcf",
            paramLabel = "FILE",
            arity = "1..*",
            required = true,
            description = "A VCF or gVCF, plain or bgzipped. Several are joined by their samples' names.")
    private List<Path> files;

    @Option(names = "--assembly", paramLabel = "NAME", required = true, description = "GRCh37 or GRCh38.")
    private Assembly assembly;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            arity = "2",
            required = true,
            description = "A new directory for each server.")
    private List<String> out;

    @Override
    public Integer call() throws IOException {
        checkArgument(out.size() == 2 && !out.get(0).equals(out.get(1)), "--out takes two different directories");
        Consumer<String> notices = spec.commandLine().getErr()::println;
        try (SparkSession spark = SparkSession.builder().getOrCreate();
                reference) {
            for (String directory : out) {
                Tables.checkAbsent(spark, directory);
            }
            Cohort cohort = calls.read(
                            files,
                            reference.spelling(),
                            (file, header) -> header.checkOn(assembly, file, true, notices),
                            notices)
                    .with(Map.of());
            Shape shape = CohortTable.write(spark, cohort, assembly, out);
            spec.commandLine()
                    .getOut()
                    .println("Shared " + shape.patients() + " patients, with " + shape.size() + " codes each.");
        }
        return 0;
    }
}
