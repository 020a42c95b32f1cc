package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Type;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Groups a netlist's one-bit ports into values: {@code a[0]}, {@code a[1]}, ... form {@code a}, its least index lowest. */
final class Buses {
    private static final Pattern INDEXED = Pattern.compile("(.+)\\[(-?\\d{1,9})]");

    /** One bit of a port, and where it is declared. */
    record Pin(String where, String name, int net) {}

    private final Map<String, NavigableMap<Integer, Pin>> buses = new LinkedHashMap<>();

    private Buses(Path file, String kind, List<Pin> pins) {
        for (Pin pin : pins) {
            Matcher indexed = INDEXED.matcher(pin.name);
            boolean inBus = indexed.matches();
            NavigableMap<Integer, Pin> bus =
                    buses.computeIfAbsent(inBus ? indexed.group(1) : pin.name, unused -> new TreeMap<>());
            boolean fresh = bus.put(inBus ? Integer.parseInt(indexed.group(2)) : 0, pin) == null;
            checkArgument(fresh, "%s: the %s %s is declared twice", pin.where, kind, pin.name);
        }
        long bits = widths().stream().mapToLong(width -> width).sum();
        checkArgument(
                bits >= 1 && bits <= Type.MAX_WIDTH,
                "%s: a circuit has 1 to %s %s bits, not %s",
                file,
                Type.MAX_WIDTH,
                kind,
                bits);
    }

    /** Returns the circuit between the pins. A gap in a bus is an unused input bit, or an output bit of 0. */
    static Circuit circuit(Path file, Nets nets, List<Pin> inputPins, List<Pin> outputPins) {
        Buses inputs = new Buses(file, "input", inputPins);
        Buses outputs = new Buses(file, "output", outputPins);
        for (Optional<Pin> bit : inputs.bits()) {
            int wire = nets.gates.input();
            bit.ifPresent(pin -> nets.fix(pin.where, pin.net, wire));
        }
        int[] wires = outputs.bits().stream()
                .mapToInt(bit -> bit.map(pin -> nets.wire(pin.where, pin.net)).orElse(GateList.FALSE))
                .toArray();
        GateList gates = FreeXorMapping.of(nets.gates.build(inputs.widths(), outputs.widths(), wires));
        return new Circuit(gates.toSubroutine(), inputs.ports(), outputs.ports(), OptionalInt.empty());
    }

    private List<Integer> widths() {
        return buses.values().stream()
                .map(bus -> bus.lastKey() - bus.firstKey() + 1)
                .toList();
    }

    private List<Optional<Pin>> bits() {
        return buses.values().stream()
                .flatMap(bus -> IntStream.rangeClosed(bus.firstKey(), bus.lastKey())
                        .mapToObj(index -> Optional.ofNullable(bus.get(index))))
                .toList();
    }

    private List<Circuit.Port> ports() {
        return buses.keySet().stream()
                .map(name -> new Circuit.Port(name, Optional.empty()))
                .toList();
    }
}
