package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.internal.IntList;
import dev.tacit.mpc.internal.compile.Flattening;
import dev.tacit.mpc.internal.graph.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A Boolean circuit of XOR and AND gates, with no object per gate: what circuit files hold. Immutable.
 *
 * <p>Wires {@link #FALSE} and {@link #TRUE} are the constants. The bits of the inputs follow from {@link #FIRST_INPUT},
 * each value's lowest first, and from {@link #firstGate} on each gate writes one wire and reads two before it. NOT is an
 * XOR whose right operand is TRUE; no other operand is a constant.
 */
public final class GateList {
    /** The wire that is always 0. */
    public static final int FALSE = 0;

    /** The wire that is always 1. */
    public static final int TRUE = 1;

    /** The lowest bit of the first input. */
    public static final int FIRST_INPUT = 2;

    /** The most wires, inputs and gates together. */
    public static final int MAX_WIRES = 1 << 24;

    private final List<Integer> inputWidths;
    private final List<Integer> outputWidths;
    private final int firstGate;
    /** Per gate, its left operand and its right, which is inverted if the gate is an AND. */
    private final int[] operands;

    private final int[] outputs;

    private GateList(List<Integer> inputWidths, List<Integer> outputWidths, int[] operands, int[] outputs) {
        this.inputWidths = List.copyOf(inputWidths);
        this.outputWidths = List.copyOf(outputWidths);
        this.firstGate = FIRST_INPUT + (int) total(inputWidths);
        this.operands = operands;
        this.outputs = outputs;
    }

    /**
     * Spells a program out, with its loops, calls and lanes, in the size form unless it is
     * {@linkplain Program#optimizedFor optimized for} depth. Each input and output becomes one value, with lane 0 lowest. Pins,
     * owners and recipients are left behind.
     */
    public static GateList of(Program program) {
        return Flattening.of(program.source());
    }

    /** Returns the width of each input. */
    public List<Integer> inputWidths() {
        return inputWidths;
    }

    /** Returns the width of each output. */
    public List<Integer> outputWidths() {
        return outputWidths;
    }

    /** Returns the wire that the first gate writes. */
    public int firstGate() {
        return firstGate;
    }

    /** Returns the number of wires, with the two constants. */
    public int wires() {
        return firstGate + operands.length / 2;
    }

    /** Returns whether the gate that writes a wire is an AND, and not an XOR. */
    public boolean isAnd(int wire) {
        return operands[2 * (wire - firstGate) + 1] < 0;
    }

    /** Returns the first operand of the gate that writes a wire. */
    public int left(int wire) {
        return operands[2 * (wire - firstGate)];
    }

    /** Returns the second operand of the gate that writes a wire. */
    public int right(int wire) {
        return withoutKind(operands[2 * (wire - firstGate) + 1]);
    }

    /** Returns the wire of each output bit, each value's lowest first. */
    public int[] outputs() {
        return outputs.clone();
    }

    /** Returns the circuit as a function of unsigned integers. It needs an input, and 1 to 2^20 output bits in all. */
    public Subroutine toSubroutine() {
        return Subroutine.define(inputWidths.stream().map(Type::uint).toList(), (builder, inputs) -> {
            SecretInt all = builder.node(Op.GATES, Type.uint(outputs.length), 1, this, inputs);
            List<SecretInt> results = new ArrayList<>();
            int lowest = 0;
            for (int width : outputWidths) {
                results.add(all.bits(lowest, width));
                lowest += width;
            }
            return results;
        });
    }

    private static int withoutKind(int right) {
        return right < 0 ? ~right : right;
    }

    private static long total(List<Integer> widths) {
        checkArgument(widths.stream().allMatch(width -> width > 0), "a value has at least one bit");
        return widths.stream().mapToLong(width -> width).sum();
    }

    /** Collects gates, folding constants. Its wire numbers are its own, but for the constants. It is for one thread. */
    public static final class Builder {
        /** As in the list, but for every wire. An input or a constant reads FALSE, which no gate does. */
        private final IntList operands = new IntList();

        private final IntList inputs = new IntList();

        /** Starts with the two constants. */
        public Builder() {
            add(FALSE, FALSE);
            add(FALSE, FALSE);
        }

        /** Returns the wire of the next input bit. */
        public int input() {
            int wire = add(FALSE, FALSE);
            inputs.add(wire);
            return wire;
        }

        /** Returns a wire that holds {@code a ^ b}. */
        public int xor(int a, int b) {
            int low = Math.min(known(a), known(b));
            int high = Math.max(a, b);
            return low == FALSE || low == high ? a ^ b : add(high, low);
        }

        /** Returns a wire that holds {@code a & b}. */
        public int and(int a, int b) {
            int low = Math.min(known(a), known(b));
            int high = Math.max(a, b);
            if (low == FALSE) {
                return FALSE;
            }
            return low == TRUE || low == high ? high : add(high, ~low);
        }

        /** Groups the input bits and the given output bits into values, and drops the gates that no output needs. */
        public GateList build(List<Integer> inputWidths, List<Integer> outputWidths, int... outputs) {
            checkArgument(
                    total(inputWidths) == inputs.size(),
                    "the widths %s do not add up to the %s input bits",
                    inputWidths,
                    inputs.size());
            checkArgument(
                    total(outputWidths) == outputs.length,
                    "the widths %s do not add up to the %s output bits",
                    outputWidths,
                    outputs.length);
            BitSet live = new BitSet();
            IntStream.of(outputs).map(this::known).forEach(live::set);
            for (int wire = live.length() - 1; wire > TRUE; wire = live.previousSetBit(wire - 1)) {
                live.set(operands.get(2 * wire));
                live.set(withoutKind(operands.get(2 * wire + 1)));
            }
            int[] renamed = new int[operands.size() / 2];
            renamed[TRUE] = TRUE;
            IntStream.range(0, inputs.size()).forEach(i -> renamed[inputs.get(i)] = FIRST_INPUT + i);
            IntList gates = new IntList();
            live.stream().filter(wire -> operands.get(2 * wire) != FALSE).forEachOrdered(wire -> {
                int right = operands.get(2 * wire + 1);
                renamed[wire] = FIRST_INPUT + inputs.size() + gates.size() / 2;
                gates.add(renamed[operands.get(2 * wire)]);
                gates.add(right < 0 ? ~renamed[~right] : renamed[right]);
            });
            return new GateList(
                    inputWidths,
                    outputWidths,
                    gates.toArray(),
                    IntStream.of(outputs).map(wire -> renamed[wire]).toArray());
        }

        private int known(int wire) {
            return Objects.checkIndex(wire, operands.size() / 2);
        }

        private int add(int left, int right) {
            checkArgument(operands.size() / 2 < MAX_WIRES, "a list of gates has at most %s wires", MAX_WIRES);
            operands.add(left);
            operands.add(right);
            return operands.size() / 2 - 1;
        }
    }
}
