package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.Aes128;
import dev.tacit.mpc.yao.Yao;
import java.util.List;
import java.util.function.BinaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** Whole runs between two parties with their setup, in AND gates or in products a second. */
public class SharingBenchmark extends TwoParties {
    private static final int AES_LANES = 1024;
    private static final int AES_ANDS = 6400;
    private static final int PRODUCTS = 100_000;

    @Param("softspoken")
    public String ot;

    private final Program aes = program(Aes128.BLOCK, AES_LANES, Aes128::encrypt);
    private final Program aesInGmw = aes.in(Gmw.SHARING);
    private final Program aesInYao = aes.in(Yao.SHARING);
    private final Program products =
            program(Type.uint(16), PRODUCTS, (x, y) -> x.in(Arithmetic.SHARING).multiply(y));

    @Override
    Options configure(Options options) {
        return options.withSetting("ot", ot);
    }

    @Benchmark
    @OperationsPerInvocation(AES_LANES * AES_ANDS)
    public List<Outputs> gmw() {
        return run(aesInGmw);
    }

    @Benchmark
    @OperationsPerInvocation(AES_LANES * AES_ANDS)
    public List<Outputs> yao() {
        return run(aesInYao);
    }

    @Benchmark
    @OperationsPerInvocation(PRODUCTS)
    public List<Outputs> arithmetic() {
        return run(products);
    }

    /** No protocol's time depends on the inputs, so zeros serve. */
    private List<Outputs> run(Program program) {
        long[] zeros = new long[program.inputs().get(0).lanes()];
        return play(
                session -> session.run(program, Inputs.of("x", zeros)),
                session -> session.run(program, Inputs.of("y", zeros)));
    }

    private static Program program(Type type, int lanes, BinaryOperator<SecretInt> operation) {
        return Program.build(p -> p.output(
                "z", operation.apply(p.input("x", Party.of(0), type, lanes), p.input("y", Party.of(1), type, lanes))));
    }
}
