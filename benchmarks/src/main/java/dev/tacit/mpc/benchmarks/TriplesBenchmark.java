package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** Products of 32-bit secrets a second, by the source of their triples. */
public class TriplesBenchmark extends TwoParties {
    private static final int PRODUCTS = 256;

    @Param({"ot", "paillier", "dgk"})
    public String triples;

    private final Program products = Program.build(p -> p.output(
            "z",
            p.input("x", Party.of(0), Type.uint(32), PRODUCTS)
                    .in(Arithmetic.SHARING)
                    .multiply(p.input("y", Party.of(1), Type.uint(32), PRODUCTS))));

    @Override
    Options configure(Options options) {
        return options.withSetting("triples", triples);
    }

    @Benchmark
    @OperationsPerInvocation(PRODUCTS)
    public List<Outputs> multiply() {
        return play(
                session -> session.run(products, Inputs.of("x", new long[PRODUCTS])),
                session -> session.run(products, Inputs.of("y", new long[PRODUCTS])));
    }
}
