package dev.tacit.mpc.pir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PirTableTest {
    private static final Kernel KERNEL = Kernel.fastest();

    @TempDir
    Path directory;

    @Test
    void aRunAcrossTwoMappingsOfAFilePastTwoGibibytesIsScanned() throws IOException {
        long border = (2L << 30) / 32;
        PirTable table;
        try (FileChannel file = FileChannel.open(
                directory.resolve("sparse"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
            for (long row = border - 21; row < border + 19; row++) {
                file.write(ByteBuffer.allocate(32).putLong(0, row), 32 * row);
            }
            table = new PirTable(KERNEL, file, 0, border + 19, 32);
        }
        List<DpfKeys> keys =
                Dpf.bits(40).generate(KERNEL, LongStream.range(0, 40).toArray());
        ByteBuffer answers = ByteBuffer.wrap(table.scan(
                border - 21,
                40,
                keys.stream().map(own -> PirTable.Selectors.of(KERNEL, own)).toList()));
        assertThat(IntStream.range(0, 40))
                .allMatch(i -> (answers.getLong(32 * i) ^ answers.getLong(32 * (40 + i))) == border - 21 + i);
    }

    @Test
    void queriesThatWaitShareOnePass() throws Exception {
        byte[] rows = new byte[8 * 16];
        IntStream.range(0, 8).forEach(row -> rows[16 * row] = (byte) (10 + row));
        PirTable table;
        try (FileChannel file = FileChannel.open(Files.write(directory.resolve("rows"), rows))) {
            table = new PirTable(KERNEL, file, 0, 8, 16);
        }
        CompletableFuture<Void> scanning = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        Set<Thread> scanners = ConcurrentHashMap.newKeySet();
        byte[] got = new byte[8];
        List<Thread> threads = IntStream.range(0, 8)
                .mapToObj(row -> new Thread(() -> got[row] = table.answer(new PirTable.Selectors() {
                    @Override
                    public int count() {
                        return 1;
                    }

                    @Override
                    public void write(long firstRow, int count, Buffer out) {
                        scanners.add(Thread.currentThread());
                        scanning.complete(null);
                        release.join();
                        out.putByte(0, (byte) (1 << row));
                    }
                })[0]))
                .toList();
        threads.get(0).start();
        scanning.join();
        threads.subList(1, 8).forEach(Thread::start);
        while (!threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING)) {
            Thread.yield();
        }
        release.complete(null);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(got).containsExactly(10, 11, 12, 13, 14, 15, 16, 17);
        assertThat(scanners).hasSize(2);
    }
}
