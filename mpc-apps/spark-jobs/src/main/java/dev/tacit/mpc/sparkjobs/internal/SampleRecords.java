package dev.tacit.mpc.sparkjobs.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** One party's half of made-up records of eight columns. They follow from their keys, so either party knows the right count. */
record SampleRecords(int rows, int party) {
    static final Scoring SCORING = new Scoring(List.of("e", "f", "g", "h"), 0, false);

    private static final ImmutableList<String> OWN = ImmutableList.of("a", "b", "c", "d");
    private static final Model MODEL = new Model(
            ImmutableMap.of("a", 7L, "b", -3L, "c", 11L, "d", -15L, "e", 5L, "f", -9L, "g", 13L, "h", -8L), 1000);

    Optional<Model> model() {
        return party == 0 ? Optional.of(MODEL) : Optional.empty();
    }

    long passing() {
        return LongStream.range(0, rows)
                .filter(id -> weighed(id, OWN) + weighed(id, SCORING.columns()) >= MODEL.cutoff())
                .count();
    }

    Dataset<Row> table(SparkSession spark) {
        List<String> columns = party == 0 ? OWN : SCORING.columns();
        StructType schema = new StructType().add("id", DataTypes.LongType);
        for (String column : columns) {
            schema = schema.add(column, DataTypes.LongType);
        }
        return spark.createDataFrame(
                spark.range(rows)
                        .javaRDD()
                        .map(id -> RowFactory.create(Stream.concat(
                                        Stream.of(id), columns.stream().map(column -> cell(id, column)))
                                .toArray())),
                schema);
    }

    /** Returns the same rows as the inputs of direct runs. */
    List<Inputs> batches() {
        List<Inputs> batches = new ArrayList<>();
        for (long first = 0; first < rows; first += Scoring.BATCH) {
            long[] ids = LongStream.range(first, Math.min(rows, first + Scoring.BATCH))
                    .toArray();
            Inputs inputs = Inputs.none();
            if (party == 0) {
                inputs = inputs.and(Scoring.WEIGHTS, MODEL.weightsOf(SCORING.columns()))
                        .and(
                                Scoring.MARGIN,
                                LongStream.of(ids)
                                        .map(id -> weighed(id, OWN) - MODEL.cutoff())
                                        .toArray());
            } else {
                for (String column : SCORING.columns()) {
                    inputs = inputs.and(
                            column,
                            LongStream.of(ids).map(id -> cell(id, column)).toArray());
                }
            }
            batches.add(inputs);
        }
        return batches;
    }

    private static long weighed(long id, List<String> columns) {
        long sum = 0;
        for (String column : columns) {
            sum += requireNonNull(MODEL.weights().get(column)) * cell(id, column);
        }
        return sum;
    }

    private static long cell(long id, String column) {
        return new SplittableRandom(id << Byte.SIZE | column.charAt(0)).nextInt(100_000);
    }
}
