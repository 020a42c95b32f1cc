package dev.tacit.mpc.spark.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.Row;

/** Writes one sorted partition: for each batch a block with its number of rows, one of keys and one for each column. */
record StagingTask(Store store, KeyKind key, List<InputColumn> columns, int batch)
        implements Function2<Integer, Iterator<Row>, Iterator<Staging.Part>> {
    @Override
    public Iterator<Staging.Part> call(Integer index, Iterator<Row> rows) {
        String file = index + "-" + TaskContext.get().taskAttemptId() + ".inputs";
        Hasher digest = Hashing.sha256().newHasher();
        AtomicLong count = new AtomicLong();
        String problem = "";
        try {
            store.write(file, out -> count.set(copy(rows, digest, out)));
        } catch (Unfit e) {
            // Spark would try a failed task again, and bury the reason in a trace.
            problem = String.valueOf(e.getMessage());
        }
        return List.of(new Staging.Part(index, file, count.get(), digest.hash().toString(), problem))
                .iterator();
    }

    private long copy(Iterator<Row> rows, Hasher digest, Consumer<byte[]> out) {
        long count = 0;
        Object previous = null;
        while (rows.hasNext()) {
            List<Row> some = ImmutableList.copyOf(Iterators.limit(rows, batch));
            ByteArrayDataOutput keys = ByteStreams.newDataOutput();
            for (Row row : some) {
                Object next = row.get(0);
                if (next == null || next.equals(previous)) {
                    throw new Unfit(next == null ? "a row has no key" : "two rows have the same key");
                }
                key.write(next, keys);
                previous = next;
            }
            byte[] keyBytes = keys.toByteArray();
            digest.putBytes(keyBytes);
            out.accept(Ints.toByteArray(some.size()));
            out.accept(keyBytes);
            for (int column = 0; column < columns.size(); column++) {
                out.accept(encode(some, column));
            }
            count += some.size();
        }
        return count;
    }

    private byte[] encode(List<Row> rows, int column) {
        try {
            return columns.get(column).encode(Lists.transform(rows, row -> row.get(column + 1)));
        } catch (IllegalArgumentException e) {
            throw new Unfit(String.valueOf(e.getMessage()));
        }
    }

    /** A fault in the rows, whose message shows no cell. */
    private static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Unfit(String problem) {
            super(problem);
        }
    }
}
