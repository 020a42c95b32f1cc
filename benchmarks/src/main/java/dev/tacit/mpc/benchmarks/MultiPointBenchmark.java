package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.fss.MultiPoint;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;

/** One sharing of so many points, by either method, with the buckets already filled. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class MultiPointBenchmark extends TwoParties {
    private static final Type VALUE = Type.uint(128);

    @Param({"CUCKOO", "NAIVE"})
    public MultiPoint.Method method;

    @Param("1000000")
    public int domain;

    @Param("4")
    public int points;

    private List<MultiPoint> sides = List.of();
    private List<Shares> values = List.of();
    private int[] at = {};

    @Override
    void connected() {
        Function<Session, MultiPoint> agree =
                session -> new MultiPoint(session, Party.of(0), method, domain, points, VALUE);
        sides = play(agree, agree);
        at = new Random().ints(0, domain).distinct().limit(points).toArray();
        values = Shares.split(Values.of(VALUE, LongStream.range(0, points).toArray()), 2);
    }

    @Benchmark
    public List<Shares> share() {
        return play(
                session -> sides.get(0).shareAt(at, values.get(0)),
                session -> sides.get(1).shareAtPeers(values.get(1)));
    }
}
