package dev.tacit.mpc.pfe;

import com.google.common.primitives.Bytes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Numbers side by side as the bits on consecutive wires, each number's lowest first. */
final class Bits {
    private Bits() {}

    static BitSet join(List<BigInteger> numbers, List<Integer> widths) {
        BitSet bits = new BitSet();
        int next = 0;
        for (int i = 0; i < widths.size(); i++) {
            for (int bit = 0; bit < widths.get(i); bit++) {
                bits.set(next++, numbers.get(i).testBit(bit));
            }
        }
        return bits;
    }

    static List<BigInteger> split(BitSet bits, List<Integer> widths) {
        List<BigInteger> numbers = new ArrayList<>();
        int next = 0;
        for (int width : widths) {
            byte[] bytes = bits.get(next, next + width).toByteArray();
            Bytes.reverse(bytes);
            numbers.add(new BigInteger(1, bytes));
            next += width;
        }
        return List.copyOf(numbers);
    }
}
