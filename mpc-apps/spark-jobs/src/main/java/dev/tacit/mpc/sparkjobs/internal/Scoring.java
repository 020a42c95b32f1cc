package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.ProgramBuilder;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.spark.RowProgram;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A linear score of records whose columns are split between two parties. The first has the model and weighs its own
 * columns by itself. The second's are weighed in arithmetic sharing, and the sign is taken under GMW.
 *
 * @param columns the second party's, in lower case
 * @param decimals to how many all columns are rounded
 * @param opensRows whether both learn of each record if it passes
 */
record Scoring(List<String> columns, int decimals, boolean opensRows) implements RowProgram {
    static final String KEY = "the key";
    static final String WEIGHTS = "the weights";
    static final String MARGIN = "the margin";
    static final String PASSES = "passes";
    static final String COUNT = "the count";
    static final Type VALUE = Type.sint(Integer.SIZE);
    static final int BATCH = 1 << 16;

    private static final Type SCORE = Type.sint(Long.SIZE);

    @Override
    public Program forRows(int rows) {
        return Program.build(p -> {
                    SecretInt weights = widened(p.input(WEIGHTS, Party.of(0), VALUE, columns.size()));
                    SecretInt values = SecretInt.join(columns.stream()
                            .map(column -> widened(p.input(column, Party.of(1), VALUE, rows)))
                            .toList());
                    SecretInt passes = weights.matrixProduct(values, 1, columns.size(), rows)
                            .add(p.input(MARGIN, Party.of(0), SCORE, rows).in(Arithmetic.SHARING))
                            .in(Gmw.SHARING)
                            .bit(Long.SIZE - 1)
                            .not();
                    int countBits = Integer.SIZE - Integer.numberOfLeadingZeros(rows);
                    p.outputShares(
                            COUNT, passes.to(Type.uint(countBits)).sumLanes().to(Type.uint(Long.SIZE)));
                    if (opensRows) {
                        p.output(PASSES, passes);
                    }
                })
                .in(Gmw.SHARING);
    }

    /** The final run: the one number that both learn. */
    static void total(ProgramBuilder p, Map<String, SecretInt> shares) {
        p.output(COUNT, requireNonNull(shares.get(COUNT)).in(Gmw.SHARING).sumLanes());
    }

    /** Returns the key and a party's inputs. Only the first has a model. */
    Dataset<Row> inputs(Dataset<Row> table, String key, Optional<Model> model) {
        Stream<Column> inputs = model.map(own -> Stream.of(margin(table, own).as(MARGIN)))
                .orElseGet(
                        () -> columns.stream().map(name -> scaled(table, name).as(name)));
        return table.select(Stream.concat(Stream.of(Tables.column(table, key).as(KEY)), inputs)
                .toArray(Column[]::new));
    }

    Map<String, Values> constants(Optional<Model> model) {
        return model.map(own -> Map.of(WEIGHTS, Values.of(VALUE, own.weightsOf(columns))))
                .orElse(Map.of());
    }

    /** Refuses the first of a party's columns that has an unfit cell, by name. It reads the table again. */
    void checkCells(Dataset<Row> table, Optional<Model> model) {
        for (String name : model.map(own -> own.columnsBesides(columns)).orElse(columns)) {
            checkArgument(
                    table.filter(scaled(table, name).isNull()).isEmpty(),
                    "column %s has a cell that is empty, no number, or of a size beyond %s; fill it in, or lower --decimals",
                    name,
                    BigDecimal.valueOf(Integer.MAX_VALUE, decimals));
        }
    }

    /** The weights stay inside a function, since Spark logs the literals of a plan. */
    private Column margin(Dataset<Row> table, Model model) {
        List<String> own = model.columnsBesides(columns);
        long[] weights = model.weightsOf(own);
        long cutoff = model.cutoff();
        UDF1<Row, @Nullable Long> weigh = values -> {
            long sum = -cutoff;
            for (int i = 0; i < weights.length; i++) {
                if (values.isNullAt(i)) {
                    return null;
                }
                sum += weights[i] * values.getInt(i);
            }
            return sum;
        };
        return functions
                .udf(weigh, DataTypes.LongType)
                .apply(functions.struct(
                        own.stream().map(name -> scaled(table, name)).toArray(Column[]::new)));
    }

    /** A cell that does not fit becomes empty and is refused later, where a failing cast would log it. */
    private Column scaled(Dataset<Row> table, String name) {
        Column number = Tables.column(table, name).try_cast(DataTypes.DoubleType);
        return functions.rint(number.multiply(Math.pow(10, decimals))).try_cast(DataTypes.IntegerType);
    }

    private static SecretInt widened(SecretInt input) {
        return input.to(SCORE).in(Arithmetic.SHARING);
    }
}
