package dev.tacit.mpc.genome.internal.cohort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedSet;
import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A CSV file of attributes that is keyed by sample. Immutable. */
public final class AttributeFile {
    private static final String SAMPLE = "sample";

    private final Path file;
    private final List<CsvRow> rows;
    private final List<String> columns;
    private final Set<String> signed;

    /** Reads the file. */
    public AttributeFile(Path file) throws IOException {
        this.file = file;
        this.rows = CsvFile.read(file, SAMPLE);
        checkArgument(!rows.isEmpty(), "%s: has no rows under its header", file);
        this.columns = rows.get(0).columns().stream()
                .filter(column -> !column.equals(SAMPLE))
                .toList();
        this.signed = columns.stream()
                .filter(column -> rows.stream()
                        .anyMatch(row -> row.optional(column).orElse("").startsWith("+")
                                && !AttributeCode.isNumber(row.text(column))))
                .collect(Collectors.toSet());
        checkArgument(
                !columns.isEmpty() && columns.size() <= Cohort.MAX_ATTRIBUTES,
                "%s: needs 1 to %s columns beside sample",
                file,
                Cohort.MAX_ATTRIBUTES);
        checkArgument(
                columns.stream().allMatch(Announcements::isName),
                "%s: a column's name is too long or has a control character",
                file);
    }

    /** Returns the codes of each column, in the order of the samples. Rows of other samples are ignored. */
    public Map<String, long[]> codes(List<String> samples, Consumer<String> notices) {
        Map<Integer, CsvRow> byPatient = byPatient(samples);
        checkArgument(samples.isEmpty() || !byPatient.isEmpty(), "%s: names none of the VCF's samples", file);
        if (byPatient.size() < samples.size()) {
            notices.accept("warning: " + file + ": has no row for " + (samples.size() - byPatient.size()) + " of the "
                    + samples.size() + " samples, which meet no condition");
        }
        Map<String, long[]> attributes = new LinkedHashMap<>();
        for (String column : columns) {
            long[] codes = new long[samples.size()];
            byPatient.forEach((patient, row) -> codes[patient] = code(row, column));
            attributes.put(column, codes);
            boolean numeric = hasNumbers(codes);
            byPatient.values().stream()
                    .filter(row -> code(row, column) >= AttributeCode.LEAST_TEXT
                            && (numeric || Character.isDigit(row.text(column).charAt(0))))
                    .findFirst()
                    .ifPresent(row -> notices.accept("warning: " + file + ":" + row.line() + ": " + column
                            + " is not a plain number here, so it is text and lies in no range"));
            byPatient.values().stream()
                    .filter(row -> AttributeCode.isNumber(row.optional(column).orElse(""))
                            && !AttributeCode.isExact(row.decimal(column)))
                    .findFirst()
                    .ifPresent(row -> notices.accept(
                            "warning: " + file + ":" + row.line() + ": " + column + " is rounded to 6 decimals"));
        }
        return attributes;
    }

    private static boolean hasNumbers(long[] codes) {
        return Arrays.stream(codes).anyMatch(code -> code != AttributeCode.MISSING && code < AttributeCode.LEAST_TEXT);
    }

    /** Letter case counts only where the VCF itself needs it. */
    private Map<Integer, CsvRow> byPatient(List<String> samples) {
        boolean caseCounts = ImmutableSortedSet.copyOf(String.CASE_INSENSITIVE_ORDER, samples)
                        .size()
                < samples.size();
        Map<String, Integer> patients = caseCounts ? new HashMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        samples.forEach(sample -> patients.put(sample, patients.size()));
        Map<Integer, CsvRow> byPatient = new LinkedHashMap<>();
        for (CsvRow row : rows) {
            Integer patient = patients.get(row.text(SAMPLE));
            CsvRow earlier = patient == null ? null : byPatient.put(patient, row);
            if (earlier != null
                    && !row.columns().stream().allMatch(column -> code(row, column) == code(earlier, column))) {
                throw row.error("gives other values for the sample of line " + earlier.line());
            }
        }
        return byPatient;
    }

    /** A dash stands for no value, except beside a plus. */
    private long code(CsvRow row, String column) {
        return row.optional(column)
                .filter(cell -> !AttributeCode.isMissing(cell) && (!cell.equals("-") || signed.contains(column)))
                .map(cell ->
                        AttributeCode.isNumber(cell) ? AttributeCode.of(row.decimal(column)) : AttributeCode.of(cell))
                .orElse(AttributeCode.MISSING);
    }
}
