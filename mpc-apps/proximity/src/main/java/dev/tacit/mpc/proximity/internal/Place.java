package dev.tacit.mpc.proximity.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A point on the Earth, in degrees north and east. It is a secret, so no message or text shows it. */
record Place(double latitude, double longitude) {
    static final int MAX_ROWS = 1_000_000;

    private static final ImmutableList<String> LATITUDE = ImmutableList.of("lat", "latitude");
    private static final ImmutableList<String> LONGITUDE = ImmutableList.of("lon", "longitude", "lng", "long");
    private static final String NUMBER = "(\\d{1,3}(?:\\.\\d*)?|\\.\\d+)";
    private static final Pattern ANGLE =
            Pattern.compile("([-+NSEW]?) ?(" + NUMBER + "(?:E-\\d{1,2}|E\\+?0\\d?)?)" + "(?: ?[\\u00b0\\u00ba](?: ?"
                    + NUMBER + " ?['\\u2032\\u2019](?: ?" + NUMBER + " ?(?:[\"\\u2033\\u201d]|''))?)?)? ?([NSEW]?)");

    /** Reads {@code LAT,LON}. */
    static Place parse(String option, String text) {
        List<String> parts = Splitter.on(text.contains(";") ? ';' : ',').splitToList(text);
        checkArgument(parts.size() == 2, "%s takes LAT,LON with decimal points, as in %s=49.877,8.654", option, option);
        return of(parts.get(0), parts.get(1), problem -> new IllegalArgumentException(option + ": " + problem));
    }

    static List<Place> read(Path file) throws IOException {
        List<Place> places = CsvFile.readAny(file, MAX_ROWS, List.of(LATITUDE, LONGITUDE)).stream()
                .map(row -> of(cell(row, LATITUDE), cell(row, LONGITUDE), row::error))
                .toList();
        checkArgument(!places.isEmpty(), "%s: has no rows", file);
        return places;
    }

    double phi() {
        return Math.toRadians(latitude);
    }

    double lambda() {
        return Math.toRadians(longitude);
    }

    @Override
    public String toString() {
        return "a place";
    }

    private static String cell(CsvRow row, List<String> names) {
        List<String> present = names.stream().filter(row.columns()::contains).toList();
        if (present.size() != 1) {
            throw row.error("needs exactly one of the columns " + names);
        }
        return row.text(present.get(0));
    }

    private static Place of(String latitude, String longitude, Function<String, IllegalArgumentException> error) {
        return new Place(
                degrees(latitude, "NS", 90)
                        .orElseThrow(() ->
                                error.apply("the latitude must be degrees from -90 to 90, such as 49.877 or 33.9S")),
                degrees(longitude, "EW", 180)
                        .orElseThrow(() ->
                                error.apply("the longitude must be degrees from -180 to 180, such as 8.654 or 70.6W")));
    }

    /** No angle has a thousands separator, so a comma is always a decimal one. */
    private static Optional<Double> degrees(String text, String hemispheres, int limit) {
        Matcher angle = ANGLE.matcher(Ascii.toUpperCase(CharMatcher.whitespace().trimAndCollapseFrom(text, ' '))
                .replace(',', '.')
                .replace('\u2212', '-'));
        if (!angle.matches()) {
            return Optional.empty();
        }
        String direction = angle.group(1) + angle.group(6);
        double minutes = Double.parseDouble(Objects.toString(angle.group(4), "0"));
        double seconds = Double.parseDouble(Objects.toString(angle.group(5), "0"));
        double size = Double.parseDouble(angle.group(2)) + minutes / 60 + seconds / 3600;
        return direction.matches("[-+" + hemispheres + "]?") && size <= limit && minutes < 60 && seconds < 60
                ? Optional.of(direction.matches("[-SW]") ? -size : size)
                : Optional.empty();
    }
}
