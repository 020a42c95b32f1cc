package dev.tacit.mpc.kernel;

import static dev.tacit.mpc.kernel.internal.FoldedStreams.FOLD_BITS;
import static dev.tacit.mpc.kernel.internal.Loops.BLOCK;

import dev.tacit.mpc.kernel.internal.Loops;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** AES-CTR under several keys, in Java. */
final class JavaKeystreams implements Loops.Keystreams {
    private final Loops loops;
    private final JavaAes[] ciphers;
    private final ByteBuffer counters = JavaAes.blocks(JavaAes.BATCH_BLOCKS);
    private final ByteBuffer stream = JavaAes.blocks(JavaAes.BATCH_BLOCKS);

    JavaKeystreams(Loops loops, byte[] keys) {
        ByteBuffer halves = ByteBuffer.wrap(keys).order(ByteOrder.LITTLE_ENDIAN);
        this.loops = loops;
        this.ciphers = new JavaAes[keys.length / BLOCK];
        Arrays.setAll(ciphers, i -> new JavaAes(halves.getLong(i * BLOCK), halves.getLong(i * BLOCK + Long.BYTES)));
    }

    @Override
    public void fill(long low, long high, Buffer out, int bytes) {
        expand(0, ciphers.length, low, high, out, bytes);
    }

    @Override
    public void pair(long low, long high, Buffer row, Buffer firsts, Buffer sums) {
        int pairs = ciphers.length / 2;
        expand(0, pairs, low, high, firsts, row.length());
        expand(pairs, pairs, low, high, sums, row.length());
        loops.xor(sums, firsts, sums);
        for (int pair = 0; pair < pairs; pair++) {
            Buffer sum = sums.slice(pair * row.length(), row.length());
            loops.xor(sum, row, sum);
        }
    }

    /** Halves a group's rows level by level. The upper half's total is the sum for that bit. */
    @Override
    public void fold(long low, long high, Buffer sums, int bytes) {
        int groups = ciphers.length >> FOLD_BITS;
        sums.clear();
        try (Buffer rows = Buffer.allocateDirty(bytes << FOLD_BITS)) {
            for (int group = 0; group < groups; group++) {
                expand(group << FOLD_BITS, 1 << FOLD_BITS, low, high, rows, bytes);
                for (int bit = FOLD_BITS - 1; bit >= 0; bit--) {
                    Buffer lower = rows.slice(0, bytes << bit);
                    Buffer upper = rows.slice(bytes << bit, bytes << bit);
                    Buffer sum = sums.slice((bit * groups + group) * bytes, bytes);
                    for (int row = 0; row < 1 << bit; row++) {
                        loops.xor(sum, upper.slice(row * bytes, bytes), sum);
                    }
                    loops.xor(lower, upper, lower);
                }
                sums.write((FOLD_BITS * groups + group) * bytes, rows, 0, bytes);
            }
        }
    }

    private void expand(int firstKey, int keys, long low, long high, Buffer out, int bytes) {
        for (int at = 0; at < bytes; at += counters.capacity()) {
            int count = Math.min(counters.capacity(), bytes - at);
            counters.clear();
            for (long block = at / BLOCK; counters.position() < count; block++) {
                counters.putLong(low + block).putLong(high);
            }
            for (int key = 0; key < keys; key++) {
                ciphers[firstKey + key].encrypt(counters, stream, counters.position());
                out.write(key * bytes + at, stream.array(), 0, count);
            }
        }
    }
}
