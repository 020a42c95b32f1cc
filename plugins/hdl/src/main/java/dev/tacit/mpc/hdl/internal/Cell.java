package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A cell of Yosys, whose output is the port Y. Nets 0 and 1 are the constants.
 *
 * @param signed whether its operands extend their signs
 */
record Cell(String where, String type, boolean signed, Map<String, List<Integer>> ports) {
    private static final ImmutableList<String> INPUTS = ImmutableList.of("A", "B", "S");

    /** The nets of a number, without those that only extend it. */
    record Operand(List<Integer> nets, boolean signed) {
        Type type() {
            return new Type(nets.size(), signed);
        }
    }

    static Cell of(String where, JsonNode json) {
        Map<String, List<Integer>> ports = new HashMap<>();
        json.path("connections").properties().forEach(port -> ports.put(port.getKey(), nets(where, port.getValue())));
        boolean signed = json.path("parameters").path("A_SIGNED").asText().contains("1");
        return new Cell(where, json.path("type").asText(), signed, ports);
    }

    /** An undefined bit, x, is 0. */
    static List<Integer> nets(String where, JsonNode bits) {
        List<Integer> nets = new ArrayList<>();
        for (JsonNode bit : bits) {
            checkArgument(!bit.asText().equals("z"), "%s: has a tri-state value, z; use a multiplexer", where);
            nets.add(bit.asInt(0));
        }
        return nets;
    }

    List<Integer> port(String name) {
        return ports.getOrDefault(name, List.of());
    }

    /** Returns the nets of A, B and S, in that order. */
    List<Integer> inputs() {
        return INPUTS.stream().flatMap(name -> port(name).stream()).toList();
    }

    /** Returns where a port starts among the {@link #inputs}. */
    int offset(String name) {
        return INPUTS.stream()
                .limit(INPUTS.indexOf(name))
                .mapToInt(earlier -> port(earlier).size())
                .sum();
    }

    Operand operand(String name) {
        List<Integer> nets = port(name);
        int size = nets.size();
        boolean negative = signed && nets.get(size - 1) != 0;
        while (size > 1 && nets.get(size - 1) == (negative ? (int) nets.get(size - 2) : 0)) {
            size--;
        }
        return new Operand(nets.subList(0, size), negative);
    }
}
