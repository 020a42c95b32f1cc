package dev.tacit.mpc.kernel;

import static dev.tacit.mpc.kernel.internal.Loops.ANDS_PER_KEY;
import static dev.tacit.mpc.kernel.internal.Loops.BLOCK;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The ANDs of one stretch under half-gates (Zahur, Rosulek, Evans, "Two Halves Make a Whole", figure 2). */
final class JavaHalfGates {
    private static final int BATCH = 64;

    private final Buffer wires;
    private final @Nullable Buffer delta;
    private final Buffer tables;
    private final int halfBytes;
    private final int[] gathered = new int[3 * BATCH];
    private final ByteBuffer hashes = JavaAes.blocks(4 * BATCH);
    private final ByteBuffer inner = JavaAes.blocks(4 * BATCH);
    private final ByteBuffer outer = JavaAes.blocks(4 * BATCH);
    private @Nullable JavaAes aes;
    private int count;
    private int done;

    JavaHalfGates(Buffer wires, @Nullable Buffer delta, Buffer tables) {
        this.wires = wires;
        this.delta = delta;
        this.tables = tables;
        this.halfBytes = (tables.length() - BLOCK) / 2;
    }

    /** Does ANDs that do not feed each other. */
    void run(Offsets gates, int first, int gateCount, int lanes) {
        for (int gate = first; gate < first + gateCount; gate++) {
            for (int lane = 0; lane < lanes; lane++) {
                for (int i = 0; i < 3; i++) {
                    gathered[3 * count + i] = gates.get(3 * gate + i) + lane * BLOCK;
                }
                if (++count == BATCH || (done + count) % ANDS_PER_KEY == 0) {
                    flush();
                }
            }
        }
        if (count > 0) {
            flush();
        }
    }

    private void flush() {
        if (aes == null || done % ANDS_PER_KEY == 0) {
            aes = new JavaAes(tables.getLong(0) + done / ANDS_PER_KEY, tables.getLong(Long.BYTES));
        }
        hashes.clear();
        for (int i = 0; i < 2 * count; i++) {
            int label = gathered[i / 2 * 3 + i % 2];
            long low = wires.getLong(label);
            long high = wires.getLong(label + Long.BYTES);
            hashes.putLong(low).putLong(high);
            if (delta != null) {
                hashes.putLong(low ^ delta.getLong(0)).putLong(high ^ delta.getLong(Long.BYTES));
            }
        }
        aes.hash(hashes, hashes.position(), 2L * done, delta == null ? 0 : 1, inner, outer);
        for (int i = 0; i < count; i++, done++) {
            long colourA = -(wires.getLong(gathered[3 * i]) & 1);
            long colourB = -(wires.getLong(gathered[3 * i + 1]) & 1);
            for (int half = 0; half < BLOCK; half += Long.BYTES) {
                long out =
                        delta == null ? evaluate(i, half, colourA, colourB) : garble(i, half, colourA, colourB, delta);
                wires.putLong(gathered[3 * i + 2] + half, out);
            }
        }
        count = 0;
    }

    private long garble(int i, int half, long colourA, long colourB, Buffer difference) {
        int at = 4 * i * BLOCK + half;
        int table = (1 + done) * BLOCK + half;
        long hashA = hashes.getLong(at);
        long hashB = hashes.getLong(at + 2 * BLOCK);
        long garbler = hashA ^ hashes.getLong(at + BLOCK) ^ (colourB & difference.getLong(half));
        long evaluator = hashB ^ hashes.getLong(at + 3 * BLOCK);
        tables.putLong(table, garbler);
        tables.putLong(table + halfBytes, evaluator ^ wires.getLong(gathered[3 * i] + half));
        return hashA ^ (colourA & garbler) ^ hashB ^ (colourB & evaluator);
    }

    private long evaluate(int i, int half, long colourA, long colourB) {
        int at = 2 * i * BLOCK + half;
        int table = (1 + done) * BLOCK + half;
        long evaluator = tables.getLong(table + halfBytes) ^ wires.getLong(gathered[3 * i] + half);
        return hashes.getLong(at)
                ^ (colourA & tables.getLong(table))
                ^ hashes.getLong(at + BLOCK)
                ^ (colourB & evaluator);
    }
}
