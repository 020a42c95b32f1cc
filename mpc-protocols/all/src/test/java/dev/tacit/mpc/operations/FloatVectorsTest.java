package dev.tacit.mpc.operations;

import static dev.tacit.mpc.library.FloatType.BINARY32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFloat;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the round-to-nearest cases of IBM's FPgen test suite for every operation that floats have. */
class FloatVectorsTest {
    private static final Pattern CASE =
            Pattern.compile("b32(\\S+) =0 (?:([xuozi]+) )? *(\\S+) (?:(\\S+) )?-> (\\S+) *(\\w*) *");
    private static final Pattern NUMBER = Pattern.compile("([-+])([01])\\.(\\p{XDigit}+)P(-?\\d+)");
    private static final Map<String, BiFunction<SecretFloat, SecretFloat, SecretInt>> OPERATIONS = Map.ofEntries(
            Map.entry("+", (a, b) -> a.add(b).raw()),
            Map.entry("-", (a, b) -> a.subtract(b).raw()),
            Map.entry("*", (a, b) -> a.multiply(b).raw()),
            Map.entry("/", (a, b) -> a.divide(b).raw()),
            Map.entry("V", (a, b) -> a.sqrt().raw()),
            Map.entry("b64cff", (a, b) -> a.to(FloatType.BINARY64).raw()),
            Map.entry("<C", (a, b) -> a.min(b).raw()),
            Map.entry(">C", (a, b) -> a.max(b).raw()),
            Map.entry("?0", (a, b) -> a.isZero()),
            Map.entry("?N", (a, b) -> a.isNaN()),
            Map.entry("?f", (a, b) -> a.isFinite()),
            Map.entry("?i", (a, b) -> a.isInfinite()));

    @ParameterizedTest
    @EnumSource(Program.Goal.class)
    void everyCaseHolds(Program.Goal goal) throws IOException {
        List<Matcher> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(Prerequisites.data("vectors/ieee754"))) {
            for (Path file :
                    files.filter(path -> path.toString().contains(".fptest")).toList()) {
                try (InputStream raw = Files.newInputStream(file);
                        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
                    new String(in.readAllBytes(), StandardCharsets.UTF_8)
                            .lines()
                            .map(CASE::matcher)
                            .filter(line -> line.matches() && hasDefaultResult(line))
                            .forEach(cases::add);
                }
            }
        }
        assertThat(cases).hasSizeGreaterThan(7_000);
        OPERATIONS.forEach((name, operation) -> {
            List<Matcher> own =
                    cases.stream().filter(line -> line.group(1).equals(name)).toList();
            long[] results = SlicedGates.of(BINARY32, goal, operation)
                    .apply(
                            own.stream()
                                    .mapToLong(line -> bits(BINARY32, line.group(3)))
                                    .toArray(),
                            own.stream()
                                    .mapToLong(line -> line.group(4) == null ? 0 : bits(BINARY32, line.group(4)))
                                    .toArray());
            assertThat(results).as(name).isNotEmpty();
            for (int i = 0; i < results.length; i++) {
                FloatType type = name.equals("b64cff") ? FloatType.BINARY64 : BINARY32;
                assertThat(results[i])
                        .as(own.get(i).group())
                        .isEqualTo(bits(type, own.get(i).group(5)));
            }
        });
    }

    /** A trap on overflow or underflow gets a rescaled result, and the suite's minimum and maximum skip a NaN. */
    private static boolean hasDefaultResult(Matcher line) {
        String traps = Objects.toString(line.group(2), "");
        return !(traps.contains("o") && line.group(6).contains("o"))
                && !(traps.contains("u") && line.group(6).matches(".*[uvw].*"))
                && !(line.group(1).endsWith("C") && line.group().contains(" Q "));
    }

    private static long bits(FloatType type, String text) {
        Matcher number = NUMBER.matcher(text);
        if (number.matches()) {
            double magnitude = Integer.parseInt(number.group(2))
                    + Math.scalb((double) Long.parseLong(number.group(3), 16), -type.fractionBits());
            return FloatSamples.bits(
                    type,
                    Math.scalb(
                            number.group(1).equals("-") ? -magnitude : magnitude, Integer.parseInt(number.group(4))));
        }
        return switch (text) {
            case "0x0", "0x1" -> Long.decode(text);
            case "S" -> FloatSamples.bits(type, Double.POSITIVE_INFINITY) + 1;
            case "Q", "#" -> FloatSamples.bits(type, Double.NaN);
            default ->
                FloatSamples.bits(
                        type, Double.parseDouble(text.replace("Inf", "Infinity").replace("Zero", "0")));
        };
    }
}
