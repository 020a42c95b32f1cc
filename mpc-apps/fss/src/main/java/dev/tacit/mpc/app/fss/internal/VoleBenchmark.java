package dev.tacit.mpc.app.fss.internal;

import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.fss.Vole;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Gf128;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Streams VOLE after one setup. The correlation must hold for the sum of each vector. */
public final class VoleBenchmark implements Benchmark.Scalable {
    private static final int ELEMENTS = 1 << 20;

    @Override
    public String name() {
        return "vole";
    }

    @Override
    public String workload() {
        return "2^20 elements of random VOLE over GF(2^128), after its setup";
    }

    @Override
    public String unit() {
        return "element";
    }

    @Override
    public Trial start(Options options, int scale) {
        List<Vole> sides = Arrays.asList(new Vole[2]);
        Trial trial = new SessionTrial<>(
                2,
                options,
                (long) scale * ELEMENTS,
                session -> {
                    int me = session.me().index();
                    if (sides.get(me) == null) {
                        sides.set(me, me == 0 ? new Vole.Sender(session) : new Vole.Receiver(session));
                    }
                    return extend(sides.get(me), scale);
                },
                sums -> sums.get(1)
                        .get(0)
                        .equals(sums.get(0)
                                .get(0)
                                .plus(sums.get(1).get(1).times(sums.get(0).get(1)))));
        return new Trial() {
            @Override
            public Sample run() {
                return trial.run();
            }

            @Override
            public void close() {
                trial.close();
                sides.stream().filter(Objects::nonNull).forEach(Vole::close);
            }
        };
    }

    /** Returns the sum of v and delta, or the sums of w and of u. */
    private static List<Gf128> extend(Vole side, int stretches) {
        Gf128 total = Gf128.ZERO;
        try (Buffer vector = Buffer.allocateDirty(ELEMENTS * BLOCK)) {
            if (side instanceof Vole.Sender sender) {
                for (int i = 0; i < stretches; i++) {
                    sender.next(vector);
                    total = total.plus(sum(vector));
                }
                return List.of(total, sender.delta());
            }
            try (Buffer factors = Buffer.allocateDirty(vector.length())) {
                Gf128 totalOfFactors = Gf128.ZERO;
                for (int i = 0; i < stretches; i++) {
                    ((Vole.Receiver) side).next(factors, vector);
                    total = total.plus(sum(vector));
                    totalOfFactors = totalOfFactors.plus(sum(factors));
                }
                return List.of(total, totalOfFactors);
            }
        }
    }

    private static Gf128 sum(Buffer vector) {
        return IntStream.range(0, ELEMENTS).mapToObj(i -> Gf128.read(vector, i)).reduce(Gf128.ZERO, Gf128::plus);
    }
}
