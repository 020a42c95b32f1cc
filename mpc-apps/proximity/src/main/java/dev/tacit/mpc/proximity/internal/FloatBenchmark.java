package dev.tacit.mpc.proximity.internal;

import com.google.common.base.Ascii;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFloat;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One operation on binary32 floats, alone or in 10,000 lanes, as in table 4.4 of Demmler's thesis. */
public abstract class FloatBenchmark implements Benchmark.Scalable {
    private static final FloatType TYPE = FloatType.BINARY32;

    private enum Operation {
        ADD(SecretFloat::add, (a, b) -> a + b),
        MULTIPLY(SecretFloat::multiply, (a, b) -> a * b),
        DIVIDE(SecretFloat::divide, (a, b) -> a / b),
        SQRT((a, b) -> a.sqrt(), (a, b) -> Math.sqrt(a));

        @SuppressWarnings("ImmutableEnumChecker") // A function without state.
        private final BinaryOperator<SecretFloat> secret;

        @SuppressWarnings("ImmutableEnumChecker")
        private final DoubleBinaryOperator plain;

        Operation(BinaryOperator<SecretFloat> secret, DoubleBinaryOperator plain) {
            this.secret = secret;
            this.plain = plain;
        }
    }

    private final Operation operation;
    private final int usualLanes;

    private FloatBenchmark(Operation operation, int usualLanes) {
        this.operation = operation;
        this.usualLanes = usualLanes;
    }

    @Override
    public String name() {
        return "float-" + Ascii.toLowerCase(operation.name()) + (usualLanes == 1 ? "" : "-10k");
    }

    @Override
    public String workload() {
        return Ascii.toLowerCase(operation.name()) + " of secret binary32 floats, "
                + (usualLanes == 1 ? "one at a time, Yao" : "10,000 lanes, GMW");
    }

    @Override
    public String unit() {
        return "operation";
    }

    @Override
    public Trial start(Options options, int scale) {
        int lanes = scale * usualLanes;
        Program program = Proximity.placed(
                Program.build(p -> p.output(
                        "out",
                        operation
                                .secret
                                .apply(
                                        SecretFloat.input(p, "x0", Party.of(0), TYPE, lanes),
                                        SecretFloat.input(p, "x1", Party.of(1), TYPE, lanes))
                                .raw())),
                lanes);
        Random random = new Random(44);
        List<Values> operands = Stream.generate(
                        () -> TYPE.encode(random.doubles(lanes, 0, 1000).toArray()))
                .limit(2)
                .toList();
        double[] a = TYPE.decode(operands.get(0));
        double[] b = TYPE.decode(operands.get(1));
        Values expected = TYPE.encode(IntStream.range(0, lanes)
                .mapToDouble(i -> operation.plain.applyAsDouble(a[i], b[i]))
                .toArray());
        return new SessionTrial<>(
                2,
                options,
                lanes,
                session -> session.run(
                        program,
                        Inputs.of(
                                "x" + session.me().index(),
                                operands.get(session.me().index()))),
                results ->
                        results.stream().allMatch(outputs -> outputs.get("out").equals(expected)));
    }

    /** Add, one at a time. */
    public static final class AddOne extends FloatBenchmark {
        public AddOne() {
            super(Operation.ADD, 1);
        }
    }

    /** Add, in lanes. */
    public static final class AddMany extends FloatBenchmark {
        public AddMany() {
            super(Operation.ADD, Proximity.MAX_LANES);
        }
    }

    /** Multiply, one at a time. */
    public static final class MultiplyOne extends FloatBenchmark {
        public MultiplyOne() {
            super(Operation.MULTIPLY, 1);
        }
    }

    /** Multiply, in lanes. */
    public static final class MultiplyMany extends FloatBenchmark {
        public MultiplyMany() {
            super(Operation.MULTIPLY, Proximity.MAX_LANES);
        }
    }

    /** Divide, one at a time. */
    public static final class DivideOne extends FloatBenchmark {
        public DivideOne() {
            super(Operation.DIVIDE, 1);
        }
    }

    /** Divide, in lanes. */
    public static final class DivideMany extends FloatBenchmark {
        public DivideMany() {
            super(Operation.DIVIDE, Proximity.MAX_LANES);
        }
    }

    /** Sqrt, one at a time. */
    public static final class SqrtOne extends FloatBenchmark {
        public SqrtOne() {
            super(Operation.SQRT, 1);
        }
    }

    /** Sqrt, in lanes. */
    public static final class SqrtMany extends FloatBenchmark {
        public SqrtMany() {
            super(Operation.SQRT, Proximity.MAX_LANES);
        }
    }
}
