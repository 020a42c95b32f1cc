package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Subroutine;
import dev.tacit.mpc.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;

/**
 * Turns a module that Yosys has flattened into a function. Its single gates are mapped as one netlist, in which the
 * results of the word cells are further inputs, and their operands further outputs.
 */
final class CellNetlist {
    private record Port(String name, Type type, List<Integer> nets) {}

    private final Path file;
    private final JsonNode module;
    private final Nets nets = new Nets(this::nameOf);
    private final List<Port> inputs = new ArrayList<>();
    private final List<Port> outputs = new ArrayList<>();
    private final List<Cell> cells = new ArrayList<>();
    /** Each after those that feed it. */
    private final List<Cell> words = new ArrayList<>();
    /** The wires that the word cells read, and then those of the outputs. */
    private final List<Integer> exits = new ArrayList<>();

    private int entries;

    CellNetlist(Path file, Yosys yosys, JsonNode module) {
        this.file = file;
        this.module = module;
        module.path("cells").forEach(cell -> cells.add(Cell.of(yosys.where(cell), cell)));
    }

    Circuit circuit() {
        nets.fix(file.toString(), 0, GateList.FALSE);
        nets.fix(file.toString(), 1, GateList.TRUE);
        module.path("ports").properties().forEach(port -> declare(port.getKey(), port.getValue()));
        checkArgument(!inputs.isEmpty() && !outputs.isEmpty(), "%s: the top module needs an input and an output", file);
        cells.forEach(this::connect);
        List<Integer> results = outputs.stream()
                .flatMap(port -> port.nets.stream())
                .map(net -> nets.wire(file.toString(), net))
                .toList();
        exits.addAll(results);
        GateList gates =
                FreeXorMapping.of(nets.gates.build(List.of(entries), List.of(exits.size()), Ints.toArray(exits)));
        Subroutine function = Subroutine.define(
                inputs.stream().map(Port::type).toList(),
                (builder, arguments) -> compute(new Wires(builder, gates), arguments));
        return new Circuit(function, named(inputs), named(outputs), OptionalInt.empty());
    }

    private List<SecretInt> compute(Wires wires, List<SecretInt> arguments) {
        WordCells operations = new WordCells(ImmutableMultiset.copyOf(Iterables.concat(
                Iterables.concat(Lists.transform(cells, Cell::inputs), Lists.transform(outputs, Port::nets)))));
        arguments.forEach(wires::supply);
        words.forEach(cell ->
                wires.supply(operations.compute(cell, wires.take(cell.inputs().size()))));
        return outputs.stream()
                .map(port -> wires.take(port.nets.size()).to(port.type))
                .toList();
    }

    private void declare(String name, JsonNode json) {
        List<Integer> bits = Cell.nets(file.toString(), json.path("bits"));
        Port port = new Port(name, new Type(bits.size(), json.path("signed").asInt() == 1), bits);
        switch (json.path("direction").asText()) {
            case "input" -> {
                inputs.add(port);
                bits.forEach(net -> nets.fix(file.toString(), net, entry()));
            }
            case "output" -> outputs.add(port);
            default ->
                throw new IllegalArgumentException(file + ": " + name + " is an inout; make it an input or an output");
        }
    }

    private void connect(Cell cell) {
        int[] reads = Ints.toArray(cell.inputs());
        if (WordCells.TYPES.contains(cell.type())) {
            nets.driveAll(cell.where(), Ints.toArray(cell.port("Y")), reads, in -> {
                words.add(cell);
                exits.addAll(Ints.asList(in));
                return cell.port("Y").stream().mapToInt(unused -> entry()).toArray();
            });
            return;
        }
        if (cell.ports().containsKey("Q")) {
            throw SourceFile.stateful(cell.where());
        }
        GateList.Builder gates = nets.gates;
        ToIntFunction<int[]> logic = switch (cell.type()) {
            case "$_BUF_" -> in -> in[0];
            case "$_NOT_" -> in -> nets.not(in[0]);
            case "$_AND_" -> in -> gates.and(in[0], in[1]);
            case "$_OR_" -> in -> nets.or(in[0], in[1]);
            case "$_XOR_" -> in -> gates.xor(in[0], in[1]);
            case "$_XNOR_" -> in -> nets.not(gates.xor(in[0], in[1]));
            case "$_MUX_" -> in -> gates.xor(in[0], gates.and(in[2], gates.xor(in[0], in[1])));
            default ->
                throw new IllegalArgumentException(cell.where() + ": " + cell.type() + " has no logic to compute");
        };
        nets.drive(cell.where(), cell.port("Y").get(0), reads, logic);
    }

    private int entry() {
        entries++;
        return nets.gates.input();
    }

    private String nameOf(int net) {
        for (Map.Entry<String, JsonNode> signal : module.path("netnames").properties()) {
            if (signal.getValue().path("hide_name").asInt() == 0
                    && signal.getValue().path("bits").valueStream().anyMatch(bit -> bit.asInt() == net)) {
                return signal.getKey();
            }
        }
        return "an expression";
    }

    private static List<Circuit.Port> named(List<Port> ports) {
        return ports.stream()
                .map(port -> new Circuit.Port(port.name, Optional.empty()))
                .toList();
    }
}
