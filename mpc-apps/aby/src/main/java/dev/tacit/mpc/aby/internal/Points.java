package dev.tacit.mpc.aby.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;

/**
 * One party's points.
 *
 * @param dimensions the public names of the coordinates, sorted, so that the order of a file's columns does not matter
 * @param coordinates point by point
 */
record Points(List<String> dimensions, long[] coordinates) {
    static final int MAX_DIMENSIONS = 1024;
    private static final int MAX_POINTS = 100_000;
    private static final int MAX_COORDINATES = 1 << 22;

    /** Reads a point per row, with no coordinate further from zero than the bound. */
    static Points read(Path file, long bound) throws IOException {
        List<CsvRow> rows = CsvFile.readNumbers(file, MAX_POINTS);
        List<String> dimensions = rows.get(0).columns().stream().sorted().toList();
        checkArgument(
                dimensions.size() <= MAX_DIMENSIONS && dimensions.stream().allMatch(Announcements::isName),
                "%s: the limit is %s columns, with names of up to %s printable characters",
                file,
                MAX_DIMENSIONS,
                Announcements.MAX_NAME_LENGTH);
        int limit = maxPoints(dimensions.size());
        checkArgument(rows.size() <= limit, "%s: is over the limit of %s rows for so many columns", file, limit);
        return new Points(
                dimensions,
                rows.stream()
                        .flatMapToLong(row -> dimensions.stream().mapToLong(name -> coordinate(row, name, bound)))
                        .toArray());
    }

    static int maxPoints(int dimensions) {
        return Math.min(MAX_POINTS, MAX_COORDINATES / dimensions);
    }

    int count() {
        return coordinates.length / dimensions.size();
    }

    /** Returns each point's squared length, modulo 2^64. */
    long[] squaredNorms() {
        long[] norms = new long[count()];
        for (int i = 0; i < coordinates.length; i++) {
            norms[i / dimensions.size()] += coordinates[i] * coordinates[i];
        }
        return norms;
    }

    private static long coordinate(CsvRow row, String name, long bound) {
        if (row.decimal(name).abs().compareTo(BigDecimal.valueOf(bound)) > 0) {
            throw row.error(name + " lies outside -" + bound + " to " + bound + "; raise --max-coordinate");
        }
        return row.integer(name, -bound, bound);
    }
}
