package dev.tacit.mpc.operations;

import static dev.tacit.mpc.library.FloatType.BINARY32;
import static dev.tacit.mpc.library.FloatType.BINARY64;
import static dev.tacit.mpc.operations.FloatSamples.bits;
import static dev.tacit.mpc.operations.FloatSamples.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.math.LongMath;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.library.FixedType;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFixed;
import dev.tacit.mpc.library.SecretFloat;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the gates of exp, log, sin and cos to {@link StrictMath}. */
@Tag("long")
class ElementaryFunctionsTest {
    private enum Elementary {
        EXP(SecretFloat::exp, StrictMath::exp),
        EXP2(SecretFloat::exp2, x -> StrictMath.pow(2, x)),
        LN(SecretFloat::ln, StrictMath::log),
        LOG2(SecretFloat::log2, ElementaryFunctionsTest::log2),
        SIN(SecretFloat::sin, x -> Math.abs(x) < 65_536 ? StrictMath.sin(x) : Double.NaN),
        COS(SecretFloat::cos, x -> Math.abs(x) < 65_536 ? StrictMath.cos(x) : Double.NaN);

        private final UnaryOperator<SecretFloat> secret;
        private final DoubleUnaryOperator plain;

        Elementary(UnaryOperator<SecretFloat> secret, DoubleUnaryOperator plain) {
            this.secret = secret;
            this.plain = plain;
        }
    }

    static Stream<Arguments> samples() {
        // The floats next to every multiple of pi / 2 are where the reduction cancels most.
        double[] hard = IntStream.rangeClosed(1, 41_722)
                .mapToDouble(k -> k * (Math.PI / 2))
                .toArray();
        double[] around = DoubleStream.of(hard)
                .flatMap(x -> DoubleStream.of(Math.nextDown(x), x, Math.nextUp(x)))
                .toArray();
        return Stream.of(
                Arguments.of(FloatSamples.seeded(BINARY32, 1_000_000), Program.Goal.SIZE),
                Arguments.of(FloatSamples.seeded(BINARY64, 1_000_000), Program.Goal.SIZE),
                Arguments.of(FloatSamples.of(BINARY32, hard), Program.Goal.DEPTH),
                Arguments.of(FloatSamples.of(BINARY64, around), Program.Goal.DEPTH),
                Arguments.of(FloatSamples.seeded(new FloatType(9, 32), 10_000), Program.Goal.DEPTH),
                Arguments.of(FloatSamples.seeded(new FloatType(5, 10), 10_000), Program.Goal.SIZE),
                Arguments.of(FloatSamples.seeded(new FloatType(2, 20), 5_000), Program.Goal.SIZE),
                Arguments.of(FloatSamples.allPairs(new FloatType(3, 1)), Program.Goal.SIZE));
    }

    /** The results are at most one float away from Java's, with the same zeros and NaNs. */
    @ParameterizedTest
    @MethodSource("samples")
    void floatsAreWithinOneUnit(FloatSamples samples, Program.Goal goal) {
        FloatType type = samples.type();
        for (Elementary function : Elementary.values()) {
            long[] results = SlicedGates.of(
                            type, goal, (a, b) -> function.secret.apply(a).raw())
                    .apply(samples.a(), samples.a());
            for (int i = 0; i < results.length; i++) {
                double x = value(type, samples.a()[i]);
                double exact = function.plain.applyAsDouble(x);
                long wanted = bits(type, exact);
                long slack = Double.isNaN(exact) || x == 0 || x == 1 && exact == 0 || Double.isInfinite(x) ? 0 : 1;
                if (Math.abs((double) LongMath.saturatedSubtract(results[i], wanted)) > slack) {
                    assertThat(results[i]).as("%s(%s) in %s", function, x, type).isEqualTo(wanted);
                }
            }
        }
    }

    @Test
    void wholePowersOfTwoAreExact() {
        double[] exponents = IntStream.rangeClosed(-1074, 1024).asDoubleStream().toArray();
        FloatSamples.of(BINARY64, exponents)
                .check(
                        "exp2",
                        Program.Goal.SIZE,
                        (a, b) -> a.exp2().raw(),
                        (a, b) -> bits(BINARY64, Math.scalb(1.0, a.intValue())));
        FloatSamples.of(BINARY64, Arrays.copyOf(exponents, exponents.length - 1))
                .check("log2", Program.Goal.SIZE, (a, b) -> a.exp2().log2().raw(), (a, b) -> bits(BINARY64, a));
    }

    @ParameterizedTest
    @CsvSource({"16,14,SIZE", "16,8,DEPTH", "32,16,SIZE", "32,29,DEPTH", "50,40,SIZE", "4,0,SIZE"})
    void fixedPointIsWithinOneStep(int width, int fractionBits, Program.Goal goal) {
        FixedType type = FixedType.signed(width, fractionBits);
        long[] steps = width <= 16
                ? LongStream.range(-1L << width - 1, 1L << width - 1).toArray()
                : new Random(6).longs(50_000).map(x -> x >> -width).toArray();
        for (boolean cosine : List.of(false, true)) {
            long[] results = new SlicedGates(type.raw(), goal, (a, b) -> {
                        SecretFixed x = new SecretFixed(type, a);
                        return (cosine ? x.cos() : x.sin()).raw().to(Type.sint(64));
                    })
                    .apply(steps, steps);
            double worst = 0;
            for (int i = 0; i < steps.length; i++) {
                double x = Math.scalb((double) steps[i], -fractionBits);
                worst = Math.max(
                        worst, Math.abs(results[i] - Math.scalb(cosine ? Math.cos(x) : Math.sin(x), fractionBits)));
            }
            assertThat(worst).isLessThan(1);
        }
    }

    @Test
    void aFixedTypeWithoutRoomForOneIsRefused() {
        assertThatThrownBy(() -> Program.build(p -> SecretFixed.input(p, "x", Party.of(0), FixedType.signed(16, 15))
                        .cos()))
                .hasMessageContaining("cannot hold both 1 and -1");
    }

    /** Java has none. The quotient by ln 2 is taken in two parts, so that it adds only one rounding. */
    private static double log2(double x) {
        double ln = StrictMath.log(x);
        return ln == 0 || !Double.isFinite(ln) ? ln : Math.fma(ln, 1.4426950408889634, ln * 2.0355273740931033e-17);
    }
}
