package dev.tacit.mpc.app.pir.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.PirTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Answers point-function queries from a mapped table, first as one server and then as the other, on one thread. */
public abstract class PirBenchmark implements Benchmark.Scalable {
    private static final int ROWS = 1 << 24;
    private static final int ROW_BYTES = 32;

    /** One query a pass. */
    public static final class Single extends PirBenchmark {
        public Single() {
            super("pir", 1);
        }
    }

    /** 32 queries a pass. */
    public static final class Batched extends PirBenchmark {
        public Batched() {
            super("pir-batch", 32);
        }
    }

    private final String name;
    private final int queries;

    PirBenchmark(String name, int queries) {
        this.name = name;
        this.queries = queries;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String workload() {
        return "one server's answers over 2^24 rows of 32 bytes, " + queries
                + " a pass, one thread, with expanding the keys";
    }

    @Override
    public String unit() {
        return "answer";
    }

    @Override
    public Trial start(Options options, int scale) {
        Kernel kernel = options.kernel();
        PirTable table = randomTable(kernel, scale * ROWS);
        Dpf dpf = Dpf.bits((long) scale * ROWS);
        return new Trial() {
            @Override
            public Sample run() {
                long[] rows = new Random().longs(queries, 0, dpf.domain()).toArray();
                List<DpfKeys> keys = dpf.generate(kernel, rows);
                long start = System.nanoTime();
                List<byte[]> answers = keys.stream()
                        .map(own -> table.answer(PirTable.Selectors.of(kernel, own)))
                        .toList();
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                checkState(
                        IntStream.range(0, queries * ROW_BYTES)
                                .allMatch(i -> (answers.get(0)[i] ^ answers.get(1)[i])
                                        == table.row(rows[i / ROW_BYTES]).getByte(i % ROW_BYTES)),
                        "the benchmark computed a wrong result");
                return new Sample(2L * queries, elapsed, 2L * (dpf.encodedBytes(queries) + answers.get(0).length));
            }

            @Override
            public void close() {}
        };
    }

    private static PirTable randomTable(Kernel kernel, int rows) {
        AesCtr random = AesCtr.random(kernel);
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("tacit", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            while (file.size() < (long) rows * ROW_BYTES) {
                file.write(ByteBuffer.wrap(random.nextBytes(1 << 21)));
            }
            return new PirTable(kernel, file, 0, rows, ROW_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
