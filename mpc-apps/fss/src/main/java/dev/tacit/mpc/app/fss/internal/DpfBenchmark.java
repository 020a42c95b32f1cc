package dev.tacit.mpc.app.fss.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.fss.Dpf;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** Expands both keys of a fresh point, one after the other. The results must differ at that point alone. */
public final class DpfBenchmark implements Benchmark.Scalable {
    private static final int POINTS = 1 << 24;

    @Override
    public String name() {
        return "dpf";
    }

    @Override
    public String workload() {
        return "full-domain evaluations of a point function with 2^24 one-bit outputs, one thread";
    }

    @Override
    public String unit() {
        return "evaluation";
    }

    @Override
    public Trial start(Options options, int scale) {
        int points = scale * POINTS;
        Kernel kernel = options.kernel();
        Dpf dpf = Dpf.bits(points);
        Random random = new Random();
        Buffer first = Buffer.allocate(dpf.outputBytes(points));
        Buffer second = Buffer.allocate(first.length());
        return new Trial() {
            @Override
            public Sample run() {
                int point = random.nextInt(points);
                List<DpfKeys> keys = dpf.generate(kernel, point);
                long start = System.nanoTime();
                keys.get(0).evaluateAll(kernel, first);
                keys.get(1).evaluateAll(kernel, second);
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                first.putByte(point / 8, (byte) (first.getByte(point / 8) ^ 1 << point % 8));
                checkState(first.asByteBuffer().equals(second.asByteBuffer()), "the benchmark computed a wrong result");
                return new Sample(2, elapsed, 2L * dpf.encodedBytes(1));
            }

            @Override
            public void close() {
                first.close();
                second.close();
            }
        };
    }
}
