package dev.tacit.mpc.c.internal;

import com.google.common.base.Ascii;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads numbers, characters and strings. */
final class Literals {
    private static final Pattern INTEGER =
            Pattern.compile("(?i)(?:0x(\\p{XDigit}+)|0b([01]+)|(0[0-7]*)|([1-9]\\d*))(u?l{0,2}|l{1,2}u)");
    private static final Pattern REAL = Pattern.compile(
            "(?i)((\\d+\\.\\d*|\\.\\d+)(e[-+]?\\d+)?|\\d+e[-+]?\\d+|0x(\\p{XDigit}+\\.?\\p{XDigit}*|\\.\\p{XDigit}+)p[-+]?\\d+)f?");
    private static final Pattern BYTE = Pattern.compile("(?s)\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|(.))|(.)");
    private static final int[] RADIXES = {16, 2, 8, 10};

    private Literals() {}

    static Value value(String text, Terms terms) {
        if (text.startsWith("'")) {
            byte[] bytes = bytes(text);
            Refusal.unless(bytes.length == 1, "a character constant holds one byte");
            return new Value(Basic.INT, terms.constant(Integer.SIZE, bytes[0]));
        }
        Matcher integer = INTEGER.matcher(text);
        if (integer.matches()) {
            return integer(integer, terms);
        }
        Refusal.unless(REAL.matcher(text).matches(), text + " is no integer, float or double");
        CType.Real type = Ascii.toLowerCase(text).endsWith("f") ? Basic.FLOAT : Basic.DOUBLE;
        double value = type.equals(Basic.FLOAT) ? Float.parseFloat(text) : Double.parseDouble(text);
        return new Value(type, terms.constant(type.width(), FloatOperation.bits(value, type.width())));
    }

    /** Returns adjacent strings as one, with its closing zero. */
    static byte[] string(CParser.QuotedContext quoted) {
        return Bytes.concat(
                Bytes.concat(quoted.pieces.stream()
                        .map(piece -> bytes(piece.getText()))
                        .toArray(byte[][]::new)),
                new byte[1]);
    }

    private static Value integer(Matcher digits, Terms terms) {
        int group = IntStream.rangeClosed(1, RADIXES.length)
                .filter(i -> digits.group(i) != null)
                .findFirst()
                .orElseThrow();
        BigInteger value = new BigInteger(digits.group(group), RADIXES[group - 1]);
        Refusal.unless(value.bitLength() <= Long.SIZE, "the number has over 64 bits");
        String suffix = Ascii.toLowerCase(digits.group(5));
        boolean unsigned = suffix.contains("u");
        int intBits = unsigned || RADIXES[group - 1] != 10 ? Integer.SIZE : Integer.SIZE - 1;
        int width = suffix.contains("l") || value.bitLength() > intBits ? Long.SIZE : Integer.SIZE;
        return new Value(
                CType.Int.of(width, !unsigned && value.bitLength() < width), terms.constant(width, value.longValue()));
    }

    private static byte[] bytes(String quoted) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Matcher next = BYTE.matcher(quoted.substring(1, quoted.length() - 1)); next.find(); ) {
            if (next.group(3) != null) {
                int known = "abefnrtv\\'\"?".indexOf(next.group(3));
                Refusal.unless(known >= 0, "the escape " + next.group() + " is not supported");
                bytes.write("\007\b\033\f\n\r\t\013\\'\"?".charAt(known));
            } else if (next.group(4) != null) {
                bytes.write(next.group(4).charAt(0));
            } else {
                bytes.write(
                        next.group(1) != null
                                ? Integer.parseInt(next.group(1), 8)
                                : Integer.parseInt(next.group(2), 16));
            }
        }
        return bytes.toByteArray();
    }
}
