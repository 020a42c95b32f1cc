package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.GateList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Numbered nets and the cells that drive them, given in any order. It builds the gates that the outputs need. */
final class Nets {
    static final int MAX_NETS = 1 << 22;

    /** Some net depends on itself. */
    static final class LoopException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        LoopException(String message) {
            super(message);
        }
    }

    /** The logic turns the wires of the nets that it reads into those of the nets that it drives. */
    private record Driver(String where, int[] reads, int[] drives, UnaryOperator<int[]> logic) {}

    final GateList.Builder gates = new GateList.Builder();

    private final IntFunction<String> names;
    private final Map<Integer, Driver> drivers = new HashMap<>();
    private final Map<Integer, Integer> wires = new HashMap<>();

    Nets(IntFunction<String> names) {
        this.names = names;
    }

    int not(int wire) {
        return gates.xor(wire, GateList.TRUE);
    }

    int or(int a, int b) {
        return not(gates.and(not(a), not(b)));
    }

    /** Puts a constant or an input on a net. */
    void fix(String where, int net, int wire) {
        drive(where, net, new int[0], none -> wire);
    }

    void drive(String where, int net, int[] reads, ToIntFunction<int[]> logic) {
        driveAll(where, new int[] {net}, reads, in -> new int[] {logic.applyAsInt(in)});
    }

    void driveAll(String where, int[] nets, int[] reads, UnaryOperator<int[]> logic) {
        checkArgument(drivers.size() < MAX_NETS, "%s: a design has at most %s nets", where, MAX_NETS);
        Driver driver = new Driver(where, reads, nets, logic);
        for (int net : nets) {
            if (drivers.put(net, driver) != null) {
                throw new IllegalArgumentException(where + ": " + names.apply(net) + " has more than one driver");
            }
        }
    }

    /** Returns a net's wire. The search keeps its own stack, since a chain of gates can be very long. */
    int wire(String where, int net) {
        Deque<Integer> stack = new ArrayDeque<>(List.of(net));
        Set<Integer> open = new HashSet<>();
        driver(where, net);
        while (!stack.isEmpty()) {
            int top = stack.element();
            Driver driver = driver(where, top);
            if (wires.containsKey(top)) {
                stack.pop();
            } else if (open.add(driver.drives[0])) {
                for (int read : driver.reads) {
                    if (open.contains(driver(driver.where, read).drives[0])) {
                        throw new LoopException(
                                driver.where + ": a combinational loop runs through " + names.apply(read));
                    }
                    stack.push(read);
                }
            } else {
                int[] results = driver.logic.apply(
                        IntStream.of(driver.reads).map(this::built).toArray());
                IntStream.range(0, results.length).forEach(i -> wires.put(driver.drives[i], results[i]));
                open.remove(driver.drives[0]);
            }
        }
        return built(net);
    }

    private int built(int net) {
        return requireNonNull(wires.get(net));
    }

    private Driver driver(String where, int net) {
        Driver driver = drivers.get(net);
        if (driver == null) {
            throw new IllegalArgumentException(
                    where + ": " + names.apply(net) + " is read, but nothing drives it, or only a combinational loop");
        }
        return driver;
    }
}
