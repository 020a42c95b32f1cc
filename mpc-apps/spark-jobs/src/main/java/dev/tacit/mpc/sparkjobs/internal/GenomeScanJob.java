package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Shares;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.spark.JointSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A server's part of a {@link GenomeScan}. */
@Command(
        name = "genome-scan",
        description = "As one of two servers, count the patients who carry a query's variants, all on shares.",
        footer = Main.EXAMPLE + "genome-scan --network network.yaml --party east --scratch hdfs:///scratch"
                + " --cohort for-east --assembly GRCh37 --threshold 5 --query east.query --out east.answer")
final class GenomeScanJob implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--cohort",
            paramLabel = "DIR",
            arity = "1..*",
            required = true,
            description = "This server's table from genome-share. Give several in the same order on both sides.")
    private List<String> directories;

    @Option(names = "--assembly", paramLabel = "NAME", required = true, description = "GRCh37 or GRCh38.")
    private Assembly assembly;

    @Option(
            names = "--threshold",
            paramLabel = "N",
            required = true,
            description = "The answer is 0 unless the count is above this.")
    private int threshold;

    @Option(
            names = "--query",
            paramLabel = "FILE",
            required = true,
            description = "This server's file from genome-ask.")
    private Path queryFile;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "Its share of the answer, for the researcher.")
    private Path out;

    @Override
    public Integer call() throws IOException {
        Launch.Seat seat = cluster.seat();
        checkArgument(threshold >= 0, "--threshold cannot be negative");
        checkArgument(
                Files.isDirectory(out.toAbsolutePath().resolveSibling("")), "%s: its directory does not exist", out);
        GenomeScan.Query query = GenomeScan.accept(Shares.read(queryFile), seat.index());
        Map<String, String> terms = Map.of(
                "--query", query.id(),
                "--threshold", String.valueOf(threshold),
                "--cohort", directories.size() + " given");
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            List<CohortTable> cohorts = directories.stream()
                    .map(directory -> CohortTable.read(spark, directory, assembly))
                    .toList();
            checkArgument(
                    cohorts.stream().map(CohortTable::upload).distinct().count() == cohorts.size(),
                    "--cohort names one upload twice");
            try (JointSession joint = cluster.open(spark, seat, terms)) {
                GenomeScan.answer(
                                joint, cohorts, batch -> cluster.partitioning(CohortTable.KEY, batch), query, threshold)
                        .write(out);
            }
        }
        spec.commandLine().getOut().println("Wrote this server's share of the answer to " + out + ".");
        return 0;
    }
}
