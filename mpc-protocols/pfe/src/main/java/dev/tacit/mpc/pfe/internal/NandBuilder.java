package dev.tacit.mpc.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.spi.WireEncryption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Collects NAND gates, folding constants, double negations and duplicates. Gates that no output needs are dropped at the
 * end, so a negation that every reader undoes costs nothing.
 */
final class NandBuilder {
    static final int FALSE = -2;
    static final int TRUE = -1;

    private final int inputs;
    private final Map<Long, Integer> known = new HashMap<>();
    private int[] operands = new int[64];
    private int pins;

    /** The wires below {@code inputs} are the inputs. */
    NandBuilder(int inputs) {
        this.inputs = inputs;
    }

    int not(int a) {
        if (a < 0) {
            return FALSE + TRUE - a;
        }
        return isNot(a) ? left(a) : shared(a, a);
    }

    int notIf(boolean negate, int a) {
        return negate ? not(a) : a;
    }

    int nand(int a, int b) {
        int low = Math.min(a, b);
        int high = Math.max(a, b);
        if (low == FALSE || isNot(high) && left(high) == low) {
            return TRUE;
        }
        return low == TRUE || low == high ? not(high) : shared(low, high);
    }

    /** Four gates. The operands' negations move to the result, where they may cancel. */
    int xor(int a, int b) {
        return notIf(isNot(a) != isNot(b), plainXor(notIf(isNot(a), a), notIf(isNot(b), b)));
    }

    /** Three gates, and the selector's negation. */
    int select(int selector, int ifSet, int ifClear) {
        boolean dual = isNot(ifSet) && isNot(ifClear);
        return notIf(dual, nand(nand(selector, notIf(dual, ifSet)), nand(not(selector), notIf(dual, ifClear))));
    }

    /** Five gates where one of a and b is negated, as in a comparator. Otherwise four, and their negations. */
    int majority(int a, int b, int c) {
        boolean dual = isNot(c);
        int x = notIf(dual, a);
        int y = notIf(dual, b);
        boolean mixed = isNot(x) != isNot(y);
        int plain = isNot(x) ? y : x;
        int stripped = not(isNot(x) ? x : y);
        int notBoth = mixed ? nand(nand(plain, stripped), plain) : nand(x, y);
        int either = mixed ? nand(nand(plain, stripped), stripped) : nand(not(x), not(y));
        return notIf(dual, nand(notBoth, nand(notIf(dual, c), either)));
    }

    /** The sum or the carry of a full adder, which has nine gates for both. Negating all operands negates both. */
    int fullAdder(int a, int b, int c, boolean carry) {
        boolean dual = IntStream.of(a, b, c).filter(this::isNot).count() > 1;
        int x = notIf(dual, a);
        int y = notIf(dual, b);
        int z = notIf(dual, c);
        int half = plainXor(x, y);
        return notIf(dual, carry ? nand(nand(x, y), nand(half, z)) : plainXor(half, z));
    }

    /** Ends the circuit with a gate of its own for each output. */
    NandCircuit build(int[] outputs) {
        int[] last = IntStream.of(outputs).flatMap(this::operandsFor).toArray();
        BitSet live = new BitSet();
        IntStream.of(last).forEach(live::set);
        for (int wire = live.length() - 1; wire >= inputs; wire = live.previousSetBit(wire - 1)) {
            live.set(left(wire));
            live.set(right(wire));
        }
        live.set(0, inputs);
        int[] kept = live.stream().toArray();
        IntStream inner = IntStream.of(kept).skip(inputs).flatMap(this::operandsFor);
        return new NandCircuit(
                inputs,
                outputs.length,
                IntStream.concat(inner, IntStream.of(last))
                        .map(wire -> Arrays.binarySearch(kept, wire))
                        .toArray());
    }

    /** Returns two wires whose NAND is a wire's value. */
    private IntStream operandsFor(int wire) {
        if (wire >= inputs) {
            return IntStream.of(left(wire), right(wire));
        }
        if (wire == TRUE) {
            return IntStream.of(0, not(0));
        }
        int negated = wire == FALSE ? shared(0, not(0)) : not(wire);
        return IntStream.of(negated, negated);
    }

    private int plainXor(int a, int b) {
        int both = nand(a, b);
        return a == b ? FALSE : nand(nand(a, both), nand(b, both));
    }

    private int shared(int low, int high) {
        // The odd multiplier keeps the keys distinct, and spreads their hash codes.
        return known.computeIfAbsent(((long) low << Integer.SIZE | high) * 0x9e3779b97f4a7c15L, unused -> {
            // Dead gates are dropped later, so a few more than the limit may be built.
            checkArgument(
                    pins / 2 < WireEncryption.MAX_GATES + WireEncryption.MAX_GATES / 8,
                    "a private function has at most %s NAND gates",
                    WireEncryption.MAX_GATES);
            operands = Ints.ensureCapacity(operands, pins + 2, pins);
            operands[pins++] = low;
            operands[pins++] = high;
            return inputs + pins / 2 - 1;
        });
    }

    private boolean isNot(int wire) {
        return wire >= inputs && left(wire) == right(wire);
    }

    private int left(int wire) {
        return operands[2 * (wire - inputs)];
    }

    private int right(int wire) {
        return operands[2 * (wire - inputs) + 1];
    }
}
