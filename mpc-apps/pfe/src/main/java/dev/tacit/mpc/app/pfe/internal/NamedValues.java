package dev.tacit.mpc.app.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.pfe.FunctionShape;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The secret input values of this process. No message quotes one. */
final class NamedValues {
    private static final int MAX_MEBIBYTES = 16;

    @Option(
            names = "--input",
            paramLabel = "NAME=VALUE",
            description =
                    "An input, decimal or 0x hex; repeat it. Other users of this machine can see it, but not --inputs.")
    private List<String> pairs = new ArrayList<>();

    @Option(names = "--inputs", paramLabel = "JSON", description = "A file with one object of inputs.")
    private @Nullable Path file;

    /** A number, and whether it was written as its bits. */
    record Value(BigInteger number, boolean hex) {
        static Value parse(String name, String text) {
            String plain = text.strip().toLowerCase(Locale.ROOT);
            checkArgument(
                    plain.length() <= FunctionShape.MAX_BITS / 3, "input %s: the value is too long for any type", name);
            checkArgument(
                    plain.matches("[-+]?(0x[0-9a-f]+|[0-9]+)"),
                    "input %s: the value must be a whole number, decimal or 0x hex",
                    name);
            boolean hex = plain.contains("x");
            return new Value(new BigInteger(plain.replace("0x", ""), hex ? 16 : 10), hex);
        }

        BigInteger as(Program.Input port) {
            Type type = port.type();
            BigInteger value = hex && Type.uint(type.width()).holds(number) ? type.wrap(number) : number;
            checkArgument(type.holds(value), "input %s: the value does not fit %s", port.name(), type);
            return value;
        }
    }

    /** Returns the values that were given, and the defaults of the others. */
    Map<String, Value> read(Map<String, String> defaults) throws IOException {
        List<Map.Entry<String, String>> given = new ArrayList<>(file == null ? List.of() : members(file));
        for (String pair : pairs) {
            List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(pair);
            checkArgument(parts.size() == 2, "--input takes NAME=VALUE, as in --input in1=42");
            given.add(Map.entry(parts.get(0), parts.get(1)));
        }
        Map<String, Value> values = new LinkedHashMap<>();
        given.forEach(each -> checkArgument(
                values.put(each.getKey(), Value.parse(each.getKey(), each.getValue())) == null,
                "input %s is given twice",
                each.getKey()));
        defaults.forEach((name, text) -> values.putIfAbsent(name, Value.parse(name, text)));
        return values;
    }

    /** Refuses values whose names are not exactly those that are wanted, which come with a description each. */
    static void checkNames(Map<String, Value> values, Map<String, String> wanted) {
        String list = wanted.isEmpty()
                ? "no input"
                : wanted.entrySet().stream()
                        .map(each -> each.getKey() + " (" + each.getValue() + ")")
                        .collect(Collectors.joining(", "));
        values.keySet()
                .forEach(name -> checkArgument(wanted.containsKey(name), "there is no input %s; give %s", name, list));
        wanted.keySet()
                .forEach(name -> checkArgument(values.containsKey(name), "input %s is missing; give %s", name, list));
    }

    @SuppressWarnings("UnusedException") // The parser's message would quote a secret.
    private static List<Map.Entry<String, String>> members(Path file) throws IOException {
        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        try {
            JsonNode root = json.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                    .readTree(InputFile.readText(file, MAX_MEBIBYTES));
            checkArgument(root.isObject(), "%s: must hold one JSON object of names and values", file);
            return root.propertyStream()
                    .map(each -> Map.entry(each.getKey(), each.getValue().asText()))
                    .toList();
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    file + ": is not valid JSON, repeats a name, or has a number of over 1,000 digits outside quotes");
        }
    }
}
