package dev.tacit.mpc.fss;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.internal.Blocks;
import dev.tacit.mpc.fss.internal.Pairing;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An array that two parties hold as XOR shares, and read and write at secret indices between programs: Doerner and
 * shelat, "Scaling ORAM for Secure Computation" (2017). An access takes local work that is linear in the size, but only a
 * few AES evaluations and a small stash under MPC. A semi-honest party learns which methods are called, and neither the
 * contents nor an index that it did not give.
 *
 * <p>Writes go to the shares through a point function. Reads come from a {@link MaskedTable} of them, which is made afresh
 * when the stash of changes since then is full. An index out of range reads zero and writes nothing. Both parties call in the
 * same order. For one thread at a time.
 */
public final class Floram implements AutoCloseable {
    private static final Type KNOWN_INDEX = Type.uint(Integer.SIZE);

    private final Session session;
    private final Kernel kernel;
    private final Type type;
    private final int size;
    private final int stashSize;
    private final Buffer shares;
    private final Buffer masked;
    private final ByteBuffer stashedAt;
    private final ByteBuffer stashed;
    private @Nullable MaskedTable table;
    private @Nullable Batch batch;

    private record Batch(Party owner, int count, MultiPoint sharing) {}

    /** Takes this party's XOR shares of the first contents, an element per lane. */
    public Floram(Session session, Shares contents) {
        Values values = Pairing.own(session, contents);
        MultiPoint.checkSizes(values.lanes(), 1, values.type());
        this.session = session;
        this.kernel = session.options().kernel();
        this.type = values.type();
        this.size = values.lanes();
        // The paper's period of refreshing, which balances its traffic against that of scanning the stash.
        this.stashSize = Math.max(4, (int) Math.sqrt(size) / 8);
        this.stashedAt =
                ByteBuffer.allocate(stashSize * FloramPrograms.position(size).bytes());
        this.stashed = ByteBuffer.allocate(stashSize * type.bytes());
        this.shares = Buffer.copyOf(Blocks.of(values));
        this.masked = Buffer.allocateDirty(shares.length());
    }

    /** Returns shares of the elements at shared indices, one per lane. */
    public Shares read(Shares indices) {
        if (indices.values().lanes() == 1 && stashed.position() > 0) {
            return access(indices, Pairing.shares(session, zeros(type, 1))).getShares(FloramPrograms.OLD);
        }
        return freshTable().read(session, indices);
    }

    /** Writes one shared value at a shared index, and returns shares of what stood there. */
    public Shares write(Shares index, Shares value) {
        checkArgument(index.values().lanes() == 1, "a write has one index");
        checkValues(value, 1);
        Outputs outputs = access(index, value);
        byte[] change = outputs.getShares(FloramPrograms.CHANGE).values().toBytes();
        long[] point = MaskedTable.lowBits(index.values());
        try (Buffer changes = Buffer.allocateDirty(shares.length())) {
            JointDpf.ofShared(session, Dpf.xor(size, type.bytes()), point, change)
                    .evaluateAll(kernel, changes);
            kernel.xor(shares, changes, shares);
        }
        Type position = FloramPrograms.position(size);
        stashedAt.put(
                Values.of(position, point[0] & (1L << position.width()) - 1).toBytes());
        stashed.put(change);
        if (!stashed.hasRemaining()) {
            forgetTable();
        }
        return outputs.getShares(FloramPrograms.OLD);
    }

    /** Returns shares of the elements at indices that this party knows, while the other calls {@link #readAtPeers}. */
    public Shares readAt(int... indices) {
        checkArgument(
                indices.length > 0 && Arrays.stream(indices).allMatch(i -> i >= 0 && i < size),
                "an index lies outside the array");
        Pairing.agree(session, "a read at the indices of " + session.me());
        return unmask(
                Values.of(KNOWN_INDEX, Arrays.stream(indices).asLongStream().toArray()),
                freshTable().rowsAt(indices));
    }

    /** Returns shares of so many elements at indices that the other party knows. */
    public Shares readAtPeers(int count) {
        checkArgument(count > 0, "there are no indices");
        Pairing.agree(session, "a read at the indices of " + Pairing.other(session));
        return unmask(zeros(KNOWN_INDEX, count), zeros(type, count));
    }

    /**
     * Writes shared values at distinct indices that this party knows, with one {@link MultiPoint} sharing for all, while the
     * other calls {@link #writeAtPeers}. Returns shares of what stood there.
     */
    public Shares writeAt(int[] indices, Shares values) {
        checkValues(values, indices.length);
        MultiPoint.checkPoints(indices, indices.length, size);
        Shares old = readAt(indices);
        apply(sharing(session.me(), indices.length).shareAt(indices, difference(old, values)));
        return old;
    }

    /** Writes shared values at indices that the other party knows, and returns shares of what stood there. */
    public Shares writeAtPeers(Shares values) {
        int count = values.values().lanes();
        checkValues(values, count);
        Shares old = readAtPeers(count);
        apply(sharing(Pairing.other(session), count).shareAtPeers(difference(old, values)));
        return old;
    }

    /** Returns this party's shares of all elements, for a program or for saving. */
    public Shares contents() {
        return Pairing.shares(session, Blocks.toValues(type, shares.toByteArray()));
    }

    /** Releases its memory. The session stays open. */
    @Override
    public void close() {
        shares.close();
        masked.close();
    }

    private Outputs access(Shares index, Shares value) {
        Program program =
                FloramPrograms.access(type, size, Pairing.own(session, index).type(), stashSize);
        return session.run(
                program,
                table().lookUp(session, index)
                        .and(FloramPrograms.NEW, value)
                        .and(
                                FloramPrograms.STASHED_AT,
                                Pairing.shares(
                                        session, Values.ofBytes(FloramPrograms.position(size), stashedAt.array())))
                        .and(FloramPrograms.STASHED, Pairing.shares(session, Values.ofBytes(type, stashed.array()))));
    }

    /** Whoever knows an index can look up its masked row alone. */
    private Shares unmask(Values indices, Values rows) {
        Inputs inputs = FloramPrograms.inputs(session, freshTable().key(), indices, rows);
        return session.run(FloramPrograms.read(type, size, KNOWN_INDEX, indices.lanes()), inputs)
                .getShares(FloramPrograms.OLD);
    }

    private MaskedTable freshTable() {
        if (stashed.position() > 0) {
            forgetTable();
        }
        return table();
    }

    /** Each party masks its shares under a fresh key, and they add those up. */
    private MaskedTable table() {
        if (table == null) {
            Pairing.agree(session, "a table of " + size + " " + type);
            byte[] key = AesCtr.random(kernel).nextBytes(BLOCK);
            masked.write(0, shares);
            MaskedTable.mask(kernel, key, type, 0, masked);
            Channel channel = Pairing.channel(session);
            for (int at = 0; at < masked.length(); at += Channel.MAX_FRAME) {
                Buffer part = masked.slice(at, Math.min(Channel.MAX_FRAME, masked.length() - at));
                channel.send(Buffer.allocateDirty(part.length()).filledBy(copy -> copy.write(0, part)));
                try (Buffer theirs = channel.receive(part.length())) {
                    kernel.xor(part, theirs, part);
                }
            }
            table = new MaskedTable(type, masked, key);
        }
        return table;
    }

    /** An unused place of the stash holds a change of zero. */
    private void forgetTable() {
        table = null;
        stashedAt.clear();
        Arrays.fill(stashed.clear().array(), (byte) 0);
    }

    private MultiPoint sharing(Party owner, int count) {
        if (batch == null || !batch.owner().equals(owner) || batch.count() != count) {
            batch = new Batch(
                    owner, count, new MultiPoint(session, owner, MultiPoint.Method.CUCKOO, size, count, type));
        }
        return batch.sharing();
    }

    private void apply(Shares changes) {
        try (Buffer rows = Buffer.copyOf(Blocks.of(changes.values()))) {
            kernel.xor(shares, rows, shares);
        }
        forgetTable();
    }

    private void checkValues(Shares values, int count) {
        Values own = Pairing.own(session, values);
        checkArgument(own.type().equals(type) && own.lanes() == count, "there must be %s values of %s", count, type);
        MultiPoint.checkSizes(size, count, type);
    }

    private Shares difference(Shares old, Shares values) {
        return Pairing.shares(
                session,
                Values.ofBytes(
                        type, Blocks.xor(old.values().toBytes(), values.values().toBytes())));
    }

    private static Values zeros(Type type, int lanes) {
        return Values.ofBytes(type, new byte[lanes * type.bytes()]);
    }
}
