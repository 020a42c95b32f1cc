package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.spark.JointResult;
import dev.tacit.mpc.spark.JointSession;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times {@link Scoring} on the clusters, in turn with a direct run of the same programs and rows between the drivers. */
@Command(
        name = "bench",
        description = "Time the scoring of made-up records on the clusters, and directly between the two drivers.",
        footer = Main.EXAMPLE + "bench --network network.yaml --party bank --scratch hdfs:///scratch")
final class BenchJob implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--rows", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int rows = 1_000_000;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            description = "How often. The first time is cold. Default: ${DEFAULT-VALUE}.")
    private int repetitions = 4;

    @Override
    public Integer call() throws IOException {
        checkArgument(rows > 0 && repetitions > 0, "--rows and --repeat are at least 1");
        Launch.Seat seat = cluster.seat();
        SampleRecords sample = new SampleRecords(rows, seat.index());
        long expected = sample.passing();
        List<Inputs> batches = sample.batches();
        Path table = new Path(cluster.scratch(), "bench-" + UUID.randomUUID());
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            try {
                sample.table(spark).write().parquet(table.toString());
                for (int i = 0; i < repetitions; i++) {
                    // Connecting waits for the other side, so each clock starts after it.
                    double direct;
                    long bytes;
                    try (Session session = Session.open(
                            seat.network(), seat.identity(), cluster.options(Map.of("computation", "direct")))) {
                        direct = seconds(expected, () -> direct(session, batches));
                        bytes = session.traffic().sent() + session.traffic().received();
                    }
                    double clustered;
                    try (JointSession joint = cluster.open(spark, seat, Map.of())) {
                        clustered = seconds(expected, () -> clustered(spark, joint, sample, table));
                    }
                    spec.commandLine()
                            .getOut()
                            .printf(
                                    Locale.ROOT,
                                    "%d rows of %d bytes: direct %.2f s, on Spark %.2f s, overhead %.0f%%%n",
                                    rows,
                                    bytes / rows,
                                    direct,
                                    clustered,
                                    100 * (clustered / direct - 1));
                }
            } finally {
                table.getFileSystem(spark.sparkContext().hadoopConfiguration()).delete(table, true);
            }
        }
        return 0;
    }

    private long clustered(SparkSession spark, JointSession joint, SampleRecords sample, Path table) {
        Scoring scoring = SampleRecords.SCORING;
        JointResult result = joint.run(
                scoring.inputs(spark.read().parquet(table.toString()), "id", sample.model()),
                cluster.partitioning(Scoring.KEY, Scoring.BATCH),
                scoring,
                scoring.constants(sample.model()));
        return joint.reduce(List.of(result), Inputs.none(), Scoring::total).getLong(Scoring.COUNT);
    }

    private long direct(Session session, List<Inputs> batches) {
        Map<Integer, Program> programs = new HashMap<>();
        ByteArrayOutputStream counts = new ByteArrayOutputStream();
        for (int i = 0; i < batches.size(); i++) {
            Program program = programs.computeIfAbsent(
                    Math.min(Scoring.BATCH, rows - i * Scoring.BATCH), SampleRecords.SCORING::forRows);
            counts.writeBytes(session.run(program, batches.get(i))
                    .getShares(Scoring.COUNT)
                    .values()
                    .toBytes());
        }
        Values shares = Values.ofBytes(Type.uint(Long.SIZE), counts.toByteArray());
        Program total = Program.build(p ->
                Scoring.total(p, Map.of(Scoring.COUNT, p.inputShares("counts", shares.type(), shares.lanes()))));
        return session.run(total, Inputs.of("counts", new Shares(Shares.Form.XOR, session.me(), 2, shares)))
                .getLong(Scoring.COUNT);
    }

    private static double seconds(long expected, LongSupplier count) {
        long start = System.nanoTime();
        checkState(count.getAsLong() == expected, "the count is wrong");
        return (System.nanoTime() - start) / 1e9;
    }
}
