package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Tables as the options of a job name them. */
final class Tables {
    private Tables() {}

    /** Returns a column by its name in any letter case. Dots in it are no path. */
    static Column column(Dataset<Row> table, String name) {
        checkArgument(
                Stream.of(table.columns()).anyMatch(name::equalsIgnoreCase),
                "the table has no column %s, only %s",
                name,
                List.of(table.columns()));
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    /** Refuses, before any work, to write where something is. */
    static void checkAbsent(SparkSession spark, String directory) throws IOException {
        Path path = new Path(directory);
        checkArgument(
                !path.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(path),
                "%s exists already; name a new directory",
                directory);
    }
}
