package dev.tacit.mpc.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.Distances;
import dev.tacit.mpc.library.FixedType;
import dev.tacit.mpc.library.Lanes;
import dev.tacit.mpc.library.SecretFixed;
import dev.tacit.mpc.library.Sorting;
import dev.tacit.mpc.library.Waksman;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the AND counts and depths to published ones, and keeps the tables of docs/operations.md current. */
class OperationCostTest {
    private static final Program.Goal SIZE = Program.Goal.SIZE;
    private static final Program.Goal DEPTH = Program.Goal.DEPTH;
    private static final int[] WIDTHS = {8, 16, 32, 64};

    private record Count(long ands, long depth) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%,d / %d", ands, depth);
        }
    }

    /** A function of up to four inputs. */
    private record Operation(String name, Function<List<SecretInt>, SecretInt> function) {
        static Operation binary(String name, BinaryOperator<SecretInt> function) {
            return new Operation(name, in -> function.apply(in.get(0), in.get(1)));
        }

        /** Under GMW every layer of ANDs is a round, on top of those that a program without ANDs takes. */
        Count count(Type type, int lanes, Program.Goal goal) {
            Cost cost = cost(type, lanes, goal, function);
            return new Count(
                    cost.bitAnds(),
                    cost.rounds()
                            - cost(type, 1, goal, in -> in.get(0).xor(in.get(1)))
                                    .rounds());
        }
    }

    /** A row of table 4.1 or 4.2 of Demmler's thesis. */
    private record Published(Operation operation, Program.Goal goal, int width, long ands, long depth) {
        Count ours() {
            return operation.count(Type.uint(width), 1, goal);
        }
    }

    private static final Operation ADD =
            Operation.binary("ADD, with the carry", (a, b) -> wide(a, 1).add(wide(b, 1)));
    private static final Operation SUB =
            Operation.binary("SUB, with the borrow", (a, b) -> wide(a, 1).subtract(wide(b, 1)));
    private static final Operation KMUL = Operation.binary(
            "`multiply`, widened to double",
            (a, b) -> wide(a, a.type().width()).multiply(wide(b, a.type().width())));
    private static final Operation MANHATTAN =
            new Operation("`manhattan`, 2 coordinates", in -> Distances.manhattan(in.subList(0, 2), in.subList(2, 4)));
    private static final Operation DIV = Operation.binary(
            "DIV, with a flag for zero", (a, b) -> SecretInt.concat(List.of(a.divide(b), b.equalTo(0))));

    static Stream<Published> thesis() {
        return Stream.of(
                        rows(ADD, DEPTH, 20, 121, 11, 30, 214, 11, 40, 301, 13),
                        rows(SUB, DEPTH, 16, 97, 9, 32, 241, 11, 64, 577, 13),
                        rows(MANHATTAN, DEPTH, 16, 296, 19, 32, 741, 23, 64, 1778, 27),
                        rows(KMUL, SIZE, 32, 1697, 63, 64, 5520, 127, 128, 17430, 255),
                        rows(MANHATTAN, SIZE, 16, 65, 32, 32, 129, 64, 64, 257, 128),
                        rows(DIV, DEPTH, 8, 367, 32, 16, 1542, 93, 32, 7079, 207, 64, 28364, 512))
                .flatMap(rows -> rows);
    }

    @ParameterizedTest
    @MethodSource("thesis")
    void noWorseThanTheThesis(Published row) {
        Count ours = row.ours();
        assertThat(ours.ands()).as("ANDs").isBetween(1L, row.ands());
        assertThat(ours.depth()).as("depth").isBetween(1L, row.depth());
    }

    @Test
    void argmaxOfThousandsIsShallow() {
        Cost cost =
                cost(Type.uint(16), 5000, DEPTH, in -> Lanes.argmax(in.get(0)).index());
        assertThat(cost.bitAnds()).as("Choi et al. take 305,000").isLessThan(305_000);
        assertThat(cost.rounds()).isLessThanOrEqualTo(13 * 6 + 3);
    }

    @Test
    void squaredDistancesAndTheirSumStayInArithmeticSharing() {
        Cost cost = cost(Type.uint(32), 512, DEPTH, in -> {
            List<SecretInt> pinned =
                    in.stream().map(value -> value.in(Arithmetic.SHARING)).toList();
            return Distances.squaredEuclidean(pinned.subList(0, 2), pinned.subList(2, 4))
                    .sumLanes();
        });
        assertThat(cost.multiplications()).isEqualTo(2 * 512);
        assertThat(cost.bitAnds()).isZero();
    }

    /** With -Dtacit.regenerate it rewrites them instead. */
    @Test
    void theDocumentedTablesAreCurrent() throws IOException {
        GeneratedTables.check("operations.md", getClass(), laneWiseTable() + acrossLanesTable() + thesisTable());
    }

    private static String laneWiseTable() {
        StringBuilder table = new StringBuilder(
                "\n### Per lane\n\n| Operation | Form | 8 bits | 16 bits | 32 bits | 64 bits |\n|---|---|--:|--:|--:|--:|\n");
        for (Operation operation : List.of(
                Operation.binary("`add`, `subtract`", SecretInt::add),
                Operation.binary("`negate`", (a, b) -> a.negate()),
                Operation.binary("`abs`, signed", (a, b) -> signed(a).abs()),
                new Operation("`sum` of 4", SecretInt::sum),
                Operation.binary("`multiply`", SecretInt::multiply),
                KMUL,
                Operation.binary("`square`", (a, b) -> a.square()),
                Operation.binary("`divide`", SecretInt::divide),
                Operation.binary("`divide`, signed", (a, b) -> signed(a).divide(signed(b))),
                Operation.binary("`remainder`", SecretInt::remainder),
                Operation.binary("`lessThan` and the like", SecretInt::lessThan),
                Operation.binary("`equalTo`", SecretInt::equalTo),
                new Operation("`select`, `and`, `or`", in -> in.get(2).bit(0).select(in.get(0), in.get(1))),
                Operation.binary("`min`, `max`", SecretInt::min),
                Operation.binary("shift by a secret `uint8`", (a, b) -> a.shiftLeft(b.bits(0, 8))),
                Operation.binary("`bitCount`, `hamming`", Distances::hamming),
                MANHATTAN,
                new Operation(
                        "`squaredEuclidean`, 2 coordinates",
                        in -> Distances.squaredEuclidean(in.subList(0, 2), in.subList(2, 4))),
                new Operation(
                        "`euclidean`, 2 coordinates", in -> Distances.euclidean(in.subList(0, 2), in.subList(2, 4))),
                Operation.binary(
                        "fixed-point `multiply`, signed, half fraction",
                        (a, b) -> fixed(a).multiply(fixed(b)).raw()),
                Operation.binary(
                        "fixed-point `divide`, signed, half fraction",
                        (a, b) -> fixed(a).divide(fixed(b)).raw()))) {
            Function<Program.Goal, String> cells = goal -> IntStream.of(WIDTHS)
                    .mapToObj(
                            width -> operation.count(Type.uint(width), 1, goal).toString())
                    .collect(Collectors.joining(" | "));
            String small = cells.apply(SIZE);
            String shallow = cells.apply(DEPTH);
            table.append(
                    small.equals(shallow)
                            ? row(operation.name(), "both", small)
                            : row(operation.name(), "size", small) + row("", "depth", shallow));
        }
        return table.toString();
    }

    private static String acrossLanesTable() {
        Waksman network = Waksman.of(1024);
        return Stream.of(
                        Operation.binary("`sumLanes`", (a, b) -> a.sumLanes()),
                        Operation.binary("`dot`", SecretInt::dot),
                        Operation.binary("`Lanes.min`", (a, b) -> Lanes.min(a)),
                        Operation.binary(
                                "`Lanes.argmin`, the index",
                                (a, b) -> Lanes.argmin(a).index()),
                        Operation.binary(
                                "`lane` at a secret `uint10`",
                                (a, b) -> a.lane(b.lane(0).bits(0, 10))),
                        Operation.binary(
                                "`withLane` at a secret `uint10`",
                                (a, b) -> a.withLane(b.lane(0).bits(0, 10), b.lane(1))),
                        Operation.binary("`Sorting.sort`", (a, b) -> Sorting.sort(a)),
                        Operation.binary(
                                "`Sorting.merge` of two halves",
                                (a, b) -> Sorting.merge(a.lanes(0, 512), b.lanes(0, 512))),
                        Operation.binary(
                                "`Waksman.permute`",
                                (a, b) -> network.permute(a, b.bit(0).gather(network.switches(), i -> i % 1024))))
                .map(operation -> row(
                        operation.name(),
                        operation.count(Type.uint(32), 1024, SIZE),
                        operation.count(Type.uint(32), 1024, DEPTH)))
                .collect(Collectors.joining(
                        "",
                        "\n### Across 1,024 lanes of `uint32`\n\n| Operation | Size form | Depth form |\n|---|--:|--:|\n",
                        ""));
    }

    private static String thesisTable() {
        return thesis().map(row -> row(
                        row.operation().name(),
                        row.goal().name().toLowerCase(Locale.ROOT),
                        row.width(),
                        new Count(row.ands(), row.depth()),
                        row.ours()))
                .collect(Collectors.joining(
                        "",
                        "\n### Beside tables 4.1 and 4.2 of Demmler's thesis\n\n| Circuit | Form | Bits | Thesis | Tacit |\n|---|---|--:|--:|--:|\n",
                        ""));
    }

    private static String row(Object... cells) {
        return Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static Stream<Published> rows(Operation operation, Program.Goal goal, int... triples) {
        return Lists.partition(Ints.asList(triples), 3).stream()
                .map(row -> new Published(operation, goal, row.get(0), row.get(1), row.get(2)));
    }

    private static Cost cost(Type type, int lanes, Program.Goal goal, Function<List<SecretInt>, SecretInt> function) {
        return Program.build(p -> p.output(
                        "out",
                        function.apply(IntStream.range(0, 4)
                                .mapToObj(i -> p.input("in" + i, Party.of(i % 2), type, lanes))
                                .toList())))
                .in(Gmw.SHARING)
                .optimizedFor(goal)
                .cost(2);
    }

    private static SecretInt wide(SecretInt value, int extra) {
        return value.to(Type.uint(value.type().width() + extra));
    }

    private static SecretInt signed(SecretInt value) {
        return value.to(Type.sint(value.type().width()));
    }

    private static SecretFixed fixed(SecretInt value) {
        return new SecretFixed(
                FixedType.signed(value.type().width(), value.type().width() / 2), signed(value));
    }
}
