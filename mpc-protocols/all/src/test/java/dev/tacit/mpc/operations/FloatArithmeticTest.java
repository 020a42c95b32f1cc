package dev.tacit.mpc.operations;

import static dev.tacit.mpc.library.FloatType.BINARY32;
import static dev.tacit.mpc.library.FloatType.BINARY64;
import static dev.tacit.mpc.operations.FloatSamples.bits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.FixedType;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFixed;
import dev.tacit.mpc.library.SecretFloat;
import dev.tacit.mpc.yao.Yao;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the gates of the exact float operations to Java's bits. */
@Tag("long")
class FloatArithmeticTest {
    private static final Program.Goal SIZE = Program.Goal.SIZE;
    private static final Program.Goal DEPTH = Program.Goal.DEPTH;
    private static final FloatType THESIS = new FloatType(9, 32);

    private record Operation(String name, BinaryOperator<SecretFloat> secret, DoubleBinaryOperator plain) {}

    private static final List<Operation> OPERATIONS = List.of(
            new Operation("add", SecretFloat::add, (a, b) -> a + b),
            new Operation("subtract", SecretFloat::subtract, (a, b) -> a - b),
            new Operation("multiply", SecretFloat::multiply, (a, b) -> a * b),
            new Operation("square", (a, b) -> a.square(), (a, b) -> a * a),
            new Operation("divide", SecretFloat::divide, (a, b) -> a / b),
            new Operation("sqrt", (a, b) -> a.sqrt(), (a, b) -> Math.sqrt(a)),
            new Operation("min", SecretFloat::min, Math::min),
            new Operation("max", SecretFloat::max, Math::max));

    @Test
    void aTenthAndTwoTenthsUnderEachSharing() {
        Program sum = Program.build(p -> {
            SecretFloat a = SecretFloat.input(p, "a", Party.of(0), BINARY32);
            SecretFloat b = SecretFloat.input(p, "b", Party.of(1), BINARY32);
            p.output("sum", a.add(b).raw());
        });
        for (Outputs outputs : underEachSharing(sum, BINARY32.encode(0.1f), BINARY32.encode(0.2f))) {
            assertThat(BINARY32.decode(outputs.get("sum"))).containsExactly(0.1f + 0.2f);
        }
    }

    @Test
    void lanesConstantsSelectionAndPinnedIntegersUnderEachSharing() {
        double[] a = new Random(1).doubles(65, -9, 9).toArray();
        Program program = Program.build(p -> {
            SecretFloat x = SecretFloat.input(p, "a", Party.of(0), BINARY64, a.length);
            SecretInt count = p.input("b", Party.of(1), Type.sint(16)).in(Arithmetic.SHARING);
            SecretFloat y = SecretFloat.ofInteger(BINARY64, count.square());
            SecretFloat half = SecretFloat.constant(p, BINARY64, 0.5);
            p.output(
                    "out",
                    SecretFloat.select(x.lessThan(half), x.divide(y), x.sqrt()).raw());
        });
        for (Outputs outputs : underEachSharing(program, BINARY64.encode(a), Values.of(Type.sint(16), -7))) {
            assertThat(BINARY64.decode(outputs.get("out")))
                    .containsExactly(Arrays.stream(a)
                            .map(x -> x < 0.5 ? x / 49 : Math.sqrt(x))
                            .toArray());
        }
    }

    /** Rounding a double again is harmless up to 25 significant bits (Figueroa), so doubles serve for all of these. */
    static Stream<Arguments> samples() {
        return Stream.of(
                Arguments.of(FloatSamples.seeded(BINARY32, 1_000_000), SIZE),
                Arguments.of(FloatSamples.seeded(BINARY64, 1_000_000), SIZE),
                Arguments.of(FloatSamples.seeded(BINARY32, 50_000), DEPTH),
                Arguments.of(FloatSamples.seeded(BINARY64, 50_000), DEPTH),
                Arguments.of(FloatSamples.seeded(new FloatType(5, 10), 10_000), DEPTH),
                Arguments.of(FloatSamples.seeded(new FloatType(2, 20), 5_000), SIZE),
                Arguments.of(FloatSamples.allPairs(new FloatType(3, 3)), SIZE),
                Arguments.of(FloatSamples.allPairs(new FloatType(2, 1)), DEPTH));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void arithmeticAndComparisonsGiveJavasBits(FloatSamples samples, Program.Goal goal) {
        for (Operation operation : OPERATIONS) {
            samples.check(
                    operation.name,
                    goal,
                    (a, b) -> operation.secret.apply(a, b).raw(),
                    (a, b) -> bits(samples.type(), operation.plain.applyAsDouble(a, b)));
        }
        samples.check(
                "tests",
                goal,
                (a, b) -> SecretInt.concat(List.of(
                        a.lessThan(b),
                        a.atMost(b),
                        a.equalTo(b),
                        a.atLeast(b),
                        a.greaterThan(b),
                        a.isNaN(),
                        a.isInfinite(),
                        a.isZero())),
                (a, b) -> flags(a < b, a <= b, (double) a == b, a >= b, a > b, a.isNaN(), a.isInfinite(), a == 0));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void conversionsGiveJavasBits(FloatSamples samples, Program.Goal goal) {
        samples.check("int", goal, (a, b) -> a.toInteger(Type.sint(32)), (a, b) -> a.intValue() & 0xffff_ffffL);
        samples.check("long", goal, (a, b) -> a.toInteger(Type.sint(64)), (a, b) -> a.longValue());
        samples.check(
                "uint8",
                goal,
                (a, b) -> a.toInteger(Type.uint(8)),
                (a, b) -> Ints.constrainToRange(a.intValue(), 0, 255));
        samples.check(
                "fixed",
                goal,
                (a, b) -> a.toFixed(FixedType.signed(32, 32)).raw(),
                (a, b) -> (int) Math.scalb(a, 32) & 0xffff_ffffL);
        for (FloatType target : List.of(BINARY32, BINARY64)) {
            if (!target.equals(samples.type())) {
                samples.check("to " + target, goal, (a, b) -> a.to(target).raw(), (a, b) -> bits(target, a));
            }
        }
    }

    @Test
    void integersRoundAsInJava() {
        SplittableRandom random = new SplittableRandom(9);
        long[] numbers = LongStream.concat(
                        LongStream.of(0, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE),
                        random.longs(1_000_000).map(x -> x << random.nextInt(64) >> random.nextInt(64)))
                .toArray();
        BiConsumer<UnaryOperator<SecretInt>, LongUnaryOperator> check =
                (circuit, expected) -> assertThat(Arrays.mismatch(
                                new SlicedGates(Type.sint(64), SIZE, (a, b) -> circuit.apply(a))
                                        .apply(numbers, numbers),
                                LongStream.of(numbers).map(expected).toArray()))
                        .isEqualTo(-1);
        check.accept(x -> SecretFloat.ofInteger(BINARY32, x).raw(), x -> bits(BINARY32, (float) x));
        check.accept(x -> SecretFloat.ofInteger(BINARY64, x).raw(), x -> bits(BINARY64, (double) x));
        check.accept(x -> SecretFloat.ofInteger(BINARY32, x.to(Type.sint(32))).raw(), x -> bits(BINARY32, (int) x));
        check.accept(x -> SecretFloat.ofInteger(BINARY32, x.bits(0, 32)).raw(), x -> bits(BINARY32, x & 0xffff_ffffL));
        check.accept(x -> SecretFloat.ofInteger(BINARY32, x.bit(0)).raw(), x -> bits(BINARY32, x & 1));
        check.accept(
                x -> SecretFloat.ofFixed(BINARY32, new SecretFixed(FixedType.signed(150, 150), x.to(Type.sint(150))))
                        .raw(),
                x -> bits(BINARY32, Math.scalb((double) (x >> 53 == x >> 63 ? x : (float) x), -150)));
    }

    /** Java has no such type, so the exact result is computed in a far wider one and rounded once. */
    @Test
    void theFormatOfTheThesisRoundsAsBinary128Does() {
        FloatSamples samples = FloatSamples.seeded(THESIS, 20_000);
        FloatType wide = new FloatType(15, 112);
        for (Operation operation : OPERATIONS) {
            long[] direct = SlicedGates.of(
                            THESIS,
                            DEPTH,
                            (a, b) -> operation.secret.apply(a, b).raw())
                    .apply(samples.a(), samples.b());
            assertThat(direct)
                    .as(operation.name)
                    .isEqualTo(SlicedGates.of(
                                    THESIS,
                                    SIZE,
                                    (a, b) -> operation
                                            .secret
                                            .apply(a.to(wide), b.to(wide))
                                            .to(THESIS)
                                            .raw())
                            .apply(samples.a(), samples.b()));
        }
        FloatSamples.seeded(BINARY64, 20_000)
                .check("to", SIZE, (a, b) -> a.to(THESIS).raw(), (a, b) -> bits(THESIS, a));
    }

    @Test
    void encodingRoundsAsACastDoes() {
        double[] numbers = LongStream.of(FloatSamples.seeded(BINARY64, 20_000).a())
                .mapToDouble(Double::longBitsToDouble)
                .flatMap(x -> Arrays.stream(new double[] {x, x * Float.MIN_NORMAL, x * Float.MAX_VALUE}))
                .toArray();
        assertThat(BINARY32.encode(numbers).toLongs())
                .isEqualTo(
                        Arrays.stream(numbers).mapToLong(x -> bits(BINARY32, x)).toArray());
        assertThat(Arrays.equals(BINARY64.decode(BINARY64.encode(numbers)), numbers))
                .isTrue();
    }

    @Test
    void mixedAndImpossibleFormatsAreRefused() {
        assertThatThrownBy(() -> Program.build(
                        p -> SecretFloat.constant(p, BINARY32, 1).add(SecretFloat.constant(p, BINARY64, 1))))
                .hasMessage("float32e8 meets float64e11; convert one with to(FloatType)");
        assertThatThrownBy(() -> new FloatType(1, 23)).hasMessageContaining("2 to 15 exponent bits");
    }

    private static long flags(boolean... bits) {
        long flags = 0;
        for (int i = 0; i < bits.length; i++) {
            flags |= bits[i] ? 1 << i : 0;
        }
        return flags;
    }

    private static List<Outputs> underEachSharing(Program program, Values a, Values b) {
        return Loopback.run(
                        2,
                        Options.defaults(),
                        session -> Stream.of(Gmw.SHARING, Yao.SHARING)
                                .map(sharing -> session.run(
                                        program.in(sharing),
                                        session.me().index() == 0 ? Inputs.of("a", a) : Inputs.of("b", b)))
                                .toList())
                .get(1);
    }
}
