package dev.tacit.mpc.kernel;

import dev.tacit.mpc.kernel.internal.KernelLoops;
import dev.tacit.mpc.kernel.internal.Loops;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The tweakable circular correlation-robust hash H(x, i) = AES(AES(x) ^ i) ^ AES(x) of Guo, Katz, Wang and Yu (ePrint
 * 2019/074, section 7.4). The tweak counts blocks, so it never repeats, and the key counts up from a random start
 * after every 16,384 tweaks (ePrint 2019/1168), which leaves about 114 bits of security. Two parties that start from one key and hash equally many blocks stay
 * in step. Not for sharing between threads.
 */
public final class TweakableHash {
    private static final int TWEAKS_PER_KEY = 16_384;

    private final Loops loops;
    private final long keyLow;
    private final long keyHigh;
    private long tweak;

    /** Starts from 16 bytes that are random and fresh, though not secret. */
    public TweakableHash(Kernel kernel, byte[] firstKey) {
        Loops.require(firstKey.length == Loops.BLOCK, "a key is 16 bytes");
        ByteBuffer key = ByteBuffer.wrap(firstKey).order(ByteOrder.LITTLE_ENDIAN);
        this.loops = KernelLoops.of(kernel);
        this.keyLow = key.getLong();
        this.keyHigh = key.getLong();
    }

    /** Hashes each 16-byte block under the next tweak. The output may be the input. */
    public void hash(Buffer in, Buffer out) {
        hashAhead(in, 0, 0, out);
        tweak += in.length() / Loops.BLOCK;
    }

    /** Hashes each block x and x ^ delta under the next tweak, as an OT sender does. {@code out} may be the input. */
    public void hashPairs(Buffer in, byte[] delta, Buffer out, Buffer outWithDelta) {
        ByteBuffer offset = ByteBuffer.wrap(delta).order(ByteOrder.LITTLE_ENDIAN);
        hashAhead(in, offset.getLong(0), offset.getLong(Long.BYTES), outWithDelta);
        hash(in, out);
    }

    private void hashAhead(Buffer in, long offsetLow, long offsetHigh, Buffer out) {
        Loops.require(in.length() == out.length() && in.length() % Loops.BLOCK == 0, "the blocks are not whole");
        for (int at = 0; at < in.length(); ) {
            long next = tweak + at / Loops.BLOCK;
            int bytes = (int) Math.min(in.length() - at, (TWEAKS_PER_KEY - next % TWEAKS_PER_KEY) * Loops.BLOCK);
            long low = keyLow + next / TWEAKS_PER_KEY;
            loops.hash(low, keyHigh, next, offsetLow, offsetHigh, in.slice(at, bytes), out.slice(at, bytes));
            at += bytes;
        }
    }
}
