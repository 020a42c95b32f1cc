package dev.tacit.mpc.pir.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.RowScan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Equal rows of a memory-mapped file, which may exceed the heap and 2 GiB, and the XOR of any selection of them. Every
 * answer reads every row. Threads may share it, and queries that wait at the same time share one pass.
 */
public final class PirTable {
    private static final int MAPPING_BYTES = 1 << 30;
    private static final int SELECTOR_BYTES_AT_ONCE = 4 << 20;
    private static final int ANSWER_BYTES_AT_ONCE = 64 << 20;
    private static final int ROW_MULTIPLE = 128;

    /** The bits with which some queries select rows. */
    public interface Selectors {
        /** Returns the selectors that a point function's keys expand to. */
        static Selectors of(Kernel kernel, DpfKeys keys) {
            return new Selectors() {
                @Override
                public int count() {
                    return keys.count();
                }

                @Override
                public void write(long firstRow, int rows, Buffer out) {
                    keys.evaluate(kernel, 0, keys.count(), firstRow, rows, out);
                }
            };
        }

        /** Returns selectors that stand in a buffer one after the other, with a bit for each row, padded to bytes. */
        static Selectors of(Buffer bits, int count) {
            return new Selectors() {
                @Override
                public int count() {
                    return count;
                }

                @Override
                public void write(long firstRow, int rows, Buffer out) {
                    for (int i = 0; i < count; i++) {
                        out.write(
                                i * (out.length() / count),
                                bits,
                                i * (bits.length() / count) + (int) (firstRow / 8),
                                Kernel.rowBytes(rows));
                    }
                }
            };
        }

        /** Returns the number of queries. */
        int count();

        /** Writes each query's bits for a run of rows that starts at a multiple of 128, padded to blocks of 16 bytes. */
        void write(long firstRow, int rows, Buffer out);
    }

    private static final class Job {
        final Selectors selectors;
        byte @Nullable [] answer;

        Job(Selectors selectors) {
            this.selectors = selectors;
        }
    }

    private final Kernel kernel;
    private final long rows;
    private final int rowBytes;
    private final int rowsPerMapping;
    private final List<Buffer> mappings = new ArrayList<>();
    private final Queue<Job> waiting = new ConcurrentLinkedQueue<>();
    private final ReentrantLock pass = new ReentrantLock();

    /** Maps rows of whole 16-byte blocks, from a position of a file on. The file may then be closed or deleted, but not changed. */
    public PirTable(Kernel kernel, FileChannel file, long position, long rows, int rowBytes) throws IOException {
        checkArgument(
                rows > 0 && rowBytes > 0 && rowBytes % BLOCK == 0 && rowBytes <= MAPPING_BYTES / ROW_MULTIPLE,
                "a row is whole blocks, up to 8 MiB");
        checkArgument(rows <= (file.size() - position) / rowBytes, "the file is too short");
        this.kernel = kernel;
        this.rows = rows;
        this.rowBytes = rowBytes;
        this.rowsPerMapping = MAPPING_BYTES / rowBytes / ROW_MULTIPLE * ROW_MULTIPLE;
        for (long first = 0; first < rows; first += rowsPerMapping) {
            mappings.add(Buffer.map(
                    file, position + first * rowBytes, (int) Math.min(rowsPerMapping, rows - first) * rowBytes));
        }
    }

    /** Returns the number of rows. */
    public long rows() {
        return rows;
    }

    /** Returns the length of a row. */
    public int rowBytes() {
        return rowBytes;
    }

    /** Returns a view of one row, which must not be written to. */
    public Buffer row(long index) {
        return mappings.get((int) (index / rowsPerMapping)).slice((int) (index % rowsPerMapping) * rowBytes, rowBytes);
    }

    /** Returns each query's XOR of the rows that it selects. */
    public byte[] answer(Selectors selectors) {
        Job own = new Job(selectors);
        waiting.add(own);
        pass.lock();
        try {
            if (own.answer == null) {
                // Whoever comes to the head of the line works for all who are in it.
                List<Job> jobs = new ArrayList<>(List.of(own));
                waiting.remove(own);
                for (long bytes = 0; bytes < ANSWER_BYTES_AT_ONCE && !waiting.isEmpty(); ) {
                    Job next = waiting.remove();
                    jobs.add(next);
                    bytes += (long) next.selectors.count() * rowBytes;
                }
                ByteBuffer answers = ByteBuffer.wrap(
                        scan(0, rows, jobs.stream().map(job -> job.selectors).toList()));
                for (Job job : jobs) {
                    job.answer = new byte[job.selectors.count() * rowBytes];
                    answers.get(job.answer);
                }
            }
            return requireNonNull(own.answer);
        } finally {
            pass.unlock();
        }
    }

    /** Answers queries whose selectors cover only a run of rows, and count from its start, in a pass of their own. */
    public byte[] scan(long firstRow, long count, List<Selectors> all) {
        int queries = all.stream().mapToInt(Selectors::count).sum();
        int atOnce = Math.min(
                rowsPerMapping, Math.max(1, SELECTOR_BYTES_AT_ONCE / BLOCK / Math.max(queries, 16)) * ROW_MULTIPLE);
        try (Buffer sums = Buffer.allocate(Math.multiplyExact(queries, rowBytes))) {
            for (long done = 0; done < count; done += atOnce) {
                int run = (int) Math.min(atOnce, count - done);
                int stride = (run + ROW_MULTIPLE - 1) / ROW_MULTIPLE * BLOCK;
                try (Buffer bits = Buffer.allocateDirty(queries * stride)) {
                    int at = 0;
                    for (Selectors selectors : all) {
                        selectors.write(done, run, bits.slice(at, selectors.count() * stride));
                        at += selectors.count() * stride;
                    }
                    add(firstRow + done, run, bits, stride, sums);
                }
            }
            return sums.toByteArray();
        }
    }

    /** Where a run crosses into the next mapping, the eight rows of a selector's byte may be split, so those are copied. */
    private void add(long first, int count, Buffer bits, int stride, Buffer sums) {
        for (int done = 0; done < count; ) {
            int offset = (int) ((first + done) % rowsPerMapping);
            int run = count - done <= rowsPerMapping - offset ? count - done : (rowsPerMapping - offset) / 8 * 8;
            if (run > 0) {
                Buffer mapping = mappings.get((int) ((first + done) / rowsPerMapping));
                RowScan.scan(
                        kernel,
                        mapping.slice(offset * rowBytes, run * rowBytes),
                        rowBytes,
                        bits.from(done / 8),
                        stride,
                        sums);
            } else {
                run = Math.min(8, count - done);
                try (Buffer copy = Buffer.allocateDirty(run * rowBytes)) {
                    for (int i = 0; i < run; i++) {
                        copy.write(i * rowBytes, row(first + done + i));
                    }
                    RowScan.scan(kernel, copy, rowBytes, bits.from(done / 8), stride, sums);
                }
            }
            done += run;
        }
    }
}
