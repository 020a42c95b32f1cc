package dev.tacit.mpc.internal.compile;

import dev.tacit.mpc.internal.graph.LaneMap;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Boolean gates of one sharing and lane count, with constants folded. A bit is a <em>literal</em>: twice a wire's
 * number, plus one if it is inverted, so that NOT costs nothing until an AND needs it.
 */
final class Logic {
    static final int FALSE = 0;
    static final int TRUE = 1;

    private final Netlist netlist;
    private final int arena;
    private final int lanes;
    private final boolean shallow;
    private final int xor;
    private final int and;

    Logic(Netlist netlist, int arena, int lanes, boolean shallow) {
        this.netlist = netlist;
        this.arena = arena;
        this.lanes = lanes;
        this.shallow = shallow;
        this.xor = netlist.describe(Gate.of(Gate.Kind.XOR, arena, lanes));
        this.and = netlist.describe(Gate.of(Gate.Kind.AND, arena, lanes));
    }

    static int literal(int wire) {
        return 2 * wire;
    }

    static int not(int bit) {
        return bit ^ 1;
    }

    static int[] not(int[] bits) {
        return IntStream.of(bits).map(Logic::not).toArray();
    }

    static boolean isConstant(int bit) {
        return bit <= TRUE;
    }

    /** Returns the length of a word without the copies of its top bit that widening leaves. */
    static int signedLength(int[] bits) {
        int length = bits.length;
        while (length > 1 && bits[length - 2] == bits[length - 1]) {
            length--;
        }
        return length;
    }

    /** Whether circuits should have few layers rather than few gates. */
    boolean shallow() {
        return shallow;
    }

    Logic withLanes(int count) {
        return new Logic(netlist, arena, count, shallow);
    }

    int xor(int a, int b) {
        if (isConstant(a) || isConstant(b) || a / 2 == b / 2) {
            return a ^ b;
        }
        return literal(netlist.add(xor, Math.min(a, b) / 2, Math.max(a, b) / 2)) ^ ((a ^ b) & 1);
    }

    int[] xor(int[] a, int[] b) {
        int[] sum = new int[a.length];
        Arrays.setAll(sum, i -> xor(a[i], b[i]));
        return sum;
    }

    int and(int a, int b) {
        int folded = fold(a, b);
        return folded >= 0 ? folded : literal(netlist.add(and, wire(Math.min(a, b)), wire(Math.max(a, b))));
    }

    /** ANDs one bit with many in a single layer, which GMW does for the price of one. */
    int[] and(int selector, int[] bits) {
        int[] wires = IntStream.of(bits)
                .map(bit -> fold(selector, bit) >= 0 ? 0 : wire(bit))
                .toArray();
        int common = isConstant(selector) ? 0 : wire(selector);
        int first = netlist.size();
        int[] products = new int[bits.length];
        Arrays.setAll(
                products, i -> wires[i] == 0 ? fold(selector, bits[i]) : literal(netlist.add(and, common, wires[i])));
        netlist.bundleFrom(first);
        return products;
    }

    int[] select(int selector, int[] ifSet, int[] ifClear) {
        if (isConstant(selector)) {
            return selector == TRUE ? ifSet : ifClear;
        }
        return xor(ifClear, and(selector, xor(ifSet, ifClear)));
    }

    /** Returns a bit of these lanes whose lanes come from the given bits, which may have other lane counts. */
    int move(LaneMap map, int[] bits, int[] sourceLanes) {
        if (IntStream.of(bits).allMatch(bit -> bit == bits[0])
                && (isConstant(bits[0]) || map.isPrefix() && sourceLanes[0] == lanes)) {
            return bits[0];
        }
        int[] wires = new int[bits.length];
        Arrays.setAll(
                wires, i -> (bits[i] % 2 == 0 && bits[i] != FALSE ? this : withLanes(sourceLanes[i])).wire(bits[i]));
        return literal(netlist.add(new Gate(Gate.Kind.MOVE, arena, lanes, 1, 0, map), wires));
    }

    /** Returns a wire that holds a literal's value. */
    int wire(int bit) {
        if (isConstant(bit)) {
            return netlist.add(new Gate(Gate.Kind.CONSTANT, arena, lanes, 1, bit, null));
        }
        return bit % 2 == 0 ? bit / 2 : netlist.add(xor, bit / 2, wire(TRUE));
    }

    /** Returns the AND if it needs no gate, or else -1. */
    private static int fold(int a, int b) {
        if (a == FALSE || b == FALSE || a == not(b)) {
            return FALSE;
        }
        if (a == TRUE || a == b) {
            return b;
        }
        return b == TRUE ? a : -1;
    }
}
