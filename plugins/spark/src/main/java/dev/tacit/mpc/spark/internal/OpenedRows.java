package dev.tacit.mpc.spark.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The opened outputs as a table. Its lineage ends at the checkpoints, so Spark never repeats a run on one side. */
public final class OpenedRows implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String keyName;
    private final KeyKind key;
    private final ImmutableList<Output> outputs;

    private record Output(String name, int width, boolean signed) implements Serializable {
        DataType sqlType() {
            if (width == 1 && !signed) {
                return DataTypes.BooleanType;
            }
            return width < Long.SIZE || width == Long.SIZE && signed ? DataTypes.LongType : DataTypes.BinaryType;
        }

        IntFunction<Object> cells(byte[] block) {
            Type type = new Type(width, signed);
            if (sqlType().equals(DataTypes.BinaryType)) {
                return row -> Arrays.copyOfRange(block, row * type.bytes(), (row + 1) * type.bytes());
            }
            Values values = Values.ofBytes(type, block);
            return type.equals(Type.BIT) ? row -> values.getLong(row) != 0 : values::getLong;
        }
    }

    public OpenedRows(String keyName, KeyKind key, Program program, Party me) {
        this.keyName = keyName;
        this.key = key;
        this.outputs = program.outputs().stream()
                .filter(output -> output.isOpenedTo(me))
                .map(output -> new Output(
                        output.name(), output.type().width(), output.type().signed()))
                .collect(ImmutableList.toImmutableList());
    }

    public Dataset<Row> read(SparkSession spark, List<Checkpoint> checkpoints) {
        StructType schema = new StructType().add(keyName, key.sqlType(), false);
        for (Output output : outputs) {
            schema = schema.add(output.name(), output.sqlType(), false);
        }
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                        .parallelize(checkpoints, checkpoints.size())
                        .flatMap(this::rows),
                schema);
    }

    private Iterator<Row> rows(Checkpoint checkpoint) {
        List<byte[]> blocks = checkpoint.store().read(checkpoint.name() + Checkpoint.OPENED, all -> {
            checkState(
                    Checkpoint.attempt(all).equals(checkpoint.attempt()),
                    "the checkpoint %s is from another attempt",
                    checkpoint.name());
            return ImmutableList.copyOf(all);
        });
        return Iterators.concat(
                Iterators.transform(Lists.partition(blocks, 2 + outputs.size()).iterator(), this::batch));
    }

    private Iterator<Row> batch(List<byte[]> blocks) {
        ByteArrayDataInput keys = ByteStreams.newDataInput(blocks.get(1));
        List<IntFunction<Object>> columns = new ArrayList<>(List.of(row -> key.read(keys)));
        for (int i = 0; i < outputs.size(); i++) {
            columns.add(outputs.get(i).cells(blocks.get(2 + i)));
        }
        return IntStream.range(0, Ints.fromByteArray(blocks.get(0)))
                .mapToObj(row -> RowFactory.create(
                        columns.stream().map(column -> column.apply(row)).toArray()))
                .iterator();
    }
}
