package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.VariantQueryFormat;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.engine.ScanProgram;
import dev.tacit.mpc.genome.internal.engine.Shape;
import dev.tacit.mpc.kernel.Kernel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;

/**
 * One server's shares of a cohort, as Parquet: a row for each patient, under a key that names the upload. Shares of two
 * uploads thus have different keys, and are refused.
 *
 * @param codes how many each patient has, after padding
 */
record CohortTable(Dataset<Row> rows, String upload, int codes) {
    static final String KEY = "patient";

    private static final int VERSION = 1;
    private static final int MAX_CODES = 5_000_000;
    private static final int BYTES_A_FILE = 32 << 20;

    /** Writes fresh shares to a new directory for each server. */
    static Shape write(SparkSession spark, Cohort cohort, Assembly assembly, List<String> directories) {
        Engine scan = Engine.Kind.SCAN.on(Kernel.fastest());
        Shape shape = scan.shape(cohort);
        checkArgument(shape.patients() > 0, "the cohort has no patients");
        checkArgument(shape.size() <= MAX_CODES, "a patient is over the limit of %s variants", MAX_CODES);
        Metadata about = new MetadataBuilder()
                .putLong("version", VERSION)
                .putString("assembly", assembly.toString())
                .putString("upload", shape.salt())
                .putLong("patients", shape.patients())
                .putLong("codes", shape.size())
                .build();
        StructType schema = new StructType()
                .add(KEY, DataTypes.StringType)
                .add(ScanProgram.GENOMES, DataTypes.BinaryType, false, about);
        directories.forEach(directory -> makePrivate(spark, new Path(directory)));
        scan.share(
                cohort,
                shape,
                directories.stream()
                        .map(directory -> appender(spark, schema, shape, directory))
                        .toList());
        return shape;
    }

    static CohortTable read(SparkSession spark, String directory, Assembly assembly) {
        Dataset<Row> rows = spark.read().parquet(directory);
        Metadata about = Stream.of(rows.schema().fields())
                .filter(field -> field.name().equals(ScanProgram.GENOMES))
                .map(field -> field.metadata())
                .findFirst()
                .orElse(Metadata.empty());
        checkArgument(
                about.contains("version") && about.getLong("version") == VERSION,
                "%s: is no cohort of version %s, as genome-share writes",
                directory,
                VERSION);
        checkArgument(
                about.getString("assembly").equals(assembly.toString()),
                "%s: is on the assembly %s, not %s",
                directory,
                about.getString("assembly"),
                assembly);
        checkArgument(
                rows.count() == about.getLong("patients"),
                "%s: does not hold its %s patients and no others; copy or share it again",
                directory,
                about.getLong("patients"));
        return new CohortTable(rows, about.getString("upload"), Math.toIntExact(about.getLong("codes")));
    }

    /** The two directories together are the cohort. */
    private static void makePrivate(SparkSession spark, Path directory) {
        try {
            FileSystem.mkdirs(
                    directory.getFileSystem(spark.sparkContext().hadoopConfiguration()),
                    directory,
                    new FsPermission("700"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes each patient's share in turn. */
    private static Consumer<byte[]> appender(SparkSession spark, StructType schema, Shape shape, String directory) {
        int patientsAFile = BYTES_A_FILE / (shape.size() * VariantQueryFormat.CODE.bytes());
        List<Row> held = new ArrayList<>();
        AtomicInteger patients = new AtomicInteger();
        return share -> {
            held.add(RowFactory.create(shape.salt() + "-" + patients.getAndIncrement(), share));
            if (held.size() == patientsAFile || patients.get() == shape.patients()) {
                spark.createDataFrame(
                                JavaSparkContext.fromSparkContext(spark.sparkContext())
                                        .parallelize(List.copyOf(held), 1),
                                schema)
                        .write()
                        .mode(SaveMode.Append)
                        .option("compression", "none")
                        .parquet(directory);
                held.clear();
            }
        };
    }
}
