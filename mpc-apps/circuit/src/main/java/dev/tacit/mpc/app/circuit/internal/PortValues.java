package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.library.FloatType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns what users write into the lanes of ports, and back. The values are secrets, so no message quotes them. */
public final class PortValues {
    /** More than the widest type has, in either base. */
    private static final int MAX_DIGITS = Type.MAX_WIDTH / 3;

    private static final Pattern INTEGER = Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|(\\d+))");
    private static final Pattern REAL = Pattern.compile("[-+]?((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|Infinity)|NaN");
    private static final Pattern STEP = Pattern.compile("\\.[^.\\[]+|\\[\\d+]");

    private PortValues() {}

    /** Picks a port's lanes from the value of its variable. */
    static Values read(Circuit.Port port, Type type, JsonNode variable) {
        List<BigInteger> lanes = new ArrayList<>();
        collect(variable, port.variable(), steps(port), (path, text) -> {
            BigInteger value =
                    port.notation() == Circuit.Notation.FLOATS ? real(path, text, type) : integer(path, text, type);
            checkArgument(type.holds(value), "input %s: the value does not fit %s", path, type);
            lanes.add(value);
        });
        return Values.of(type, lanes);
    }

    /** Reads a single integer, as for a port of a type, and leaves the check of its range to the caller. */
    public static BigInteger readInteger(String name, Type type, JsonNode value) {
        List<BigInteger> lanes = new ArrayList<>();
        collect(value, name, List.of(), (path, text) -> lanes.add(integer(path, text, type)));
        return lanes.get(0);
    }

    /** Puts a port's lanes into the value of its variable, among the results. */
    static void write(Circuit.Port port, Values values, ObjectNode results) {
        Iterator<JsonNode> lanes = values.toList().stream()
                .map(lane -> spell(port, values.type(), lane))
                .iterator();
        results.set(port.variable(), place(results.path(port.variable()), steps(port), lanes));
    }

    static String typeName(Circuit.Port port, Type type) {
        return port.notation() == Circuit.Notation.FLOATS ? "float" + type.width() : type.toString();
    }

    private static List<String> steps(Circuit.Port port) {
        return STEP.matcher(port.name().substring(port.variable().length()))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static int length(String step) {
        return Integer.parseInt(step.substring(1, step.length() - 1));
    }

    private static void collect(JsonNode node, String path, List<String> steps, BiConsumer<String, String> lanes) {
        checkArgument(!node.isMissingNode(), "input %s is missing", path);
        if (steps.isEmpty()) {
            String text = node.isBoolean()
                    ? Integer.toString(node.asInt())
                    : node.asText().strip();
            checkArgument(text.length() <= MAX_DIGITS, "input %s: the value is too long for any type", path);
            lanes.accept(path, text);
            return;
        }
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        if (step.startsWith(".")) {
            checkArgument(node.isObject(), "input %s is a struct; write it as {\"%s\": ...}", path, step.substring(1));
            collect(node.path(step.substring(1)), path + step, rest, lanes);
            return;
        }
        checkArgument(node.isArray(), "input %s is an array of %s; write it as [..., ...]", path, length(step));
        checkArgument(
                node.size() == length(step), "input %s takes %s elements, not %s", path, length(step), node.size());
        for (int i = 0; i < node.size(); i++) {
            collect(node.get(i), path + "[" + i + "]", rest, lanes);
        }
    }

    private static JsonNode place(JsonNode known, List<String> steps, Iterator<JsonNode> lanes) {
        if (steps.isEmpty()) {
            return lanes.next();
        }
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        if (step.startsWith(".")) {
            ObjectNode struct = known instanceof ObjectNode started ? started : JsonNodeFactory.instance.objectNode();
            return struct.set(step.substring(1), place(struct.path(step.substring(1)), rest, lanes));
        }
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        IntStream.range(0, length(step)).forEachOrdered(i -> array.add(place(known.path(i), rest, lanes)));
        return array;
    }

    private static JsonNode spell(Circuit.Port port, Type type, BigInteger lane) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (port.notation()) {
            case BITS ->
                nodes.textNode("0x" + Type.uint(type.width()).wrap(lane).toString(16));
            case INTEGERS -> nodes.numberNode(lane);
            case FLOATS ->
                type.width() == Float.SIZE
                        ? nodes.numberNode(Float.intBitsToFloat(lane.intValue()))
                        : nodes.numberNode(Double.longBitsToDouble(lane.longValue()));
        };
    }

    private static BigInteger integer(String path, String text, Type type) {
        Matcher number = INTEGER.matcher(text);
        checkArgument(number.matches(), "input %s: the value must be a whole number, decimal or 0x hex", path);
        if (number.group(2) == null) {
            return new BigInteger(number.group(1) + number.group(3));
        }
        // Hex gives the bits, as it does coming out, so 0xff is -1 to an int8.
        BigInteger value = new BigInteger(number.group(1) + number.group(2), 16);
        return Type.uint(type.width()).holds(value) ? type.wrap(value) : value;
    }

    private static BigInteger real(String path, String text, Type type) {
        checkArgument(REAL.matcher(text).matches(), "input %s: the value must be a number such as -1.5 or 2e-3", path);
        boolean single = type.width() == Float.SIZE;
        double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
        checkArgument(
                !Double.isInfinite(value) || text.endsWith("Infinity"),
                "input %s: the value does not fit a float of %s bits",
                path,
                type.width());
        return (single ? FloatType.BINARY32 : FloatType.BINARY64).encode(value).get(0);
    }
}
