package dev.tacit.mpc.paillierdgk;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Several unsigned numbers side by side in one Paillier plaintext, the first lowest. A slot that overflows spills into
 * the next, so leave room for every sum and product. Immutable.
 *
 * @param modulusBits of the key
 * @param slotBits of each number
 */
public record Packing(int modulusBits, int slotBits) {
    /** Checks that a slot fits. */
    public Packing {
        checkArgument(slotBits > 0 && slotBits < modulusBits, "a slot has 1 to %s bits", modulusBits - 1);
    }

    /** Returns the packing under a key. */
    public static Packing of(PaillierPublicKey key, int slotBits) {
        return new Packing(key.plaintextModulus().bitLength(), slotBits);
    }

    /** Returns how many numbers fit. */
    public int slots() {
        return (modulusBits - 1) / slotBits;
    }

    /** Returns the plaintext that holds the numbers. */
    public BigInteger pack(List<BigInteger> numbers) {
        checkCount(numbers.size());
        BigInteger packed = BigInteger.ZERO;
        for (BigInteger number : Lists.reverse(numbers)) {
            checkArgument(
                    number.signum() >= 0 && number.bitLength() <= slotBits, "a number does not fit %s bits", slotBits);
            packed = packed.shiftLeft(slotBits).or(number);
        }
        return packed;
    }

    /** Returns the first so many numbers of a plaintext. */
    public List<BigInteger> unpack(BigInteger packed, int count) {
        checkCount(count);
        BigInteger mask = BigInteger.ONE.shiftLeft(slotBits).subtract(BigInteger.ONE);
        return IntStream.range(0, count)
                .mapToObj(slot -> packed.shiftRight(slot * slotBits).and(mask))
                .toList();
    }

    /** Packs encrypted numbers without the secret key, by Horner's rule. */
    public PaillierCiphertext combine(List<PaillierCiphertext> numbers) {
        checkCount(numbers.size());
        BigInteger shift = BigInteger.ONE.shiftLeft(slotBits);
        PaillierCiphertext packed = numbers.get(numbers.size() - 1);
        checkArgument(
                packed.key().plaintextModulus().bitLength() >= modulusBits, "the key is too short for the packing");
        for (int slot = numbers.size() - 2; slot >= 0; slot--) {
            packed = packed.multiply(shift).add(numbers.get(slot));
        }
        return packed;
    }

    private void checkCount(int count) {
        checkArgument(count > 0 && count <= slots(), "a plaintext holds 1 to %s numbers, not %s", slots(), count);
    }
}
