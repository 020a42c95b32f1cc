package dev.tacit.mpc.internal.compile;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.internal.graph.LaneMap;
import dev.tacit.mpc.internal.graph.Node;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers one operation of the graph to the gates of a ring. */
final class RingOps {
    private final Netlist netlist;
    private final int arena;

    RingOps(Netlist netlist, int arena) {
        this.netlist = netlist;
        this.arena = arena;
    }

    /** Returns the wire of the result, given the one wire of each operand. */
    int lower(Node node, int lanes, List<int[]> operands) {
        int[] x = operands.stream().mapToInt(wire -> wire[0]).toArray();
        int width = node.type().width();
        return switch (node.op()) {
            case PIN, WINDOW -> x[0];
            case ADD -> sum(lanes, x);
            case SUM_LANES -> sumLanes(x[0]);
            case SUBTRACT -> netlist.add(Gate.of(Gate.Kind.SUBTRACT, arena, lanes), x);
            case MULTIPLY -> product(lanes, width, x);
            case MOVE -> netlist.add(new Gate(Gate.Kind.MOVE, arena, lanes, 1, 0, node.detail()), x);
            case MATRIX -> netlist.add(new Gate(Gate.Kind.MATRIX, arena, lanes, width, 0, node.detail()), x);
            default -> throw new IllegalStateException("a ring cannot compute " + node.op());
        };
    }

    private int sum(int lanes, int... wires) {
        return IntStream.of(wires)
                .reduce((a, b) -> netlist.add(Gate.of(Gate.Kind.ADD, arena, lanes), Math.min(a, b), Math.max(a, b)))
                .orElseThrow();
    }

    private int sumLanes(int wire) {
        int lanes = netlist.gate(wire).lanes();
        if (lanes == 1) {
            return wire;
        }
        int half = lanes / 2;
        int pairs = sumLanes(sum(half, slice(wire, 0, half), slice(wire, half, half)));
        return lanes % 2 == 0 ? pairs : sum(1, pairs, slice(wire, lanes - 1, 1));
    }

    private int slice(int wire, int first, int count) {
        LaneMap map = LaneMap.gathering(count, netlist.gate(wire).lanes(), lane -> first + lane);
        return netlist.add(new Gate(Gate.Kind.MOVE, arena, count, 1, 0, map), wire);
    }

    private int product(int lanes, int width, int[] x) {
        for (int i = 0; i < 2; i++) {
            Gate factor = netlist.gate(x[i]);
            if (factor.kind() == Gate.Kind.CONSTANT) {
                return netlist.add(new Gate(Gate.Kind.SCALE, arena, lanes, Long.SIZE, factor.number(), null), x[1 - i]);
            }
        }
        return x[0] == x[1]
                ? netlist.add(new Gate(Gate.Kind.SQUARE, arena, lanes, width, 0, null), x[0])
                : netlist.add(new Gate(Gate.Kind.MULTIPLY, arena, lanes, width, 0, null), Ints.min(x), Ints.max(x));
    }
}
