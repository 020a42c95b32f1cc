package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.app.internal.CsvRow;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** AS numbers as people write them. */
final class Asn {
    static final long MAX = 0xffff_ffffL;

    private static final Pattern WRITTEN = Pattern.compile("(?i)(?:as ?)?(\\d{1,10})");

    private Asn() {}

    /** Reads {@code 15169} or {@code AS15169}. */
    static OptionalLong parse(String text) {
        Matcher number = WRITTEN.matcher(text.strip());
        long asn = number.matches() ? Long.parseLong(number.group(1)) : MAX + 1;
        return asn <= MAX ? OptionalLong.of(asn) : OptionalLong.empty();
    }

    static long of(String what, String text) {
        return parse(text)
                .orElseThrow(() -> new IllegalArgumentException(what + ": '" + text + "' is not an AS number"));
    }

    static long of(CsvRow row, String column) {
        return parse(row.text(column)).orElseThrow(() -> row.error(column + " is not an AS number"));
    }
}
