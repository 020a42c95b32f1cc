package dev.tacit.mpc.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Collections2;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.library.Lanes;
import dev.tacit.mpc.library.Sorting;
import dev.tacit.mpc.library.Waksman;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the operations across lanes to plain Java, at every small number of lanes and at some large ones. */
@ExtendWith(Evaluation.Sessions.class)
class LaneOperationsTest {
    private static final String CIRCUITS = "dev.tacit.mpc.operations.Evaluation#circuits";
    private static final Type TYPE = Type.sint(7);
    private static final int[] COUNTS = {1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 16, 17, 65, 150};

    private final Random random = new Random(1);

    @ParameterizedTest
    @MethodSource("dev.tacit.mpc.operations.Evaluation#all")
    void lanesAreGatheredFromRunsOfAnyLength(Evaluation evaluation) {
        long[] source = numbers(400);
        for (int count : new int[] {1, 63, 64, 65, 128, 333}) {
            for (int run : new int[] {1, 5, 70}) {
                int[] lanes = random.ints(0, source.length - run)
                        .flatMap(first -> IntStream.range(first, first + run))
                        .limit(count)
                        .toArray();
                assertThat(evaluation.longs(in -> in.get(0).gather(count, i -> lanes[i]), Values.of(TYPE, source)))
                        .as("%s lanes in runs of %s", count, run)
                        .containsExactly(
                                IntStream.of(lanes).mapToLong(i -> source[i]).toArray());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(CIRCUITS)
    void sumsProductsAndExtremes(Evaluation evaluation) {
        Type wide = Type.sint(24);
        for (int count : COUNTS) {
            long[] a = random.longs(count, -4, 4).map(value -> 16 * value + 3).toArray();
            long[] b = numbers(count);
            long least = Longs.min(a);
            long most = Longs.max(a);
            long[] got = evaluation.longs(
                    in -> {
                        SecretInt x = in.get(0);
                        Lanes.Winner min = Lanes.argmin(x);
                        Lanes.Winner max = Lanes.argmax(x);
                        return SecretInt.join(Stream.of(
                                        x.to(wide).sumLanes(),
                                        x.to(wide).dot(in.get(1).to(wide)),
                                        Lanes.min(x),
                                        Lanes.max(x),
                                        min.value(),
                                        min.index(),
                                        max.value(),
                                        max.index())
                                .map(value -> value.to(wide))
                                .toList());
                    },
                    Values.of(TYPE, a),
                    Values.of(TYPE, b));
            assertThat(got)
                    .as("%s lanes", count)
                    .containsExactly(
                            LongStream.of(a).sum(),
                            IntStream.range(0, count)
                                    .mapToLong(i -> a[i] * b[i])
                                    .sum(),
                            least,
                            most,
                            least,
                            Longs.indexOf(a, least),
                            most,
                            Longs.indexOf(a, most));
        }
    }

    @ParameterizedTest
    @MethodSource(CIRCUITS)
    void matrixProduct(Evaluation evaluation) {
        long[] a = numbers(2 * 19);
        long[] b = numbers(19 * 3);
        long[] want = new long[6];
        Arrays.setAll(want, at -> (short) IntStream.range(0, 19)
                .mapToLong(k -> a[at / 3 * 19 + k] * b[3 * k + at % 3])
                .sum());
        assertThat(evaluation.longs(
                        in -> in.get(0).matrixProduct(in.get(1), 2, 19, 3),
                        Values.of(Type.sint(16), a),
                        Values.of(Type.sint(16), b)))
                .isEqualTo(want);
    }

    @ParameterizedTest
    @MethodSource(CIRCUITS)
    void everyIndexReadsAndWritesItsLaneOrNone(Evaluation evaluation) {
        for (Type type : List.of(Type.uint(2), Type.sint(1), Type.sint(4), Type.uint(5))) {
            long[] indexes = LongStream.range(0, 1 << type.width())
                    .map(i -> type.wrap(BigInteger.valueOf(i)).longValue())
                    .toArray();
            for (int count : new int[] {1, 2, 3, 5, 8, 13, 21}) {
                long[] table = numbers(count);
                List<Values> got = evaluation.run(
                        in -> List.of(
                                in.get(0).lane(in.get(1)),
                                SecretInt.join(in.get(1).split(indexes.length).stream()
                                        .map(index -> in.get(0)
                                                .withLane(index, index.builder().constant(TYPE, 63)))
                                        .toList())),
                        Values.of(TYPE, table),
                        Values.of(type, indexes));
                assertThat(got.get(0).toLongs())
                        .isEqualTo(LongStream.of(indexes)
                                .map(i -> i >= 0 && i < count ? table[(int) i] : 0)
                                .toArray());
                assertThat(got.get(1).toLongs())
                        .isEqualTo(LongStream.of(indexes)
                                .flatMap(i -> IntStream.range(0, count).mapToLong(lane -> lane == i ? 63 : table[lane]))
                                .toArray());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(CIRCUITS)
    void sortingMergingAndPermutingKeepRowsTogether(Evaluation evaluation) {
        for (int count : COUNTS) {
            long[] keys = numbers(count);
            long[] other = LongStream.of(numbers(1 + random.nextInt(2 * count)))
                    .sorted()
                    .toArray();
            int[] sources = shuffled(count);
            Waksman network = Waksman.of(count);
            List<Values> got = evaluation.run(
                    in -> {
                        List<SecretInt> sorted =
                                Sorting.sort(List.of(in.get(0), in.get(0).not()));
                        return List.of(
                                sorted.get(0),
                                sorted.get(1).not(),
                                Sorting.merge(sorted.get(0), in.get(1)),
                                network.permute(in.get(0), in.get(2)));
                    },
                    Values.of(TYPE, keys),
                    Values.of(TYPE, other),
                    network.route(sources));
            assertThat(got.get(0).toLongs())
                    .isEqualTo(LongStream.of(keys).sorted().toArray());
            assertThat(got.get(1)).isEqualTo(got.get(0));
            assertThat(got.get(2).toLongs())
                    .isEqualTo(LongStream.of(Longs.concat(keys, other)).sorted().toArray());
            assertThat(got.get(3).toLongs())
                    .isEqualTo(IntStream.of(sources).mapToLong(i -> keys[i]).toArray());
        }
    }

    /** A network that orders all zeros and ones orders everything (Knuth, 5.3.4). */
    @Test
    void networksOrderAllZerosAndOnes() {
        for (int count = 2; count <= 9; count++) {
            for (int pattern = 0; pattern < 1 << count; pattern++) {
                int set = pattern;
                long[] bits =
                        IntStream.range(0, count).mapToLong(i -> set >> i & 1).toArray();
                int cut = 1 + pattern % (count - 1);
                assertThat(Evaluation.PLAIN.run(
                                in -> List.of(
                                        Sorting.sort(in.get(0)),
                                        Sorting.merge(
                                                Sorting.sort(in.get(0).lanes(0, cut)),
                                                Sorting.sort(in.get(0).lanes(cut, bits.length - cut)))),
                                Values.of(Type.BIT, bits)))
                        .containsOnly(
                                Values.of(Type.BIT, LongStream.of(bits).sorted().toArray()));
            }
        }
    }

    @Test
    void waksmanRoutesEveryPermutation() {
        for (int count = 1; count <= 7; count++) {
            Collections2.permutations(IntStream.range(0, count).boxed().toList())
                    .forEach(order -> checkRoute(Ints.toArray(order)));
        }
        checkRoute(shuffled(3001));
        assertThat(IntStream.of(2, 3, 4, 5, 8, 1024)
                        .map(count -> Waksman.of(count).switches()))
                .containsExactly(1, 3, 5, 8, 17, 9217);
        assertThatThrownBy(() -> Waksman.of(3).route(0, 1, 1)).hasMessageContaining("each of the lanes 0 to 2 once");
    }

    private static void checkRoute(int[] sources) {
        Waksman network = Waksman.of(sources.length);
        assertThat(Evaluation.PLAIN.longs(
                        in -> network.permute(in.get(0), in.get(1)),
                        Values.of(
                                Type.uint(12),
                                LongStream.range(0, sources.length).toArray()),
                        network.route(sources)))
                .isEqualTo(IntStream.of(sources).asLongStream().toArray());
    }

    private int[] shuffled(int count) {
        int[] order = IntStream.range(0, count).toArray();
        Collections.shuffle(Ints.asList(order), random);
        return order;
    }

    private long[] numbers(int count) {
        return random.longs(count, -64, 63).toArray();
    }
}
