package dev.tacit.mpc.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFloat;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;
import java.util.stream.LongStream;

/** Pairs of floats as bits, with Java's doubles for the arithmetic. */
record FloatSamples(FloatType type, long[] a, long[] b) {
    /** Seeded pairs that favour the ends of the range, runs of equal bits, and close exponents. */
    static FloatSamples seeded(FloatType type, int count) {
        SplittableRandom random = new SplittableRandom(754);
        int top = (1 << type.exponentBits()) - 1;
        int near = type.fractionBits() + 4;
        long[] a = new long[count];
        long[] b = new long[count];
        for (int i = 0; i < count; i++) {
            int[] fields = {0, top, top / 2, top / 2, random.nextInt(top), random.nextInt(top), random.nextInt(top)};
            int first = fields[random.nextInt(fields.length)] + random.nextInt(-near, near) / (1 << random.nextInt(6));
            int[] partners = {first, first, top / 2 - first, top / 2 + first, fields[random.nextInt(fields.length)]};
            int second = partners[random.nextInt(5)] + random.nextInt(-near, near) / (1 << random.nextInt(6));
            a[i] = number(type, Ints.constrainToRange(first, 0, top), random);
            b[i] = random.nextInt(20) == 0
                    ? a[i]
                            ^ random.nextInt(4)
                            ^ random.nextLong(2) << type.raw().width() - 1
                    : number(type, Ints.constrainToRange(second, 0, top), random);
        }
        return new FloatSamples(type, a, b);
    }

    static FloatSamples allPairs(FloatType type) {
        long count = 1L << type.raw().width();
        return new FloatSamples(
                type,
                LongStream.range(0, count * count).map(i -> i / count).toArray(),
                LongStream.range(0, count * count).map(i -> i % count).toArray());
    }

    static FloatSamples of(FloatType type, double... numbers) {
        long[] bits = Arrays.stream(numbers).mapToLong(x -> bits(type, x)).toArray();
        return new FloatSamples(type, bits, bits);
    }

    static double value(FloatType type, long bits) {
        if (type.equals(FloatType.BINARY32)) {
            return Float.intBitsToFloat((int) bits);
        }
        return type.equals(FloatType.BINARY64)
                ? Double.longBitsToDouble(bits)
                : type.decode(Values.of(type.raw(), bits))[0];
    }

    static long bits(FloatType type, double value) {
        if (type.equals(FloatType.BINARY32)) {
            return Integer.toUnsignedLong(Float.floatToIntBits((float) value));
        }
        return type.equals(FloatType.BINARY64)
                ? Double.doubleToLongBits(value)
                : type.encode(value).getLong(0);
    }

    /** Holds a circuit to a function of the operands' values. */
    void check(
            String name,
            Program.Goal goal,
            BiFunction<SecretFloat, SecretFloat, SecretInt> circuit,
            ToLongBiFunction<Double, Double> expected) {
        long[] results = SlicedGates.of(type, goal, circuit).apply(a, b);
        for (int i = 0; i < results.length; i++) {
            long wanted = expected.applyAsLong(value(type, a[i]), value(type, b[i]));
            if (results[i] != wanted) {
                assertThat(Long.toHexString(results[i]))
                        .as("%s of %x and %x in %s", name, a[i], b[i], type)
                        .isEqualTo(Long.toHexString(wanted));
            }
        }
    }

    private static long number(FloatType type, int field, SplittableRandom random) {
        long noise = random.nextLong();
        int cut = random.nextInt(type.fractionBits());
        long[] fractions = {
            0,
            noise,
            noise,
            noise,
            noise << cut,
            ~(noise << cut),
            1L << cut,
            -1L << cut,
            noise & (1L << cut) - 1,
            ~(noise & (1L << cut) - 1)
        };
        long fraction = fractions[random.nextInt(fractions.length)] & (1L << type.fractionBits()) - 1;
        return (random.nextLong(2) << type.exponentBits() | field) << type.fractionBits() | fraction;
    }
}
