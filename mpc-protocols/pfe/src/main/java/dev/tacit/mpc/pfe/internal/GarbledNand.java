package dev.tacit.mpc.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.spi.WireEncryption.Keys;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * The table of one NAND gate: two bytes, and four rows that each hold an output key under a pad. A wire's two keys may be
 * related by one shift, so every pad is SHA-256 of the gate's index and both input keys.
 *
 * <p>Blinding leaves the garbler no say in any bit of an input key, so no bit can point to the row. Instead each of the two
 * bytes names the first bit in which the hashes of an input's two keys differ, which tells nothing of which key is which.
 * So no row is opened on trial. For one thread.
 */
final class GarbledNand {
    private static final int POINTERS = 2;
    private static final int FIRST_PAD_DOMAIN = 2;

    private final MessageDigest sha256;
    private final int keyBytes;

    GarbledNand(int keyBytes) {
        this.keyBytes = keyBytes;
        try {
            this.sha256 = MessageDigest.getInstance("SHA-256");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static int tableBytes(int keyBytes) {
        return POINTERS + 4 * keyBytes;
    }

    byte[] garble(int gate, Keys left, Keys right, Keys output) {
        byte[] table = new byte[tableBytes(keyBytes)];
        int leftZero = point(gate, 0, left, table);
        int rightZero = point(gate, 1, right, table);
        for (int a = 0; a < 2; a++) {
            for (int b = 0; b < 2; b++) {
                byte[] row = padded(gate, left.of(a == 1), right.of(b == 1), output.of((a & b) == 0));
                System.arraycopy(row, 0, table, rowAt(leftZero ^ a, rightZero ^ b), keyBytes);
            }
        }
        return table;
    }

    byte[] evaluate(int gate, byte[] left, byte[] right, byte[] table) {
        int at = rowAt(bit(hash(gate, 0, left), table[0]), bit(hash(gate, 1, right), table[1]));
        return padded(gate, left, right, Arrays.copyOfRange(table, at, at + keyBytes));
    }

    /** Writes one side's pointer, and returns the bit that the key of 0 has there. */
    private int point(int gate, int side, Keys keys, byte[] table) {
        byte[] zero = hash(gate, side, keys.zero());
        byte[] one = hash(gate, side, keys.one());
        int index = Arrays.mismatch(zero, one);
        checkArgument(index >= 0, "a blind made a wire's two keys equal");
        table[side] = (byte) (index * Byte.SIZE + Integer.numberOfTrailingZeros(zero[index] ^ one[index]));
        return bit(zero, table[side]);
    }

    private byte[] padded(int gate, byte[] left, byte[] right, byte[] message) {
        byte[] result = message.clone();
        for (int at = 0, domain = FIRST_PAD_DOMAIN; at < result.length; domain++) {
            byte[] pad = hash(gate, domain, left, right);
            for (int i = 0; i < pad.length && at < result.length; i++) {
                result[at++] ^= pad[i];
            }
        }
        return result;
    }

    private byte[] hash(int gate, int domain, byte[]... keys) {
        sha256.update(Ints.toByteArray(gate));
        sha256.update((byte) domain);
        for (byte[] key : keys) {
            sha256.update(key);
        }
        return sha256.digest();
    }

    private int rowAt(int leftBit, int rightBit) {
        return POINTERS + (2 * leftBit + rightBit) * keyBytes;
    }

    private static int bit(byte[] hash, byte pointer) {
        int index = Byte.toUnsignedInt(pointer);
        return hash[index / Byte.SIZE] >> (index % Byte.SIZE) & 1;
    }
}
