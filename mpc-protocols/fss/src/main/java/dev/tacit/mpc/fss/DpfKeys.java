package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.Trees;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * One party's keys to one or more point functions of a kind. Keys that were made together share a header, and are
 * evaluated together. Immutable; {@code toString} does not show them.
 */
public final class DpfKeys {
    // So many blocks of a level, and as many again of its parents and outputs, stay in the second-level cache.
    private static final int TILE_BLOCKS = 1 << 14;

    final Dpf dpf;
    final int party;
    final int count;
    final byte[] salt;
    /** The roots, then two corrections per key for each level, then a leaf's correction per key. */
    final byte[] material;

    /** Starts keys whose material the caller goes on to fill. */
    DpfKeys(Dpf dpf, int party, int count, byte[] salt) {
        this.dpf = dpf;
        this.party = party;
        this.count = count;
        this.salt = salt;
        this.material = new byte[Math.multiplyExact(count, BLOCK + 2 * BLOCK * dpf.depth() + dpf.leafBytes())];
    }

    /** Undoes {@link #toBytes}, and refuses another version, kind or length. */
    public static DpfKeys fromBytes(byte[] encoding) {
        return DpfEncoding.decode(encoding);
    }

    /** Returns the versioned encoding: 32 bytes, and for each key 16 bytes and a bit per level, a root and a payload. */
    public byte[] toBytes() {
        return DpfEncoding.encode(this);
    }

    /** Returns the kind. */
    public Dpf dpf() {
        return dpf;
    }

    /** Returns the number of keys. */
    public int count() {
        return count;
    }

    /** Returns one key's share at one point: the payload's bytes, or one byte that holds the bit. */
    public byte[] evaluate(Kernel kernel, int key, long point) {
        dpf.checkPoints(new long[] {point});
        try (Buffer leaf = Buffer.allocateDirty(dpf.leafBytes())) {
            expand(kernel, Objects.checkIndex(key, count), 1, dpf.leafOf(point), 1, leaf);
            return dpf.output() == Dpf.Output.BIT
                    ? new byte[] {(byte) leaf.getBit((int) (point % Dpf.BITS_PER_LEAF))}
                    : leaf.slice(0, dpf.payloadBytes()).toByteArray();
        }
    }

    /** Writes every key's shares of the whole domain, {@link Dpf#outputBytes} for each key in turn. */
    public void evaluateAll(Kernel kernel, Buffer out) {
        checkArgument(dpf.domain() <= Integer.MAX_VALUE, "the domain is too large for one buffer; evaluate it in runs");
        evaluate(kernel, 0, count, 0, (int) dpf.domain(), out);
    }

    /**
     * Writes some keys' shares of a run of points, {@link Dpf#outputBytes} for each key in turn. For one-bit outputs the run
     * starts at a multiple of 128.
     */
    public void evaluate(Kernel kernel, int firstKey, int keys, long firstPoint, int points, Buffer out) {
        Objects.checkFromIndexSize(firstKey, keys, count);
        checkArgument(
                points > 0 && firstPoint >= 0 && firstPoint <= dpf.domain() - points,
                "the run lies outside the domain");
        checkArgument(
                dpf.output() != Dpf.Output.BIT || firstPoint % Dpf.BITS_PER_LEAF == 0,
                "a run of bits starts at a multiple of 128");
        checkArgument(out.length() == (long) keys * dpf.outputBytes(points), "the buffer has another length");
        expand(kernel, firstKey, keys, dpf.leafOf(firstPoint), dpf.outputBytes(points) / dpf.leafBytes(), out);
    }

    @Override
    public String toString() {
        return count + " keys of " + dpf;
    }

    /** Where a key's corrections of a level start; the level below the last is that of the leaves. */
    int correctionsAt(int level, int key) {
        return count * BLOCK * (1 + 2 * level) + key * (level == dpf.depth() ? dpf.leafBytes() : 2 * BLOCK);
    }

    /** The trees from a key on. */
    Trees trees(Kernel kernel, int firstKey) {
        ByteBuffer moved = Blocks.words(salt.clone());
        return new Trees(kernel, moved.putLong(0, moved.getLong(0) + firstKey).array());
    }

    Trees.Group group() {
        return dpf.output() != Dpf.Output.ADDITIVE
                ? Trees.Group.XOR
                : party == 0 ? Trees.Group.ADD : Trees.Group.SUBTRACT;
    }

    private void expand(Kernel kernel, int firstKey, int keys, long firstLeaf, int leaves, Buffer out) {
        int run = Math.min(leaves, TILE_BLOCKS);
        int keysAtOnce = Math.max(1, TILE_BLOCKS / run);
        int rowBytes = leaves * dpf.leafBytes();
        for (int key = 0; key < keys; key += keysAtOnce) {
            try (DpfWalk walk = new DpfWalk(kernel, this, firstKey + key, Math.min(keysAtOnce, keys - key), run)) {
                for (int leaf = 0; leaf < leaves; leaf += run) {
                    Buffer target = out.from(key * rowBytes + leaf * dpf.leafBytes());
                    walk.evaluate(firstLeaf + leaf, Math.min(run, leaves - leaf), new Trees.Level(target, rowBytes));
                }
            }
        }
    }
}
