package dev.tacit.mpc.sixpack.internal.bgp;

import com.google.common.primitives.Longs;
import java.util.regex.Pattern;

/** Numbers of autonomous systems. */
public final class Asn {
    /** The highest. */
    public static final long MAX = 0xffff_ffffL;

    private static final Pattern AS_PREFIX = Pattern.compile("(?i)^AS\\s*");

    private Asn() {}

    /** Parses a number as people write it, with or without "AS". */
    public static long parseTyped(String text, String what) {
        return parse(AS_PREFIX.matcher(text.strip()).replaceFirst(""), what);
    }

    /** Parses a plain decimal number. The error calls it by a name, since the number may be private. */
    public static long parse(String text, String what) {
        Long value = Longs.tryParse(text);
        if (value == null || value < 0 || value > MAX) {
            throw new IllegalArgumentException(what + " is not a whole number from 0 to " + MAX);
        }
        return value;
    }
}
