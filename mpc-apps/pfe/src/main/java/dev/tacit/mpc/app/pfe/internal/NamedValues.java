package dev.tacit.mpc.app.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.circuit.internal.GivenValues;
import dev.tacit.mpc.app.circuit.internal.PortValues;
import dev.tacit.mpc.app.internal.InputNames;
import java.io.IOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Mixin;

/** The secret input values of this process. No message quotes one. */
final class NamedValues {
    @Mixin
    private final GivenValues given = new GivenValues();

    /** A value as it was written. */
    record Value(String name, JsonNode written) {
        /** Returns the number for an input of which only the width is known. */
        BigInteger number(int bits) {
            return PortValues.readInteger(name, Type.uint(bits), written);
        }

        BigInteger as(Program.Input port) {
            BigInteger value = PortValues.readInteger(name, port.type(), written);
            checkArgument(port.type().holds(value), "input %s: the value does not fit %s", name, port.type());
            return value;
        }
    }

    /** Returns the values that were given, and the defaults of the others. */
    Map<String, Value> read(Map<String, String> defaults) throws IOException {
        Map<String, Value> values = new LinkedHashMap<>();
        given.read().forEach((name, written) -> values.put(name, new Value(name, written)));
        InputNames.respell(values, defaults.keySet());
        defaults.forEach((name, text) -> values.putIfAbsent(name, new Value(name, TextNode.valueOf(text))));
        return values;
    }

    /** Respells the values' names as those that are wanted, which come with a description each, and refuses others. */
    static void matchNames(Map<String, Value> values, Map<String, String> wanted) {
        InputNames.respell(values, wanted.keySet());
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
}
