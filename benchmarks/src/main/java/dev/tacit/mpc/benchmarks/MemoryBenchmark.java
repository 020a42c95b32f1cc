package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.Floram;
import dev.tacit.mpc.gmw.Gmw;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One write of 128 bits at a shared index that also returns the old value: by Floram, and by a program's linear scan. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class MemoryBenchmark extends TwoParties {
    private static final Type VALUE = Type.uint(128);
    private static final Type INDEX = Type.uint(24);

    @Param("1024")
    public int size;

    private final List<Shares> index = Shares.split(Values.of(INDEX, 5), 2);
    private final List<Shares> value = Shares.split(Values.of(VALUE, 42), 2);
    private List<Shares> contents = List.of();
    private List<Floram> memories = List.of();
    private Program scan;

    @Setup
    public void define() {
        scan = Program.build(p -> {
                    SecretInt array = p.inputShares("array", VALUE, size);
                    SecretInt at = p.inputShares("index", INDEX, 1);
                    p.outputShares("old", array.lane(at));
                    p.outputShares("array after", array.withLane(at, p.inputShares("value", VALUE, 1)));
                })
                .in(Gmw.SHARING);
    }

    @Override
    void connected() {
        contents = Shares.split(Values.of(VALUE, new long[size]), 2);
        memories =
                play(session -> new Floram(session, contents.get(0)), session -> new Floram(session, contents.get(1)));
    }

    @Benchmark
    public List<Shares> floram() {
        return play(
                session -> memories.get(0).write(index.get(0), value.get(0)),
                session -> memories.get(1).write(index.get(1), value.get(1)));
    }

    @Benchmark
    public List<Outputs> linearScan() {
        Function<Session, Outputs> role = session -> {
            int me = session.me().index();
            return session.run(
                    scan,
                    Inputs.of("array", contents.get(me))
                            .and("index", index.get(me))
                            .and("value", value.get(me)));
        };
        return play(role, role);
    }
}
