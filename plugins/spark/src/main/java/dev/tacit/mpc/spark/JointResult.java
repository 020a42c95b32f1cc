package dev.tacit.mpc.spark;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.spark.internal.Checkpoint;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * What a {@link JointSession#run} left at this organisation. It is read from checkpoints, without the other side, and
 * lasts until the session closes. Threads may share it.
 */
public final class JointResult {
    private final Dataset<Row> rows;
    private final List<Checkpoint> checkpoints;
    private final List<Program.Output> shared;

    JointResult(Dataset<Row> rows, List<Checkpoint> checkpoints, List<Program.Output> shared) {
        this.rows = rows;
        this.checkpoints = List.copyOf(checkpoints);
        this.shared = List.copyOf(shared);
    }

    /**
     * Returns the key and a column for each output that was opened to this side: a boolean for a bit, a long where one
     * holds the type, and otherwise binary as {@link Values#toBytes} writes it.
     */
    public Dataset<Row> rows() {
        return rows;
    }

    /** Returns how many rows were computed. */
    public long count() {
        return checkpoints.stream().mapToLong(Checkpoint::rows).sum();
    }

    List<Checkpoint> checkpoints() {
        return checkpoints;
    }

    List<Program.Output> shared() {
        return shared;
    }
}
