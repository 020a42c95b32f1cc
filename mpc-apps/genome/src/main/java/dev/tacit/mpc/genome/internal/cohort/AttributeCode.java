package dev.tacit.mpc.genome.internal.cohort;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;

/**
 * An attribute's value as a positive long: a number in millionths, in order, or above all numbers a hash of a text. One
 * code for every kind keeps the kind of a column, and which cells are empty, from the servers.
 */
public final class AttributeCode {
    /** No value. */
    public static final long MISSING = 0;

    static final long LEAST_NUMBER = 1;
    static final long LEAST_TEXT = 1L << 62;

    private static final long ZERO = 1L << 61;
    private static final int DECIMALS = 6;
    private static final BigDecimal TOO_LARGE = BigDecimal.TEN.pow(12);

    private AttributeCode() {}

    /** A number too large to be a measurement is an identifier, and counts as text. */
    static long of(BigDecimal number) {
        return number.abs().compareTo(TOO_LARGE) < 0
                ? ZERO
                        + number.setScale(DECIMALS, RoundingMode.HALF_EVEN)
                                .unscaledValue()
                                .longValueExact()
                : of(number.stripTrailingZeros().toPlainString());
    }

    static long of(String text) {
        String normal = Normalizer.normalize(
                        CharMatcher.whitespace().trimAndCollapseFrom(text, ' '), Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT);
        return LEAST_TEXT
                | Hashing.sha256()
                                .hashString(CharMatcher.is('.').trimTrailingFrom(normal), StandardCharsets.UTF_8)
                                .asLong()
                        >>> 2;
    }

    static boolean isNumber(String text) {
        return text.matches("[+\\u2212-]?(\\d{1,60}[.,]?\\d{0,60}|[.,]\\d{1,60})([eE][+-]?\\d{1,2})?");
    }

    static boolean isExact(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= DECIMALS;
    }

    static boolean isMissing(String text) {
        return text.matches("(?i)na|#?n/a|nan|null|\\.");
    }
}
