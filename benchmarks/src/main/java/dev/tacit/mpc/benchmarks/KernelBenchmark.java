package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.Offsets;
import dev.tacit.mpc.kernel.TweakableHash;
import dev.tacit.mpc.kernel.internal.HalfGates;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** The kernel's loops on one core, in 16-byte blocks or in gates a second. */
@OperationsPerInvocation(KernelBenchmark.COUNT)
public class KernelBenchmark extends OnEachKernel {
    static final int COUNT = 8192;

    private static final int LANES = 64;
    private static final int GATES = COUNT / LANES;

    private final Buffer in = Buffer.allocate(16 * COUNT);
    private final Buffer out = Buffer.allocate(16 * COUNT);
    private final Buffer tables = Buffer.allocate(16 + 32 * COUNT);
    private final Offsets gates = Offsets.of(IntStream.range(0, 3 * GATES)
            .map(i -> (i % 3 == 2 ? GATES / 2 : 0) + i % (GATES / 2))
            .map(wire -> wire * 16 * LANES)
            .toArray());
    private final Offsets allAnds = Offsets.of(0, GATES);
    private Kernel loops;
    private AesCtr stream;
    private TweakableHash hash;

    @Setup
    public void start() {
        loops = chosenKernel();
        stream = AesCtr.random(loops);
        hash = new TweakableHash(loops, stream.nextBytes(16));
        stream.fill(in);
    }

    @Benchmark
    public void aesCtr() {
        stream.fill(out);
    }

    @Benchmark
    public void hash() {
        hash.hash(in, out);
    }

    @Benchmark
    public void transpose() {
        loops.transpose(in, COUNT / 8, 128, COUNT, out, 16);
    }

    @Benchmark
    public void xorGates() {
        loops.xorGates(in, gates, LANES);
    }

    @Benchmark
    public void garble() {
        HalfGates.garble(loops, in, gates, allAnds, LANES, out.slice(0, 16), tables);
    }

    @Benchmark
    public void evaluate() {
        HalfGates.evaluate(loops, in, gates, allAnds, LANES, tables);
    }
}
