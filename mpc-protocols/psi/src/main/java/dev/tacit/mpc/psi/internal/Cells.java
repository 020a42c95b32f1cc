package dev.tacit.mpc.psi.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.psi.UserList;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * What a user takes in a table: a 16-byte tag, which is half of a hash, and perhaps a value that is encrypted under the other
 * half. So a value can be read only by someone who can hash that user. An empty cell is zeros.
 *
 * @param valueBytes the longest value, or 0 for none
 */
public record Cells(int valueBytes) {
    private static final int VALUE_AT = BLOCK + Long.BYTES;

    public Cells {
        checkArgument(
                valueBytes >= 0 && valueBytes <= UserList.MAX_VALUE_BYTES,
                "a value has at most %s bytes",
                UserList.MAX_VALUE_BYTES);
    }

    public int bytes() {
        return valueBytes == 0 ? BLOCK : (VALUE_AT + 1 + valueBytes + BLOCK - 1) / BLOCK * BLOCK;
    }

    /**
     * The cells of a PIR block, which the scan likes 32 bytes long. Each lane of the blocks is a cuckoo table of its own. Were
     * it one table, the lane of a match would tell the client which of a contact's three cells holds it.
     */
    public int lanes() {
        return valueBytes == 0 ? 2 : 1;
    }

    public int rowBytes() {
        return lanes() * bytes();
    }

    public int laneOf(byte[] cells, int at) {
        return cells[at + BLOCK - 1] & lanes() - 1;
    }

    /** The nonce keeps a changed value from sharing a pad with the old one. */
    public void write(Sha256 sha, byte[] hash, byte[] value, LongSupplier nonces, byte[] cells, int at) {
        System.arraycopy(hash, 0, cells, at, BLOCK);
        if (valueBytes > 0) {
            long nonce = nonces.getAsLong();
            ByteBuffer.wrap(cells)
                    .position(at + BLOCK)
                    .putLong(nonce)
                    .put((byte) value.length)
                    .put(value);
            sha.pad(hash, nonce, cells, at + VALUE_AT, at + bytes());
        }
    }

    /** Takes what follows the tag in a cell, and overwrites it. */
    public byte[] valueOf(Sha256 sha, byte[] hash, byte[] rest) {
        if (valueBytes == 0) {
            return rest;
        }
        sha.pad(hash, ByteBuffer.wrap(rest).getLong(), rest, Long.BYTES, rest.length);
        return Arrays.copyOfRange(
                rest, Long.BYTES + 1, Long.BYTES + 1 + Math.min(valueBytes, Byte.toUnsignedInt(rest[Long.BYTES])));
    }
}
