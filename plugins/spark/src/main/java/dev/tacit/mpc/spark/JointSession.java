package dev.tacit.mpc.spark;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.spark.internal.Batches;
import dev.tacit.mpc.spark.internal.Checkpoint;
import dev.tacit.mpc.spark.internal.Drivers;
import dev.tacit.mpc.spark.internal.OpenedRows;
import dev.tacit.mpc.spark.internal.Reduction;
import dev.tacit.mpc.spark.internal.Staging;
import dev.tacit.mpc.spark.internal.Store;
import dev.tacit.mpc.spark.internal.TaskLinks;
import dev.tacit.mpc.spark.internal.Waves;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * One organisation's side of a computation between two Spark applications. The drivers make the same calls in the same
 * order, each within the timeout of the other. It is for one thread.
 *
 * <p>Security is that of a {@link Session}. The other side learns the programs, the partitioning, this side's task slots
 * and whether its keys are the same, and party 1 learns where party 0's tasks listen. The identity's key stays in the
 * driver: tasks use one that is made for this session. A failure of a call ends the session for both sides.
 *
 * <pre>{@code
 * try (JointSession joint = JointSession.open(spark, network, identity, Options.defaults(), "hdfs:///scratch")) {
 *     JointResult result = joint.run(table, new Partitioning("id", 16, 65_536), rows -> program(rows), Map.of());
 *     Outputs total = joint.reduce(List.of(result), Inputs.none(), (p, shares) -> p.output("n", shares.get("n").sumLanes()));
 * }
 * }</pre>
 */
public final class JointSession implements AutoCloseable {
    private final SparkSession spark;
    private final Drivers drivers;
    private final Store store;
    private final TaskLinks links;

    private JointSession(SparkSession spark, Drivers drivers, Store store, TaskLinks links) {
        this.spark = spark;
        this.drivers = drivers;
        this.store = store;
        this.links = links;
    }

    /**
     * Connects to the other driver, in a network of two.
     *
     * @param options their timeout and settings hold for the tasks too, whose links always have TLS
     * @param scratch a directory of any Hadoop file system that this driver and all its executors see, and the other
     *     organisation does not. Until the session closes, a private directory in it holds this side's inputs in the
     *     clear, and its checkpoints
     */
    public static JointSession open(
            SparkSession spark, Network network, Identity identity, Options options, String scratch) {
        checkArgument(network.peers().size() == 2, "a computation on Spark has two parties, not %s", network);
        checkArgument(
                !spark.sparkContext().getConf().getBoolean("spark.dynamicAllocation.enabled", false),
                "Spark runs no barrier stage under dynamic allocation; set spark.dynamicAllocation.enabled=false");
        int firstPort = spark.sparkContext().getConf().getInt("spark.tacit.port", 0);
        checkArgument(firstPort >= 0 && firstPort <= 0xffff, "spark.tacit.port is no port");
        Store store = Store.create(spark.sparkContext(), scratch);
        Drivers drivers = null;
        try {
            drivers = new Drivers(Session.open(network, identity, options));
            return new JointSession(spark, drivers, store, TaskLinks.agree(drivers, firstPort));
        } catch (RuntimeException e) {
            if (drivers != null) {
                drivers.close();
            }
            store.delete();
            throw e;
        }
    }

    /** Returns this organisation's place in the network. */
    public Party me() {
        return drivers.session().me();
    }

    /**
     * Runs a program on all rows, and returns when both sides have every partition's checkpoint. Differing programs,
     * partitionings or keys and unfit cells are refused before any row is computed.
     *
     * @param constants this side's inputs, or its shares of them, that come from no column and are the same in every batch
     * @throws IllegalArgumentException if this side's arguments or rows do not fit the program
     * @throws PeerException if the other side disagrees or stops, or retries get nowhere
     */
    public JointResult run(
            Dataset<Row> table, Partitioning partitioning, RowProgram program, Map<String, Values> constants) {
        return drivers.guard(() -> {
            Program full = program.forRows(partitioning.batch());
            Staging staging = new Staging(table, partitioning, full, me(), constants);
            Batches batches = new Batches(program, constants);
            Batches.checkOpensOnlyRows(full, partitioning.batch());
            // A second size shows an output that has as many lanes as a full batch only by chance.
            int other = partitioning.batch() == 1 ? 2 : 1;
            Batches.checkOpensOnlyRows(program.forRows(other), other);
            drivers.agree("the number of partitions", String.valueOf(partitioning.partitions()));
            drivers.agree("the rows in a batch", String.valueOf(partitioning.batch()));
            drivers.agree("the program's digest", full.digest(2));
            drivers.agree("the kind of key", staging.key().toString());

            Store run = store.child(UUID.randomUUID().toString());
            List<Staging.Part> parts = staging.stage(drivers, run);
            List<Checkpoint> checkpoints = new Waves(spark.sparkContext(), drivers, run, links, batches).compute(parts);
            parts.forEach(part -> run.delete(part.file()));
            return new JointResult(
                    new OpenedRows(partitioning.key(), staging.key(), full, me()).read(spark, checkpoints),
                    checkpoints,
                    full.outputs().stream()
                            .filter(output -> output.shared().isPresent())
                            .toList());
        });
    }

    /**
     * Runs a final program between the drivers on the outputs that stayed shared. The definition gets each by its name,
     * with the lanes of all batches of all the results, in an order that is the same for every name.
     *
     * @param inputs this side's values for further inputs that the definition declares
     * @throws PeerException if the two sides' checkpoints are not from the same attempts
     */
    public Outputs reduce(
            List<JointResult> results, Inputs inputs, BiConsumer<ProgramBuilder, Map<String, SecretInt>> definition) {
        return drivers.guard(() -> {
            Reduction reduction = new Reduction(drivers);
            results.forEach(result -> reduction.add(spark.sparkContext(), result.checkpoints(), result.shared()));
            return reduction.run(inputs, definition);
        });
    }

    /** Disconnects, and deletes what the session keeps in the scratch directory. */
    @Override
    public void close() {
        try {
            drivers.close();
        } finally {
            store.delete();
        }
    }
}
