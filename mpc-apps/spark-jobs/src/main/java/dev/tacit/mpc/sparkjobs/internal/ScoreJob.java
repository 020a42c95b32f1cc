package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.spark.JointResult;
import dev.tacit.mpc.spark.JointSession;
import dev.tacit.mpc.spark.Partitioning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** One party's side of {@link Scoring}. */
@Command(
        name = "score",
        description = "Count the records that pass the first party's private linear model, over both parties' columns.",
        footer = Main.EXAMPLE + "score --network network.yaml --party bank --scratch hdfs:///scratch"
                + " --table customers.parquet --columns claims,age --model model.csv")
final class ScoreJob implements Callable<Integer> {
    private static final int MAX_DECIMALS = 6;

    @Spec
    private CommandSpec spec;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--table", paramLabel = "PARQUET", required = true, description = "This party's columns.")
    private String table;

    @Option(names = "--id", paramLabel = "COLUMN", description = "Its column of keys. Default: ${DEFAULT-VALUE}.")
    private String key = "id";

    @Option(
            names = "--columns",
            paramLabel = "NAME",
            split = ",",
            required = true,
            description = "The second party's columns that the model weighs. Both sides give them.")
    private List<String> columns;

    @Option(
            names = "--model",
            paramLabel = "CSV",
            description = "The first party's column,weight for columns of either party, and a row named cutoff.")
    private @Nullable Path modelFile;

    @Option(
            names = "--decimals",
            paramLabel = "N",
            description = "Round every cell to so many, 0 to 6. Default: ${DEFAULT-VALUE}.")
    private int decimals = 2;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Also open whether each record passes, and write that as Parquet. Both sides give it or neither.")
    private @Nullable String out;

    @Override
    public Integer call() throws IOException {
        Launch.Seat seat = cluster.seat();
        checkArgument(decimals >= 0 && decimals <= MAX_DECIMALS, "--decimals is 0 to %s", MAX_DECIMALS);
        checkArgument(
                (modelFile != null) == (seat.index() == 0), "the network's first party gives --model, and no other");
        Optional<Model> model = modelFile == null ? Optional.empty() : Optional.of(Model.read(modelFile, decimals));
        List<String> names = columns.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .sorted()
                .distinct()
                .toList();
        Scoring scoring = new Scoring(names, decimals, out != null);
        Map<String, Values> constants = scoring.constants(model);
        Partitioning partitioning = cluster.partitioning(Scoring.KEY, Scoring.BATCH);
        Map<String, String> terms = Map.of(
                "--columns", String.join(",", names),
                "--decimals", String.valueOf(decimals),
                "--out", out != null ? "given" : "not given");

        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            if (out != null) {
                Tables.checkAbsent(spark, out);
            }
            Dataset<Row> rows = spark.read().parquet(table);
            Dataset<Row> inputs = scoring.inputs(rows, key, model);
            try (JointSession joint = cluster.open(spark, seat, terms)) {
                JointResult result = joint.run(inputs, partitioning, scoring, constants);
                long passing = joint.reduce(List.of(result), Inputs.none(), Scoring::total)
                        .getLong(Scoring.COUNT);
                spec.commandLine().getOut().println(passing + " of " + result.count() + " records pass.");
                if (out != null) {
                    result.rows().withColumnRenamed(Scoring.KEY, key).write().parquet(out);
                }
            } catch (IllegalArgumentException e) {
                // The run knows only the inputs that were computed from the columns.
                scoring.checkCells(rows, model);
                throw e;
            }
        }
        return 0;
    }
}
