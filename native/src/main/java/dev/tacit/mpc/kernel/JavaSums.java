package dev.tacit.mpc.kernel;

import static dev.tacit.mpc.kernel.internal.Loops.BLOCK;

import dev.tacit.mpc.kernel.internal.LocalCode;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** The loops that add up chosen rows or blocks, in Java. */
final class JavaSums {
    private JavaSums() {}

    static void addCodeword(Buffer secret, Buffer positions, @Nullable Buffer factors, Buffer sums) {
        ByteBuffer columns = positions.asByteBuffer();
        for (int row = 0; row < sums.length() / BLOCK; row++) {
            Gf128 sum = Gf128.read(sums, row);
            for (int i = row * LocalCode.WEIGHT; i < (row + 1) * LocalCode.WEIGHT; i++) {
                Gf128 entry = Gf128.read(secret, columns.getChar());
                sum = sum.plus(factors == null ? entry : entry.times(Gf128.read(factors, i)));
            }
            sum.write(sums, row);
        }
    }

    static void scanRows(Buffer rows, int rowBytes, Buffer bits, int stride, Buffer sums) {
        long[] row = new long[rowBytes / Long.BYTES];
        long[] totals = new long[sums.length() / Long.BYTES];
        sums.asByteBuffer().asLongBuffer().get(totals);
        LongBuffer words = rows.asByteBuffer().asLongBuffer();
        for (int index = 0; words.hasRemaining(); index++) {
            words.get(row);
            for (int query = 0, at = 0; at < totals.length; query++) {
                long mask = -(bits.getByte(query * stride + index / 8) >> index % 8 & 1);
                for (long word : row) {
                    totals[at++] ^= word & mask;
                }
            }
        }
        sums.asByteBuffer().asLongBuffer().put(totals);
    }
}
