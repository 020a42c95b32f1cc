package dev.tacit.mpc.sparkjobs.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The first party's secret: a record passes if the sum of its columns times their weights is at least the cutoff. Weights
 * are in millionths, and the cutoff in millionths of a column's unit.
 */
record Model(ImmutableMap<String, Long> weights, long cutoff) implements Serializable {
    private static final String CUTOFF = "cutoff";
    private static final int DECIMALS = 6;
    private static final int MAX_COLUMNS = 256;

    /** With columns of 32 bits, these keep a score less the cutoff within 64. */
    private static final BigDecimal MAX_WEIGHTS = BigDecimal.valueOf(2000);

    private static final BigDecimal MAX_CUTOFF = BigDecimal.TEN.pow(12);

    /** Reads {@code column,weight}, for columns that have so many decimals. */
    static Model read(Path file, int decimals) throws IOException {
        Map<String, Long> weights = new LinkedHashMap<>();
        BigDecimal total = BigDecimal.ZERO;
        for (CsvRow row : CsvFile.read(file, MAX_COLUMNS + 1, "column", "weight")) {
            String column = row.text("column").toLowerCase(Locale.ROOT);
            BigDecimal weight = row.decimal("weight");
            if (column.equals(CUTOFF)) {
                weight = weight.scaleByPowerOfTen(decimals);
                if (weight.abs().compareTo(MAX_CUTOFF) > 0) {
                    throw row.error("the cutoff is beyond "
                            + MAX_CUTOFF.movePointLeft(decimals).toBigInteger());
                }
            } else {
                total = total.add(weight.abs());
                if (total.compareTo(MAX_WEIGHTS) > 0) {
                    throw row.error("the weights' sizes add up to more than " + MAX_WEIGHTS + "; scale the model down");
                }
            }
            long scaled = weight.setScale(DECIMALS, RoundingMode.HALF_EVEN)
                    .unscaledValue()
                    .longValueExact();
            if (weights.put(column, scaled) != null) {
                throw row.error("names a column for the second time");
            }
        }
        Long cutoff = weights.remove(CUTOFF);
        if (cutoff == null) {
            throw new IllegalArgumentException(file + ": needs a row for the column " + CUTOFF);
        }
        return new Model(ImmutableMap.copyOf(weights), cutoff);
    }

    /** Returns the weights of some columns, in their order. */
    long[] weightsOf(List<String> columns) {
        columns.forEach(column ->
                checkArgument(weights.containsKey(column), "the model has no weight for the column %s", column));
        return columns.stream()
                .mapToLong(column -> requireNonNull(weights.get(column)))
                .toArray();
    }

    /** Returns the model's other columns. */
    List<String> columnsBesides(List<String> columns) {
        return weights.keySet().stream()
                .filter(column -> !columns.contains(column))
                .toList();
    }

    @Override
    public String toString() {
        return "a model";
    }
}
