package dev.tacit.mpc.spark.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Turns a column's cells into lanes. It casts nothing in Spark, whose errors quote the cell.
 *
 * @param lanes how many a row has
 */
record InputColumn(String name, int width, boolean signed, int lanes) implements Serializable {
    static InputColumn of(Program.Input input, int rows, DataType column) {
        checkArgument(
                input.lanes() % rows == 0,
                "input %s has not the same number of lanes for each row; give it as a constant",
                input.name());
        int lanes = input.lanes() / rows;
        checkArgument(
                column instanceof BinaryType
                        || column instanceof ArrayType array && isWhole(array.elementType())
                        || lanes == 1 && isWhole(column),
                "column %s is of type %s, and cannot feed %s[%s]",
                input.name(),
                column.simpleString(),
                input.type(),
                lanes);
        return new InputColumn(input.name(), input.type().width(), input.type().signed(), lanes);
    }

    /** Returns the lanes of a batch's cells. An error names the column alone. */
    byte[] encode(List<@Nullable Object> cells) {
        Type type = new Type(width, signed);
        try {
            return (cells.get(0) instanceof byte[] ? binary(type, cells) : numbers(type, cells)).toBytes();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("column '" + name + "' has a cell that is empty or does not fit " + type
                    + (lanes == 1 ? "" : "[" + lanes + "]"));
        }
    }

    private Values binary(Type type, List<@Nullable Object> cells) {
        ByteBuffer all = ByteBuffer.allocate(Math.multiplyExact(cells.size() * lanes, type.bytes()));
        for (Object cell : cells) {
            checkArgument(cell instanceof byte[] bytes && bytes.length == lanes * type.bytes());
            all.put((byte[]) cell);
        }
        return Values.ofBytes(type, all.array());
    }

    private Values numbers(Type type, List<@Nullable Object> cells) {
        long[] all = new long[cells.size() * lanes];
        int next = 0;
        for (Object cell : cells) {
            if (cell instanceof scala.collection.Seq<?> array) {
                checkArgument(array.size() == lanes);
                for (Object element : CollectionConverters.asJava(array)) {
                    all[next++] = number(element);
                }
            } else {
                all[next++] = number(cell);
            }
        }
        return Values.of(type, all);
    }

    private static long number(@Nullable Object cell) {
        if (cell instanceof Number number) {
            return number.longValue();
        }
        if (cell instanceof Boolean bit) {
            return bit ? 1 : 0;
        }
        throw new IllegalArgumentException();
    }

    private static boolean isWhole(DataType type) {
        return type instanceof IntegralType || type instanceof BooleanType;
    }
}
