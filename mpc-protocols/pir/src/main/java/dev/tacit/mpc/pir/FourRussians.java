package dev.tacit.mpc.pir;

import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.internal.PirTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A chunk with the XOR of every subset of each four rows worked out ahead, after Arlazarov, Dinic, Kronrod and Faradzev. An
 * answer then reads a quarter as many rows, from a temporary file four times the chunk's size. Which rows it reads
 * depends on the selector, and queries share no pass.
 */
final class FourRussians {
    private static final int GROUP = 4;
    private static final int SUBSETS = 1 << GROUP;

    private final Kernel kernel;
    private final int rows;
    private final PirTable sums;

    FourRussians(Kernel kernel, PirTable chunk, Path directory) throws IOException {
        this.kernel = kernel;
        this.rows = (int) chunk.rows();
        int bytes = chunk.rowBytes();
        int groups = (rows + GROUP - 1) / GROUP;
        Path path = Files.createTempFile(directory, ".tacit", ".part");
        try (FileChannel file = FileChannel.open(
                        path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
                Buffer table = Buffer.allocate(SUBSETS * bytes)) {
            for (int group = 0; group < groups; group++) {
                for (int subset = 1; subset < SUBSETS; subset++) {
                    int row = group * GROUP + Integer.numberOfTrailingZeros(subset);
                    Buffer others = table.slice((subset & subset - 1) * bytes, bytes);
                    kernel.xor(
                            others,
                            row < rows ? chunk.row(row) : table.slice(0, bytes),
                            table.slice(subset * bytes, bytes));
                }
                for (ByteBuffer rest = table.asByteBuffer(); rest.hasRemaining(); ) {
                    file.write(rest);
                }
            }
            this.sums = new PirTable(kernel, file, 0, (long) groups * SUBSETS, bytes);
        }
    }

    byte[] answer(PirTable.Selectors selectors) {
        int stride = Dpf.bits(rows).outputBytes(rows);
        try (Buffer bits = Buffer.allocateDirty(selectors.count() * stride);
                Buffer answers = Buffer.allocate(selectors.count() * sums.rowBytes())) {
            selectors.write(0, rows, bits);
            for (int group = 0; group * GROUP < rows; group++) {
                for (int query = 0; query < selectors.count(); query++) {
                    int subset = bits.getByte(query * stride + group / 2) >> group % 2 * GROUP & SUBSETS - 1;
                    Buffer answer = answers.slice(query * sums.rowBytes(), sums.rowBytes());
                    kernel.xor(answer, sums.row((long) group * SUBSETS + subset), answer);
                }
            }
            return answers.toByteArray();
        }
    }
}
