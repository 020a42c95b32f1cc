package dev.tacit.mpc.psi.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Streams;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.PirTable;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The client's queries of one lookup, bin by bin.
 *
 * @param slots for each query: 3 i + w if it asks for row w of contact i, and a slot past those if it is padding
 * @param keys the encoded keys of all bins, for each side
 */
public record Queries(int[] slots, List<byte[]> keys) {
    /** Takes the three rows of each contact. */
    public static Queries of(Kernel kernel, Lookup lookup, int[] rows) {
        int[] slots = new int[lookup.queries()];
        long[][] points = new long[lookup.bins()][lookup.load()];
        int[] filled = new int[lookup.bins()];
        for (int slot = 0; slot < rows.length; slot++) {
            int bin = rows[slot] / lookup.rowsPerBin();
            checkState(filled[bin] < lookup.load(), "a bin overflowed, as happens less than once in 2^40 times");
            points[bin][filled[bin]] = rows[slot] % lookup.rowsPerBin();
            slots[bin * lookup.load() + filled[bin]++] = slot;
        }
        int bytes = lookup.bins() * lookup.dpf().encodedBytes(lookup.load());
        List<ByteBuffer> keys = List.of(ByteBuffer.allocate(bytes), ByteBuffer.allocate(bytes));
        for (int bin = 0, spare = rows.length; bin < lookup.bins(); bin++) {
            while (filled[bin] < lookup.load()) {
                slots[bin * lookup.load() + filled[bin]++] = spare++;
            }
            Streams.forEachPair(
                    keys.stream(),
                    lookup.dpf().generate(kernel, points[bin]).stream(),
                    (side, made) -> side.put(made.toBytes()));
        }
        return new Queries(slots, keys.stream().map(ByteBuffer::array).toList());
    }

    /** A server's share of every query's block. All queries of a bin share one pass over it. */
    public static byte[] answer(Kernel kernel, Lookup lookup, PirTable table, Buffer keys) {
        ByteBuffer answers = ByteBuffer.allocate(lookup.bytes());
        int bytes = keys.length() / lookup.bins();
        for (int bin = 0; bin < lookup.bins(); bin++) {
            DpfKeys some = DpfKeys.fromBytes(keys.slice(bin * bytes, bytes).toByteArray());
            checkArgument(
                    some.dpf().equals(lookup.dpf()) && some.count() == lookup.load(), "its keys are for another table");
            long first = (long) bin * lookup.rowsPerBin();
            answers.put(table.scan(
                    first,
                    Math.min(lookup.rowsPerBin(), table.rows() - first),
                    List.of(PirTable.Selectors.of(kernel, some))));
        }
        return answers.array();
    }
}
