package dev.tacit.mpc.internal.compile;

import java.math.BigInteger;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Which bits of a word the compiler knows, since a widened or a constant operand makes a circuit much smaller.
 *
 * @param zeros how many of the lowest bits are zero
 * @param length where the secret bits end
 * @param signs whether the bits from there on repeat the last, rather than being zero
 * @param constant the value, if it is known
 */
record Shape(
        int width,
        int zeros,
        int length,
        boolean signs,
        @Nullable BigInteger constant) {
    static Shape secret(int width) {
        return new Shape(width, 0, width, false, null);
    }

    static Shape of(int[] bits) {
        int length = Logic.signedLength(bits);
        boolean signs = !Logic.isConstant(bits[length - 1]);
        int zeros = 0;
        while (zeros < length - 1 && Logic.isConstant(bits[zeros])) {
            zeros++;
        }
        return new Shape(bits.length, zeros, signs ? length : length - 1, signs && length < bits.length, null);
    }

    /** Returns the shape of a word whose lanes have these two. */
    Shape or(Shape other) {
        return equals(other) && constant == null
                ? this
                : signs || other.signs
                        ? secret(width)
                        : new Shape(width, Math.min(zeros, other.zeros), Math.max(length, other.length), false, null);
    }

    /** Returns literals of this shape, on fresh wires. */
    int[] literals(IntSupplier wires) {
        int[] bits = new int[width];
        for (int i = 0; i < width; i++) {
            if (constant != null) {
                bits[i] = constant.testBit(i) ? Logic.TRUE : Logic.FALSE;
            } else if (i >= zeros) {
                bits[i] = i < length ? Logic.literal(wires.getAsInt()) : signs ? bits[i - 1] : Logic.FALSE;
            }
        }
        return bits;
    }
}
