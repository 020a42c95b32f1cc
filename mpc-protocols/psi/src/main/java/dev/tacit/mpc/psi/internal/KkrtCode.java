package dev.tacit.mpc.psi.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.math.LongMath;
import dev.tacit.mpc.fss.CuckooHash;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * What both sides of KKRT compute alike. An item's codeword is its AES under four fresh keys: at 512 bits, past the paper's
 * 448, two codewords differ in 128 places but with a probability of 2^-100.
 */
final class KkrtCode {
    static final int BITS = 512;
    static final int BYTES = BITS / 8;
    static final int PARTS = BYTES / BLOCK;
    /** The sender's items in one message. */
    static final int ITEMS_AT_ONCE = 4096;

    private static final int STATISTICAL_BITS = 40;

    final Sha256 hash = new Sha256();
    /** The row of a bin, and room for the bin's number. */
    final ByteBuffer row = ByteBuffer.allocate(BYTES + Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);

    private final Kernel kernel;
    private final byte[] keys;

    KkrtCode(Kernel kernel, byte[] keys) {
        this.kernel = kernel;
        this.keys = keys;
    }

    /** Enough of the PRF that no two of all compared values collide. */
    static int tagBytes(int receiverItems, int senderItems) {
        long pairs = Math.max(1, (long) CuckooHash.WAYS * receiverItems * senderItems);
        return Math.max(Long.BYTES, Kernel.rowBytes(STATISTICAL_BITS + LongMath.log2(pairs, RoundingMode.CEILING)));
    }

    /** Writes one block of every item's codeword. */
    void encode(int part, Buffer items, Buffer out) {
        kernel.encrypt(Arrays.copyOfRange(keys, part * BLOCK, (part + 1) * BLOCK), items, out);
    }

    /** The PRF of a bin, from the {@link #row}. Its first half gives the tag and its second the value's pad. */
    byte[] output(int bin) {
        return hash.of(row.putInt(BYTES, bin).array());
    }
}
