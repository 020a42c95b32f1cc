package dev.tacit.mpc.app.internal;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One row of a {@link CsvFile}. Its errors name the file, line and column, but never the value. Immutable. */
public final class CsvRow {
    private final Path file;
    private final long line;
    private final Map<String, String> cells;
    private final boolean commaSeparated;

    CsvRow(Path file, long line, Map<String, String> cells, boolean commaSeparated) {
        this.file = file;
        this.line = line;
        this.cells = cells;
        this.commaSeparated = commaSeparated;
    }

    /** Returns the names of the file's columns in order, in lower case. */
    public List<String> columns() {
        return List.copyOf(cells.keySet());
    }

    /** Returns the line on which the row ends, counting from 1. */
    public long line() {
        return line;
    }

    /** Returns a cell without the blanks around it, or empty if it is blank or there is no such column. */
    public Optional<String> optional(String column) {
        return Optional.ofNullable(cells.get(CsvFile.normalize(column))).filter(cell -> !cell.isEmpty());
    }

    /** Returns a cell that must not be blank. */
    public String text(String column) {
        return optional(column).orElseThrow(() -> error(column + " is empty"));
    }

    /** Returns a whole number within bounds. A spreadsheet's {@code 7.0} is 7. */
    public long integer(String column, long min, long max) {
        BigDecimal number = decimal(column);
        if (number.scale() > 0
                || number.compareTo(BigDecimal.valueOf(min)) < 0
                || number.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw error(column + " must be a whole number from " + min + " to " + max);
        }
        return number.longValueExact();
    }

    /**
     * Returns a number with a decimal point or comma, without trailing zeros. One that could also have a thousands
     * separator, such as {@code 1,234}, is refused; {@code 1.234} is a fraction where commas separate the cells.
     */
    public BigDecimal decimal(String column) {
        String cell = text(column).replace('\u2212', '-');
        if (cell.matches("[+-]?[1-9]\\d{0,2}" + (commaSeparated ? "," : "[.,]") + "\\d{3}")) {
            throw error(column + " could have a thousands separator or three decimals; drop the separator or add a 0");
        }
        if (!cell.matches("[+-]?(\\d{1,60}[.,]?\\d{0,60}|[.,]\\d{1,60})([eE][+-]?\\d{1,2})?")) {
            throw error(column + " must be a plain number, without a unit or thousands separators");
        }
        return new BigDecimal(cell.replace(',', '.')).stripTrailingZeros();
    }

    /** Returns an error to throw about this row. */
    public IllegalArgumentException error(String problem) {
        return new IllegalArgumentException(file + ":" + line + ": " + problem);
    }
}
