package dev.tacit.mpc.kernel;

import dev.tacit.mpc.kernel.internal.Loops;

/**
 * An element of GF(2^128) modulo x^128 + x^7 + x^2 + x + 1. Bit i of its 16 little-endian bytes is the coefficient of
 * x^i. Immutable; {@code toString} does not show it.
 */
public record Gf128(long low, long high) {
    /** The sum of nothing. */
    public static final Gf128 ZERO = new Gf128(0, 0);

    /** Returns the element in the block of an index. */
    public static Gf128 read(Buffer blocks, int index) {
        return new Gf128(blocks.getLong(index * Loops.BLOCK), blocks.getLong(index * Loops.BLOCK + Long.BYTES));
    }

    /** Writes this element to the block of an index. */
    public void write(Buffer blocks, int index) {
        blocks.putLong(index * Loops.BLOCK, low);
        blocks.putLong(index * Loops.BLOCK + Long.BYTES, high);
    }

    /** Returns the sum, which is also the difference. */
    public Gf128 plus(Gf128 other) {
        return new Gf128(low ^ other.low, high ^ other.high);
    }

    /** Returns this element times x. */
    public Gf128 timesX() {
        return new Gf128(low << 1 ^ (high >> 63 & 0x87), high << 1 | low >>> 63);
    }

    /** Returns the product. */
    public Gf128 times(Gf128 other) {
        Gf128 product = ZERO;
        for (int bit = 127; bit >= 0; bit--) {
            long mask = -((bit < Long.SIZE ? other.low : other.high) >>> bit & 1);
            product = product.timesX().plus(new Gf128(low & mask, high & mask));
        }
        return product;
    }

    @Override
    public String toString() {
        return "an element of GF(2^128)";
    }
}
