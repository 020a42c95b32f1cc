package dev.tacit.mpc.internal.graph;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import com.google.common.primitives.ImmutableIntArray;
import dev.tacit.mpc.internal.IntList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where each lane of a result comes from, as runs of lanes that lie evenly apart in one source. Immutable. */
public final class LaneMap {
    /** Takes one run. */
    public interface Visitor {
        void copy(int source, int from, int stride, int to, int count);
    }

    /** The mean length of runs below which a list of the lanes is the quicker way to follow them. */
    private static final int SHORT_RUN = 8;

    /** Four ints per run: the source, its first lane, the stride, the count. */
    private final int[] runs;

    private final int lanes;
    private final int hash;
    private final boolean scattered;
    private final Supplier<ImmutableIntArray> sourceLanes = Suppliers.memoize(this::listLanes);

    private LaneMap(int[] runs, long lanes) {
        checkLanes(lanes);
        this.runs = runs;
        this.lanes = (int) lanes;
        this.hash = Arrays.hashCode(runs);
        // Runs are in the order of their sources.
        this.scattered = runs[runs.length - 4] == 0 && lanes < (long) SHORT_RUN * (runs.length / 4);
    }

    public static LaneMap broadcasting(int lanes) {
        return new LaneMap(new int[] {0, 0, 0, lanes}, lanes);
    }

    public static LaneMap joining(int... sourceLanes) {
        int[] runs = IntStream.range(0, sourceLanes.length)
                .flatMap(source -> IntStream.of(source, 0, 1, sourceLanes[source]))
                .toArray();
        return new LaneMap(runs, IntStream.of(sourceLanes).asLongStream().sum());
    }

    public static LaneMap gathering(int lanes, int sourceLanes, IntUnaryOperator sourceOf) {
        checkLanes(lanes);
        IntList runs = new IntList();
        int first = Objects.checkIndex(sourceOf.applyAsInt(0), sourceLanes);
        int stride = 1;
        int count = 1;
        for (int lane = 1; lane <= lanes; lane++) {
            int from = lane < lanes ? Objects.checkIndex(sourceOf.applyAsInt(lane), sourceLanes) : 0;
            if (lane < lanes && (count == 1 || from == first + count * stride)) {
                stride = (from - first) / count++;
            } else {
                runs.add(0);
                runs.add(first);
                runs.add(stride);
                runs.add(count);
                first = from;
                stride = 1;
                count = 1;
            }
        }
        return new LaneMap(runs.toArray(), lanes);
    }

    public int lanes() {
        return lanes;
    }

    /** Whether the result is the first lanes of the first source, as they are. */
    public boolean isPrefix() {
        return runs.length == 4 && runs[0] == 0 && runs[1] == 0 && (runs[2] == 1 || lanes == 1);
    }

    /** Whether all lanes come from the first source, in short runs. */
    public boolean isScattered() {
        return scattered;
    }

    /** Each lane's place in its source. */
    public ImmutableIntArray sourceLanes() {
        return sourceLanes.get();
    }

    public void forEach(Visitor visitor) {
        for (int run = 0, to = 0; run < runs.length; to += runs[run + 3], run += 4) {
            visitor.copy(runs[run], runs[run + 1], runs[run + 2], to, runs[run + 3]);
        }
    }

    /** The runs' ints, little-endian. */
    public ByteBuffer toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * runs.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(runs);
        return bytes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LaneMap that && hash == that.hash && Arrays.equals(runs, that.runs);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    private ImmutableIntArray listLanes() {
        ImmutableIntArray.Builder list = ImmutableIntArray.builder(lanes);
        forEach((source, from, stride, to, count) -> {
            for (int i = 0; i < count; i++) {
                list.add(from + i * stride);
            }
        });
        return list.build();
    }

    private static void checkLanes(long lanes) {
        checkArgument(
                lanes >= 1 && lanes <= Node.MAX_LANES, "a value has 1 to %s lanes, not %s", Node.MAX_LANES, lanes);
    }
}
