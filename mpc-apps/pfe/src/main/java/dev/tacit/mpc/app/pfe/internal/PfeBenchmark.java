package dev.tacit.mpc.app.pfe.internal;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.pfe.DataOwner;
import dev.tacit.mpc.pfe.FunctionOwner;
import dev.tacit.mpc.pfe.PfeOptions;
import dev.tacit.mpc.pfe.PrivateFunction;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;

/** A secret multiplier, padded to a round number of gates, with key generation and everything else of a run. */
public abstract class PfeBenchmark implements Benchmark.Scalable {
    private final String name;
    private final String scheme;
    private final int gates;
    private final Type type;

    private PfeBenchmark(String name, String scheme, int gates, int width) {
        this.name = name;
        this.scheme = scheme;
        this.gates = gates;
        this.type = Type.uint(width);
    }

    /** Under EC ElGamal. */
    public static final class Ec extends PfeBenchmark {
        public Ec() {
            super("pfe-ec", "ec-elgamal", 10_000, 42);
        }
    }

    /** Under BFV. */
    public static final class Bfv extends PfeBenchmark {
        public Bfv() {
            super("pfe-bfv", "bfv", 10_000, 42);
        }
    }

    /** Under Paillier, which is too slow for more gates. */
    public static final class Djn extends PfeBenchmark {
        public Djn() {
            super("pfe-djn", "djn", 500, 9);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String workload() {
        return String.format(Locale.ROOT, "a private function of %,d NAND gates, %s", gates, scheme);
    }

    @Override
    public String unit() {
        return "gate";
    }

    @Override
    public Trial start(Options options, int scale) {
        PrivateFunction function = PrivateFunction.of(Program.build(p -> p.output(
                        "product",
                        p.input("x", PrivateFunction.FUNCTION_OWNER, type)
                                .multiply(p.input("y", PrivateFunction.DATA_OWNER, type)))))
                .paddedTo(scale * gates);
        PfeOptions pfe = PfeOptions.under(scheme).withKernel(options.kernel());
        SecureRandom random = new SecureRandom();
        BigInteger x = new BigInteger(type.width(), random);
        BigInteger y = new BigInteger(type.width(), random);
        return new SessionTrial<List<BigInteger>>(
                2,
                options,
                (long) scale * gates,
                session -> {
                    if (session.me().equals(PrivateFunction.DATA_OWNER)) {
                        return DataOwner.accept(session, pfe).run(List.of(y));
                    }
                    FunctionOwner.offer(session, function, pfe).run(Inputs.of("x", x));
                    return List.of();
                },
                results -> results.get(PrivateFunction.DATA_OWNER.index()).equals(List.of(type.wrap(x.multiply(y)))));
    }
}
