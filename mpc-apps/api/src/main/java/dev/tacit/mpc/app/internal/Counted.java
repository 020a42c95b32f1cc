package dev.tacit.mpc.app.internal;

import java.util.Locale;

/** Counts in messages, such as "1 file" and "2,048 files". */
public final class Counted {
    private Counted() {}

    /** For a noun whose plural adds an s. */
    public static String of(long count, String noun) {
        return of(count, noun, noun + "s");
    }

    /** For any other words that follow a count. */
    public static String of(long count, String singular, String plural) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? singular : plural);
    }
}
