package dev.tacit.mpc.bench.internal;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.gmw.Gmw;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A chain of ANDs, each of which has to wait for the one before. */
public final class RoundBenchmark implements Benchmark.Scalable {
    private static final int ROUNDS = 2000;

    @Override
    public String name() {
        return "gmw-round";
    }

    @Override
    public String workload() {
        return "2,000 ANDs that feed each other, gmw";
    }

    @Override
    public String unit() {
        return "round";
    }

    @Override
    public Trial start(Options options, int scale) {
        int rounds = scale * ROUNDS;
        Program program = Program.build(p -> {
                    SecretInt x = p.input("x0", Party.of(0), Type.uint(rounds));
                    SecretInt y = p.input("x1", Party.of(1), Type.uint(rounds));
                    SecretInt state = x.bit(0).and(y.bit(0));
                    for (int i = 1; i < rounds; i++) {
                        state = state.xor(x.bit(i)).and(y.bit(i));
                    }
                    p.output("state", state);
                })
                .in(Gmw.SHARING);
        Random random = new Random();
        List<BigInteger> inputs = List.of(new BigInteger(rounds, random), new BigInteger(rounds, random));
        boolean expected = IntStream.range(0, rounds)
                        .reduce(
                                0,
                                (state, i) -> inputs.get(1).testBit(i)
                                                && state != (inputs.get(0).testBit(i) ? 1 : 0)
                                        ? 1
                                        : 0)
                == 1;
        return new SessionTrial<>(
                2,
                options,
                rounds,
                session -> session.run(
                        program,
                        Inputs.of(
                                "x" + session.me().index(),
                                inputs.get(session.me().index()))),
                results -> results.stream().allMatch(outputs -> outputs.getBoolean("state") == expected));
    }
}
