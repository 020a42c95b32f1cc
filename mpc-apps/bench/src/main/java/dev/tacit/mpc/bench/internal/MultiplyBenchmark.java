package dev.tacit.mpc.bench.internal;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.kernel.AesCtr;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Multiplies one party's numbers by the other's in arithmetic sharing, and opens the products. */
public final class MultiplyBenchmark implements Benchmark.Scalable {
    private static final int LANES = 100_000;
    private static final Type TYPE = Type.uint(16);

    @Override
    public String name() {
        return "multiply16";
    }

    @Override
    public String workload() {
        return "100,000 products of two secret 16-bit numbers, arithmetic sharing";
    }

    @Override
    public String unit() {
        return "product";
    }

    @Override
    public Trial start(Options options, int scale) {
        int lanes = scale * LANES;
        Program program = Program.build(p -> {
            SecretInt x = p.input("x0", Party.of(0), TYPE, lanes).in(Arithmetic.SHARING);
            p.output("product", x.multiply(p.input("x1", Party.of(1), TYPE, lanes)));
        });
        AesCtr random = AesCtr.random(options.kernel());
        List<Values> factors = Stream.generate(() -> Values.ofBytes(TYPE, random.nextBytes(lanes * TYPE.bytes())))
                .limit(2)
                .toList();
        Values expected = Values.of(
                TYPE,
                IntStream.range(0, lanes)
                        .mapToLong(
                                i -> factors.get(0).getLong(i) * factors.get(1).getLong(i) & 0xffff)
                        .toArray());
        return new SessionTrial<>(
                2,
                options,
                lanes,
                session -> session.run(
                        program,
                        Inputs.of(
                                "x" + session.me().index(),
                                factors.get(session.me().index()))),
                results -> results.stream()
                        .allMatch(outputs -> outputs.get("product").equals(expected)));
    }
}
