package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.InputFile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The input values on the command line. They are secrets, so no message quotes them. */
final class GivenValues {
    private static final int MAX_MEBIBYTES = 16;
    /** More than the widest type has, in either base. */
    private static final int MAX_DIGITS = Type.MAX_WIDTH / 3;

    private static final Pattern NUMBER = Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|(\\d+))");

    @Option(
            names = "--input",
            paramLabel = "NAME=VALUE",
            description =
                    "An input, decimal or 0x hex; repeat it. Other users of this machine can see it, but not --inputs.")
    private List<String> pairs = new ArrayList<>();

    @Option(
            names = "--inputs",
            paramLabel = "JSON",
            description = "A file with one object of inputs, such as {\"in0\": 5, \"in1\": \"0xff\"}.")
    private @Nullable Path file;

    boolean isEmpty() {
        return pairs.isEmpty() && file == null;
    }

    Map<String, BigInteger> read(List<Program.Input> ports) throws IOException {
        Map<String, Type> types = ports.stream().collect(Collectors.toMap(Program.Input::name, Program.Input::type));
        Map<String, BigInteger> values = new LinkedHashMap<>();
        if (file != null) {
            for (Map.Entry<String, JsonNode> entry : readObject(file).properties()) {
                put(values, types, entry.getKey(), entry.getValue().asText());
            }
        }
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            checkArgument(equals > 0, "--input takes NAME=VALUE, as in --input in0=42");
            put(values, types, pair.substring(0, equals).strip(), pair.substring(equals + 1));
        }
        return values;
    }

    private static JsonNode readObject(Path file) throws IOException {
        try {
            JsonNode object = new ObjectMapper()
                    .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(InputFile.readText(file, MAX_MEBIBYTES));
            checkArgument(object.isObject(), "%s: must hold one JSON object of names and values", file);
            return object;
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    file + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr())
                            + ": is not valid JSON, repeats a name, or has a number of over 1,000 digits outside quotes");
        }
    }

    private static void put(Map<String, BigInteger> values, Map<String, Type> types, String name, String text) {
        Matcher number = NUMBER.matcher(text.strip());
        checkArgument(text.length() <= MAX_DIGITS, "input %s: the value is too long for any type", name);
        checkArgument(number.matches(), "input %s: the value must be a whole number, decimal or 0x hex", name);
        BigInteger value = number.group(2) != null
                ? new BigInteger(number.group(1) + number.group(2), 16)
                : new BigInteger(number.group(1) + number.group(3));
        // Hex gives the bits, as it does coming out, so 0xff is -1 to an int8.
        Type type = types.get(name);
        if (number.group(2) != null && type != null && Type.uint(type.width()).holds(value)) {
            value = type.wrap(value);
        }
        checkArgument(values.put(name, value) == null, "input %s is given twice", name);
    }
}
