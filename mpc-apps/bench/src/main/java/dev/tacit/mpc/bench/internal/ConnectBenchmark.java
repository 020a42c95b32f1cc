package dev.tacit.mpc.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.gmw.Gmw;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Opens sessions and nothing more. One product on each, which is not timed, shows that its OTs work. */
public final class ConnectBenchmark implements Benchmark {
    @Override
    public String name() {
        return "connect";
    }

    @Override
    public String workload() {
        return "two parties make keys, connect and do their base OTs";
    }

    @Override
    public String unit() {
        return "session";
    }

    @Override
    public Trial start(Options options) {
        Program product = Program.build(p -> p.output(
                        "product",
                        p.input("x0", Party.of(0), Type.uint(16)).multiply(p.input("x1", Party.of(1), Type.uint(16)))))
                .in(Gmw.SHARING);
        return new Trial() {
            @Override
            public Sample run() {
                long start = System.nanoTime();
                List<Session> sessions = Loopback.open(2, options);
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                long bytes = sessions.stream()
                        .mapToLong(session -> session.traffic().sent())
                        .sum();
                List<Outputs> results = Loopback.runRoles(sessions.stream()
                        .<Supplier<Outputs>>map(session -> () -> {
                            try (session) {
                                return session.run(
                                        product, Inputs.of("x" + session.me().index(), 123));
                            }
                        })
                        .toList());
                checkState(results.get(0).getLong("product") == 123 * 123, "the benchmark computed a wrong result");
                return new Sample(1, elapsed, bytes);
            }

            @Override
            public void close() {}
        };
    }
}
