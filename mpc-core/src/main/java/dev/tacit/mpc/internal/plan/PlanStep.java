package dev.tacit.mpc.internal.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import dev.tacit.mpc.internal.graph.LaneMap;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Offsets;
import dev.tacit.mpc.spi.MatrixShape;
import dev.tacit.mpc.spi.Step;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A step of a plan: a few numbers and lists of offsets, however many gates it stands for. Equal only to itself. */
public final class PlanStep implements Step {
    private final int arena;
    private final Kind kind;
    private final int count;
    private final int lanes;
    private final int width;
    private final long number;
    private final @Nullable Object detail;
    private final int laneBits;
    private final Offsets operands;
    private final Offsets results;
    private final Offsets selectorsOrRuns;
    private final int ands;
    private final boolean moreTiles;

    public PlanStep(
            int arena,
            Kind kind,
            int count,
            int lanes,
            int width,
            long number,
            @Nullable Object detail,
            int laneBits,
            Offsets operands,
            Offsets results,
            Offsets selectorsOrRuns) {
        checkArgument(
                kind == Kind.GATES
                        || kind == Kind.MOVE
                        || kind == Kind.CONSTANT
                        || (long) count * lanes * width <= 1L << 30,
                "one layer has over 2^30 bits; run fewer lanes at a time");
        this.moreTiles = false;
        this.arena = arena;
        this.kind = kind;
        this.count = count;
        this.lanes = lanes;
        this.width = width;
        this.number = number;
        this.detail = detail;
        this.laneBits = laneBits;
        this.operands = operands;
        this.results = results;
        this.selectorsOrRuns = selectorsOrRuns;
        this.ands = kind == Kind.GATES
                ? IntStream.range(0, selectorsOrRuns.size())
                        .map(run -> run % 2 * selectorsOrRuns.get(run))
                        .sum()
                : 0;
    }

    private PlanStep(PlanStep whole, int firstLane, int lanes, boolean moreTiles) {
        this.arena = whole.arena;
        this.kind = whole.kind;
        this.count = whole.count;
        this.lanes = lanes;
        this.width = whole.width;
        this.number = firstLane;
        this.detail = null;
        this.laneBits = whole.laneBits;
        this.operands = whole.operands;
        this.results = whole.results;
        this.selectorsOrRuns = whole.selectorsOrRuns;
        this.ands = whole.ands;
        this.moreTiles = moreTiles;
    }

    public int arena() {
        return arena;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public Offsets operands() {
        return operands;
    }

    @Override
    public Offsets results() {
        return results;
    }

    @Override
    public Offsets selectors() {
        return selectorsOrRuns;
    }

    @Override
    public Offsets runs() {
        return selectorsOrRuns;
    }

    @Override
    public int firstLane() {
        return kind == Kind.GATES ? (int) number : 0;
    }

    @Override
    public boolean moreTiles() {
        return moreTiles;
    }

    @Override
    public int ands() {
        return ands;
    }

    @Override
    public long constant() {
        return number;
    }

    @Override
    public int owner() {
        return kind == Kind.IMPORT ? (int) number : EVERYONE;
    }

    @Override
    public MatrixShape shape() {
        return (MatrixShape) requireNonNull(detail);
    }

    @Override
    public void moveLanes(Buffer wires) {
        new LaneMover(wires, this, laneBits).move((LaneMap) requireNonNull(detail));
    }

    /** Returns these {@code GATES} on a run of their lanes. */
    public PlanStep tile(int first, int size, boolean followed) {
        return new PlanStep(this, first, size, followed);
    }

    /** The ANDs that this step pays for, in all lanes. */
    public long andGates() {
        return (long) (kind == Kind.AND ? count : ands) * lanes;
    }

    void digestInto(Hasher hasher) {
        hasher.putInt(arena)
                .putUnencodedChars(kind.name())
                .putInt(count)
                .putInt(lanes)
                .putInt(width)
                .putLong(number)
                .putBoolean(moreTiles);
        // Later tiles have the gates of the first.
        for (Offsets list : firstLane() > 0 ? List.<Offsets>of() : List.of(operands, results, selectorsOrRuns)) {
            ByteBuffer bytes =
                    ByteBuffer.allocate(Integer.BYTES * (list.size() + 1)).putInt(list.size());
            for (int i = 0; i < list.size(); i++) {
                bytes.putInt(list.get(i));
            }
            hasher.putBytes(bytes.flip());
        }
        if (detail instanceof LaneMap map) {
            hasher.putBytes(map.toBytes());
        } else if (detail instanceof MatrixShape shape) {
            hasher.putInt(shape.rows()).putInt(shape.inner()).putInt(shape.columns());
        }
    }
}
