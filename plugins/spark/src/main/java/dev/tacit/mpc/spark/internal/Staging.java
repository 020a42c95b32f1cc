package dev.tacit.mpc.spark.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.spark.Partitioning;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;

/**
 * Aligns this side's rows with the other's: hashes and sorts them by key, checks them, and writes each partition to the
 * store. Every attempt then reads the same bytes, whatever would come of computing the table again.
 */
public final class Staging {
    private static final Type DIGEST = Type.uint(256);

    /** The digests are compared in secret, since one that was sent would let the other side test guesses at keys. */
    private static final Program SAME = Program.build(p ->
            p.output("same", p.input("0", Party.of(0), DIGEST).equalTo(p.input("1", Party.of(1), DIGEST))));

    private final Dataset<Row> aligned;
    private final KeyKind key;
    private final List<InputColumn> columns = new ArrayList<>();
    private final int batch;

    /**
     * One partition in the store.
     *
     * @param problem why its rows are refused, or empty
     */
    public record Part(int index, String file, long rows, String keyDigest, String problem) implements Serializable {}

    /** Checks the table's schema and the constants against the program for a full batch. */
    public Staging(
            Dataset<Row> table, Partitioning partitioning, Program program, Party me, Map<String, Values> constants) {
        StructField keyField = field(table, partitioning.key());
        this.key = KeyKind.of(keyField.name(), keyField.dataType());
        this.batch = partitioning.batch();
        List<Column> selected =
                new ArrayList<>(List.of(column(keyField).cast(key.sqlType()).as("key")));
        Set<String> unused = new TreeSet<>(constants.keySet());
        for (Program.Input input : Batches.suppliedBy(program, me)) {
            Values constant = constants.get(input.name());
            if (constant == null) {
                StructField field = field(table, input.name());
                columns.add(InputColumn.of(input, batch, field.dataType()));
                selected.add(column(field).as("input" + columns.size()));
            } else {
                unused.remove(input.name());
                checkArgument(
                        constant.type().equals(input.type()) && constant.lanes() == input.lanes(),
                        "input %s takes %s[%s], not %s",
                        input.name(),
                        input.type(),
                        input.lanes(),
                        constant);
            }
        }
        checkArgument(unused.isEmpty(), "the program takes no inputs %s from this side", unused);
        this.aligned = table.select(selected.toArray(Column[]::new))
                .repartition(partitioning.partitions(), functions.col("key"))
                .sortWithinPartitions("key");
    }

    public KeyKind key() {
        return key;
    }

    /** Returns the partitions that have rows, once it is known that the other side has the same keys in each. */
    public List<Part> stage(Drivers drivers, Store store) {
        StagingTask task = new StagingTask(store, key, List.copyOf(columns), batch);
        List<Part> parts = drivers.await(new SparkJob<>(aligned.sparkSession().sparkContext(), () -> {
            List<Part> all =
                    aligned.javaRDD().mapPartitionsWithIndex(task, true).collect();
            all.forEach(part -> checkArgument(part.problem().isEmpty(), "%s", part.problem()));
            return all.stream().filter(part -> part.rows() > 0).toList();
        }));
        Hasher all = Hashing.sha256().newHasher();
        parts.forEach(part -> all.putInt(part.index()).putUnencodedChars(part.keyDigest()));
        Session session = drivers.session();
        Inputs digest = Inputs.of(
                String.valueOf(session.me().index()),
                Values.ofBytes(DIGEST, all.hash().asBytes()));
        if (!session.run(SAME, digest).getBoolean("same")) {
            throw drivers.blame("has other keys than the "
                    + parts.stream().mapToLong(Part::rows).sum()
                    + " of this side; both must have the same set, spelled the same");
        }
        checkArgument(!parts.isEmpty(), "the table has no rows");
        return parts;
    }

    private static StructField field(Dataset<Row> table, String name) {
        List<StructField> found = Stream.of(table.schema().fields())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .toList();
        checkArgument(found.size() == 1, "the table needs one column %s, and has %s", name, List.of(table.columns()));
        return found.get(0);
    }

    private static Column column(StructField field) {
        return functions.col("`" + field.name().replace("`", "``") + "`");
    }
}
