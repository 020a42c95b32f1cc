package dev.tacit.mpc.kernel.internal;

import static dev.tacit.mpc.kernel.internal.Loops.require;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;

/** The one pass over a table that private retrieval spends its time in. */
public final class RowScan {
    private RowScan() {}

    /**
     * XORs into each of the sums the rows that its selector chooses, in one pass over the rows. A row and a sum are
     * equally many whole blocks, and a selector has a bit for each row.
     *
     * @param stride the distance from one selector to the next
     */
    public static void scan(Kernel kernel, Buffer rows, int rowBytes, Buffer selectors, int stride, Buffer sums) {
        require(rowBytes > 0 && rowBytes % Loops.BLOCK == 0, "a row is not whole blocks");
        require(rows.length() % rowBytes == 0 && sums.length() % rowBytes == 0, "the rows are not whole");
        long last = (sums.length() / rowBytes - 1L) * stride;
        require(
                stride >= 0 && last + Kernel.rowBytes(rows.length() / rowBytes) <= selectors.length(),
                "the selectors are too short");
        KernelLoops.of(kernel).scanRows(rows, rowBytes, selectors, stride, sums);
    }
}
