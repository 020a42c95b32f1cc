package dev.tacit.mpc.testkit;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The ways in which editors and people save one text. */
public final class Resaved {
    private Resaved() {}

    /** Returns it with a byte-order mark, with CRLF, with blank lines and, unless that counts, in either letter case. */
    public static List<String> forms(String text, boolean caseCounts) {
        return Stream.of(
                        "\ufeff" + text,
                        text.replace("\n", "\r\n"),
                        "\n" + text.replace("\n", "\n\n"),
                        text.toUpperCase(Locale.ROOT),
                        text.toLowerCase(Locale.ROOT))
                .limit(caseCounts ? 3 : 5)
                .toList();
    }
}
