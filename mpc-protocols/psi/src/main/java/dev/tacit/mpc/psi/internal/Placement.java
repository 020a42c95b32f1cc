package dev.tacit.mpc.psi.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.math.IntMath;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.io.IOException;
import java.io.OutputStream;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Some records in the cuckoo tables of all lanes.
 *
 * @param lanes the record in each row of each lane
 */
public record Placement(Records records, Cells cells, Shape.Table table, List<int[]> lanes) {
    private static final int AT_ONCE = 4096;

    /** Places the records from a number on, under a fresh key. */
    public static Placement of(Kernel kernel, Records records, int first, Cells cells) {
        int rows = CuckooHash.cellsFor(laneCapacity((int) records.from(first).count(), cells.lanes()));
        Shape.Table table = new Shape.Table(AesCtr.random(kernel).nextBytes(BLOCK), rows);
        List<int[]> lanes = IntStream.range(0, cells.lanes())
                .parallel()
                .mapToObj(lane -> place(
                        table.hash(kernel),
                        records,
                        records.from(first)
                                .filter(record -> cells.laneOf(records.page(record), records.offset(record)) == lane)
                                .toArray()))
                .toList();
        return new Placement(records, cells, table, lanes);
    }

    /**
     * Writes the rows, or a share of them.
     *
     * @param plain whether the rows themselves go in
     * @param mask what else is added to them
     */
    public void write(Kernel kernel, boolean plain, Optional<AesCtr> mask, OutputStream out) throws IOException {
        for (int first = 0; first < table.rows(); first += AT_ONCE) {
            byte[] rows = new byte[Math.min(AT_ONCE, table.rows() - first) * cells.rowBytes()];
            for (int cell = 0; plain && cell * cells.bytes() < rows.length; cell++) {
                int record = lanes.get(cell % lanes.size())[first + cell / lanes.size()];
                if (record != CuckooHash.EMPTY) {
                    System.arraycopy(
                            records.page(record), records.offset(record), rows, cell * cells.bytes(), cells.bytes());
                }
            }
            mask.ifPresent(random -> Rows.add(rows, random.nextBytes(rows.length)));
            out.write(rows);
        }
    }

    /** Clients see the table's size, so the count is rounded up by as much as a sixteenth. Then Hoeffding's bound for 2^-40. */
    public static int laneCapacity(int count, int lanes) {
        int step = Math.max(64, Integer.highestOneBit(count) >> 4);
        int rounded = Math.max(step, IntMath.divide(count, step, RoundingMode.CEILING) * step);
        return Math.min(rounded, rounded / lanes + (int) Math.sqrt(rounded * 41.0 * Math.log(2) / 2) + 1);
    }

    private static int[] place(CuckooHash hash, Records records, int[] members) {
        int[] candidates = new int[members.length * CuckooHash.WAYS];
        try (Buffer tags = Buffer.allocateDirty(AT_ONCE * BLOCK)) {
            for (int first = 0; first < members.length; first += AT_ONCE) {
                int count = Math.min(AT_ONCE, members.length - first);
                for (int i = 0; i < count; i++) {
                    tags.write(i * BLOCK, records.page(members[first + i]), records.offset(members[first + i]), BLOCK);
                }
                System.arraycopy(
                        hash.candidates(tags.slice(0, count * BLOCK)),
                        0,
                        candidates,
                        first * CuckooHash.WAYS,
                        count * CuckooHash.WAYS);
            }
        }
        int[] table = hash.place(candidates)
                .orElseThrow(() ->
                        new IllegalStateException("cuckoo hashing failed, as it does less than once in 2^40 times"));
        Arrays.setAll(table, cell -> table[cell] == CuckooHash.EMPTY ? CuckooHash.EMPTY : members[table[cell]]);
        return table;
    }
}
