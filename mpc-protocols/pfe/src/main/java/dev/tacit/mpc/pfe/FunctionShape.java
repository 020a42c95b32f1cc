package dev.tacit.mpc.pfe;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Type;
import dev.tacit.mpc.spi.WireEncryption;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that the data's owner learns of a {@link PrivateFunction} besides its outputs. Immutable.
 *
 * @param gates NAND gates, with any padding
 * @param hiddenInputBits the bits of all inputs of the function's owner
 * @param inputs the bits of each input of the data's owner
 * @param outputs the bits of each output
 */
public record FunctionShape(int gates, int hiddenInputBits, List<Integer> inputs, List<Integer> outputs) {
    /** The most input bits, and the most output bits. */
    public static final int MAX_BITS = 1 << 20;

    /** Checks the limits. */
    public FunctionShape {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
        checkArgument(
                hiddenInputBits >= 0
                        && Stream.concat(inputs.stream(), outputs.stream()).allMatch(bits -> bits > 0),
                "a value has at least one bit");
        checkBits(hiddenInputBits + total(inputs), "input");
        checkBits(total(outputs), "output");
        checkArgument(
                gates >= total(outputs) && gates <= WireEncryption.MAX_GATES,
                "a private function has a gate for each output bit and at most %s in all, not %s",
                WireEncryption.MAX_GATES,
                gates);
    }

    /** Returns the input bits of both parties. */
    public int inputBits() {
        return hiddenInputBits + (int) total(inputs);
    }

    /** Returns the bits of all outputs. */
    public int outputBits() {
        return (int) total(outputs);
    }

    /** Returns whether a number fits an input of the data's owner, unsigned or in two's complement. */
    public boolean fits(int input, BigInteger value) {
        return new Type(inputs.get(input), value.signum() < 0).holds(value);
    }

    static void checkBits(long bits, String what) {
        checkArgument(
                bits > 0 && bits <= MAX_BITS, "a private function has 1 to %s %s bits, not %s", MAX_BITS, what, bits);
    }

    private static long total(List<Integer> widths) {
        return widths.stream().mapToLong(bits -> bits).sum();
    }
}
