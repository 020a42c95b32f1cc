package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The input values on the command line. They are secrets, so no message quotes them. */
public final class GivenValues {
    private static final int MAX_MEBIBYTES = 16;

    @Option(
            names = "--input",
            paramLabel = "NAME=VALUE",
            description =
                    "An input: decimal, 0x hex, or JSON for an array or a struct; repeat it. Other users of this machine can see it, but not --inputs.")
    private List<String> pairs = new ArrayList<>();

    @Option(
            names = "--inputs",
            paramLabel = "JSON",
            description = "A file with one object of inputs, such as {\"in0\": 5, \"in1\": \"0xff\"}.")
    private @Nullable Path file;

    boolean isEmpty() {
        return pairs.isEmpty() && file == null;
    }

    /** Returns each input's value, by name. */
    public Map<String, JsonNode> read() throws IOException {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        if (file != null) {
            JsonNode object = parse(InputFile.readText(file, MAX_MEBIBYTES), file.toString());
            checkArgument(object.isObject(), "%s: must hold one JSON object of names and values", file);
            object.properties().forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        }
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            checkArgument(equals > 0, "--input takes NAME=VALUE, as in --input in0=42");
            String name = pair.substring(0, equals).strip();
            String text = pair.substring(equals + 1).strip();
            JsonNode value =
                    text.matches("(?s)[\\[{].*|true|false") ? parse(text, "input " + name) : TextNode.valueOf(text);
            checkArgument(values.put(name, value) == null, "input %s is given twice", name);
        }
        return values;
    }

    private static JsonNode parse(String text, String where) {
        try {
            return new ObjectMapper()
                    .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(where
                    + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr())
                    + ": is not valid JSON, repeats a name, or has a number of over 1,000 digits outside quotes");
        }
    }
}
