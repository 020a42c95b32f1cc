package dev.tacit.mpc.library;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A public division of lanes into consecutive runs of any lengths, such as each node's edges in a graph, and reductions
 * that treat all runs at once. A reduction takes one operation for each lane past a run's first, in as many levels as the
 * longest run's logarithm. Immutable.
 */
public final class Segments {
    /**
     * The outcome of each run's tournament. It is for the thread that builds its program.
     *
     * @param values a lane for each run
     * @param isWinner a bit for each lane
     */
    public record Winners(SecretInt values, SecretInt isWinner) {}

    /** The lanes that meet in pairs, and those that wait. The next level has the pairs' results and then those. */
    private record Level(int[] left, int[] right, int[] waiting) {
        SecretInt next(SecretInt merged, SecretInt all) {
            return waiting.length == 0 ? merged : SecretInt.join(List.of(merged, pick(all, waiting)));
        }
    }

    /** The levels, and the lane that each run ends in, or one past the last if it is empty. */
    private record Tree(List<Level> levels, int[] results) {
        SecretInt finish(SecretInt last) {
            return pick(SecretInt.join(List.of(last, last.builder().constant(last.type(), 0))), results);
        }
    }

    private final int[] lengths;
    private final int[] runOfLane;
    private final Supplier<Tree> byNeighbours = Suppliers.memoize(() -> tree(true));
    private final Supplier<Tree> byHalves = Suppliers.memoize(() -> tree(false));

    private Segments(int[] lengths) {
        this.lengths = lengths;
        this.runOfLane = IntStream.range(0, lengths.length)
                .flatMap(run -> IntStream.range(0, lengths[run]).map(lane -> run))
                .toArray();
    }

    /** Returns runs of the given lengths. Some may be empty, but not all. */
    public static Segments of(int... lengths) {
        checkArgument(
                IntStream.of(lengths).allMatch(length -> length >= 0)
                        && IntStream.of(lengths).anyMatch(length -> length > 0),
                "a length is negative, or all are zero");
        return new Segments(lengths.clone());
    }

    /** Returns the number of lanes in all runs. */
    public int lanes() {
        return runOfLane.length;
    }

    /** Copies each run's value to all its lanes. */
    public SecretInt spread(SecretInt byRun) {
        checkArgument(
                byRun.lanes() == lengths.length, "%s does not have a lane for each of %s runs", byRun, lengths.length);
        return pick(byRun, runOfLane);
    }

    /** Combines each run with an operation that is associative and commutative. An empty run gives zero. */
    public SecretInt reduce(SecretInt values, BinaryOperator<SecretInt> operation) {
        SecretInt current = checked(values);
        for (Level level : byHalves.get().levels()) {
            current = level.next(operation.apply(pick(current, level.left()), pick(current, level.right())), current);
        }
        return byHalves.get().finish(current);
    }

    /** Returns the greatest value of each run, or zero if it is empty, and marks the first lane that has it. */
    public Winners argmax(SecretInt values) {
        List<Level> levels = byNeighbours.get().levels();
        List<SecretInt> rightWins = new ArrayList<>();
        SecretInt current = checked(values);
        for (Level level : levels) {
            SecretInt left = pick(current, level.left());
            SecretInt right = pick(current, level.right());
            SecretInt wins = right.greaterThan(left);
            rightWins.add(wins);
            current = level.next(values.type().equals(Type.BIT) ? left.xor(wins) : wins.select(right, left), current);
        }
        SecretInt marks = values.builder().constant(Type.BIT, 1).broadcast(current.lanes());
        for (int i = levels.size() - 1; i >= 0; i--) {
            marks = handDown(levels.get(i), marks, rightWins.get(i));
        }
        return new Winners(byNeighbours.get().finish(current), marks);
    }

    /** A pair's mark goes to the side that won it. */
    private static SecretInt handDown(Level level, SecretInt marks, SecretInt rightWins) {
        SecretInt ofPairs = marks.lanes(0, level.left().length);
        SecretInt right = ofPairs.and(rightWins);
        int[] order = Ints.concat(level.left(), level.right(), level.left(), level.waiting());
        int[] sources = new int[order.length - level.left().length];
        // Backwards, so that a left lane ends up with its own mark and not with its pair's.
        for (int i = order.length - 1; i >= 0; i--) {
            sources[order[i]] = i;
        }
        return pick(SecretInt.join(List.of(ofPairs.xor(right), right, marks)), sources);
    }

    /** Pairing a run's halves moves whole words of lanes; pairing neighbours keeps their order. */
    private Tree tree(boolean neighbours) {
        int[] counts = lengths.clone();
        int[] lanes = IntStream.range(0, lanes()).toArray();
        List<Level> levels = new ArrayList<>();
        for (int pairs; (pairs = IntStream.of(counts).map(count -> count / 2).sum()) > 0; ) {
            Level level = new Level(new int[pairs], new int[pairs], new int[lanes.length - 2 * pairs]);
            int[] next = new int[lanes.length - pairs];
            for (int run = 0, from = 0, to = 0, pair = 0, waiting = 0; run < counts.length; run++) {
                int half = counts[run] / 2;
                for (int i = 0; i < half; i++) {
                    level.left()[pair] = lanes[from + (neighbours ? 2 * i : i)];
                    level.right()[pair] = lanes[from + (neighbours ? 2 * i + 1 : half + i)];
                    next[to++] = pair++;
                }
                from += counts[run];
                counts[run] -= half;
                if (counts[run] > half) {
                    level.waiting()[waiting++] = lanes[from - 1];
                    next[to++] = -1 - lanes[from - 1];
                }
            }
            // In order, the lanes that wait lie in long stretches.
            Arrays.sort(level.waiting());
            Arrays.setAll(
                    next,
                    i -> next[i] >= 0
                            ? next[i]
                            : level.left().length + Arrays.binarySearch(level.waiting(), -1 - next[i]));
            levels.add(level);
            lanes = next;
        }
        int[] results = new int[counts.length];
        for (int run = 0, from = 0; run < counts.length; run++) {
            results[run] = counts[run] == 0 ? lanes.length : lanes[from++];
        }
        return new Tree(levels, results);
    }

    private SecretInt checked(SecretInt values) {
        checkArgument(values.lanes() == lanes(), "%s does not have the runs' %s lanes", values, lanes());
        return values;
    }

    private static SecretInt pick(SecretInt values, int[] lanes) {
        return values.gather(lanes.length, lane -> lanes[lane]);
    }
}
