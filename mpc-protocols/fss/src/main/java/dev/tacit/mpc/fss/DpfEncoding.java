package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.kernel.Kernel;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Keys as bytes, little-endian: the version 1, a byte with twice the kind of output plus the party, a byte of zero, the
 * payload's bytes (3), the number of keys less one (2), the domain (8) and the salt (16); then the roots, each level's
 * corrections, and those of the leaves.
 */
final class DpfEncoding {
    static final int MAX_KEYS = 1 << 16;

    private static final int VERSION = 1;
    private static final int HEADER = 32;
    private static final List<Dpf.Output> OUTPUTS = List.of(Dpf.Output.BIT, Dpf.Output.XOR, Dpf.Output.ADDITIVE);

    private DpfEncoding() {}

    static long bytes(Dpf dpf, int keys) {
        return HEADER + (long) keys * (BLOCK + dpf.leafBytes()) + (long) dpf.depth() * levelBytes(keys);
    }

    static byte[] encode(DpfKeys keys) {
        checkArgument(keys.count <= MAX_KEYS, "an encoding holds at most %s keys", MAX_KEYS);
        Dpf dpf = keys.dpf;
        ByteBuffer out = Blocks.words(new byte[dpf.encodedBytes(keys.count)]);
        out.put((byte) VERSION).put((byte) (2 * OUTPUTS.indexOf(dpf.output()) + keys.party));
        out.putInt(dpf.payloadBytes() << 8)
                .putChar((char) (keys.count - 1))
                .putLong(dpf.domain())
                .put(keys.salt);
        out.put(keys.material, 0, keys.count * BLOCK);
        for (int level = 0; level < dpf.depth(); level++) {
            out.put(packLevel(keys.material, keys.correctionsAt(level, 0), keys.count));
        }
        return out.put(keys.material, keys.correctionsAt(dpf.depth(), 0), out.remaining())
                .array();
    }

    static DpfKeys decode(byte[] encoding) {
        checkArgument(encoding.length >= HEADER, "the DPF keys are cut off");
        ByteBuffer in = Blocks.words(encoding);
        checkArgument(in.get() == VERSION, "the DPF keys have the unknown version %s", encoding[0]);
        int kind = Byte.toUnsignedInt(in.get());
        int payload = in.getInt();
        int count = in.getChar() + 1;
        checkArgument(kind / 2 < OUTPUTS.size() && (byte) payload == 0, "the DPF keys are of an unknown kind");
        Dpf dpf = new Dpf(OUTPUTS.get(kind / 2), in.getLong(), payload >> 8);
        checkArgument(encoding.length == bytes(dpf, count), "the DPF keys have another length than their header says");
        DpfKeys keys = new DpfKeys(dpf, kind % 2, count, new byte[BLOCK]);
        in.get(keys.salt).get(keys.material, 0, count * BLOCK);
        byte[] packed = new byte[levelBytes(count)];
        for (int level = 0; level < dpf.depth(); level++) {
            in.get(packed);
            unpackLevel(packed, count, keys.material, keys.correctionsAt(level, 0));
        }
        in.get(keys.material, keys.correctionsAt(dpf.depth(), 0), in.remaining());
        return keys;
    }

    /** A level's two corrections differ only in the control bit: these are the left ones, and a row of the right's bits. */
    static byte[] packLevel(byte[] corrections, int at, int keys) {
        byte[] packed = new byte[levelBytes(keys)];
        for (int key = 0; key < keys; key++) {
            System.arraycopy(corrections, at + 2 * key * BLOCK, packed, key * BLOCK, BLOCK);
            packed[keys * BLOCK + key / 8] |= (byte) ((corrections[at + (2 * key + 1) * BLOCK] & 1) << key % 8);
        }
        return packed;
    }

    static void unpackLevel(byte[] packed, int keys, byte[] corrections, int at) {
        for (int key = 0; key < keys; key++) {
            int right = at + (2 * key + 1) * BLOCK;
            System.arraycopy(packed, key * BLOCK, corrections, right - BLOCK, BLOCK);
            System.arraycopy(packed, key * BLOCK, corrections, right, BLOCK);
            corrections[right] = (byte) (corrections[right] & ~1 | packed[keys * BLOCK + key / 8] >> key % 8 & 1);
        }
    }

    private static int levelBytes(int keys) {
        return keys * BLOCK + Kernel.rowBytes(keys);
    }
}
