package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.fss.internal.Pairing;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.RowScan;
import dev.tacit.mpc.library.Aes128;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The read-only memory of Doerner and shelat's Floram. Two servers hold the same table, masked under two AES keys of which
 * each has one. To read, each scans it with its key to a point function, and they remove the masks under MPC. Neither
 * learns the contents or the rows that are read, unless they collude.
 *
 * <p>A row is its value's bytes, padded to blocks of 16. The mask of block j of row i is AES of the two little-endian 64-bit
 * numbers i and j. A key masks one table only. Threads may share an instance, each with its own session.
 */
public final class MaskedTable {
    /** The type of a key as the input of a program: its bytes, little-endian. */
    public static final Type KEY = Aes128.BLOCK;

    private static final int ROWS_AT_ONCE = 1 << 18;
    private static final int BLOCKS_AT_ONCE = 4096;

    private final Type type;
    private final Buffer rows;
    private final byte[] key;

    /** Stands for masked rows, which stay the caller's to close, with this server's key of 16 bytes. */
    public MaskedTable(Type type, Buffer rows, byte[] key) {
        checkArgument(rows.length() > 0 && rows.length() % rowBytes(type) == 0, "the rows are not whole");
        checkArgument(key.length == BLOCK, "a key is 16 bytes");
        this.type = type;
        this.rows = rows;
        this.key = key.clone();
    }

    /** Returns the bytes of a row. */
    public static int rowBytes(Type type) {
        return Blocks.padded(type.bytes());
    }

    /** Adds the masks of one key to rows of a table, the first of which has the given number. */
    public static void mask(Kernel kernel, byte[] key, Type type, long firstRow, Buffer rows) {
        int blocks = rowBytes(type) / BLOCK;
        try (Buffer scratch = Buffer.allocateDirty(BLOCKS_AT_ONCE * BLOCK)) {
            long row = firstRow;
            for (int at = 0, block = 0; at < rows.length(); at += scratch.length()) {
                Buffer part = rows.slice(at, Math.min(scratch.length(), rows.length() - at));
                Buffer masks = scratch.slice(0, part.length());
                for (int i = 0; i < masks.length() / BLOCK; i++) {
                    new Gf128(row, block).write(masks, i);
                    if (++block == blocks) {
                        block = 0;
                        row++;
                    }
                }
                kernel.encrypt(key, masks, masks);
                kernel.xor(part, masks, part);
            }
        }
    }

    /**
     * Removes both masks in a program, at two AES evaluations for each block.
     *
     * @param numbers the row of each lane: unsigned, of at most 64 bits
     * @param keys both servers' {@link #KEY}, each of one lane or of as many as the rows
     */
    public static SecretInt unmask(SecretInt masked, SecretInt numbers, List<SecretInt> keys) {
        int lanes = masked.lanes();
        int blocks = rowBytes(masked.type()) / BLOCK;
        int all = 2 * blocks * lanes;
        Type half = Type.uint(Long.SIZE);
        long[] columns =
                LongStream.range(0, all).map(lane -> lane / lanes % blocks).toArray();
        SecretInt counters = SecretInt.concat(List.of(
                numbers.to(half).gather(all, lane -> lane % lanes),
                masked.builder().constant(Values.of(half, columns))));
        SecretInt spread = SecretInt.join(keys.stream()
                .map(key -> key.gather(all / 2, lane -> lane % key.lanes()))
                .toList());
        List<SecretInt> masks =
                reversed(Aes128.encrypt(reversed(spread), reversed(counters))).split(2);
        return masked.xor(
                SecretInt.concat(masks.get(0).xor(masks.get(1)).split(blocks)).to(masked.type()));
    }

    /** Returns the number of rows. */
    public int size() {
        return rows.length() / rowBytes(type);
    }

    /** Returns this server's key as the input of a program. */
    public Values key() {
        return Values.ofBytes(KEY, key);
    }

    /** Returns this server's XOR share of the masked row that each key points to, in one pass over the table. */
    public Values select(Kernel kernel, DpfKeys keys) {
        checkArgument(keys.dpf().equals(Dpf.bits(size())), "the keys are for another table");
        int bytes = rowBytes(type);
        int atOnce = Math.max(1, ROWS_AT_ONCE / keys.count()) * Dpf.BITS_PER_LEAF;
        try (Buffer sums = Buffer.allocate(Math.multiplyExact(keys.count(), bytes))) {
            for (int first = 0; first < size(); first += atOnce) {
                int count = Math.min(atOnce, size() - first);
                int stride = keys.dpf().outputBytes(count);
                try (Buffer selectors = Buffer.allocateDirty(keys.count() * stride)) {
                    keys.evaluate(kernel, 0, keys.count(), first, count, selectors);
                    RowScan.scan(kernel, rows.slice(first * bytes, count * bytes), bytes, selectors, stride, sums);
                }
            }
            return Blocks.toValues(type, sums.toByteArray());
        }
    }

    /** Returns XOR shares of the rows at XOR-shared indices, and of zero for an index out of range. */
    public Shares read(Session session, Shares indices) {
        Program program = FloramPrograms.read(
                type, size(), indices.values().type(), indices.values().lanes());
        return session.run(program, lookUp(session, indices)).getShares(FloramPrograms.OLD);
    }

    /** Returns this party's inputs to a program that reads at shared indices. */
    Inputs lookUp(Session session, Shares indices) {
        DpfKeys keys =
                JointDpf.ofShared(session, Dpf.bits(size()), lowBits(Pairing.own(session, indices)), new byte[0]);
        return FloramPrograms.inputs(
                session, key(), indices.values(), select(session.options().kernel(), keys));
    }

    /** Returns the masked rows at indices that this party knows. */
    Values rowsAt(int[] indices) {
        int bytes = rowBytes(type);
        byte[] found = new byte[indices.length * bytes];
        IntStream.range(0, indices.length).forEach(i -> rows.read(indices[i] * bytes, found, i * bytes, bytes));
        return Blocks.toValues(type, found);
    }

    static long[] lowBits(Values indices) {
        ByteBuffer words =
                Blocks.words(Blocks.resize(indices.toBytes(), indices.type().bytes(), Long.BYTES));
        return LongStream.generate(words::getLong).limit(indices.lanes()).toArray();
    }

    /** AES reads its bytes as a big-endian number. */
    private static SecretInt reversed(SecretInt block) {
        return SecretInt.concat(IntStream.range(0, BLOCK)
                .mapToObj(i -> block.bits(8 * (BLOCK - 1 - i), 8))
                .toList());
    }
}
