package dev.tacit.mpc.app.fss.internal;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.fss.MultiPoint;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shares random points, with the buckets of the first run. */
public final class MpfssBenchmark implements Benchmark.Scalable {
    private static final int DOMAIN = 1_000_000;
    private static final int POINTS = 1000;

    @Override
    public String name() {
        return "mpfss";
    }

    @Override
    public String workload() {
        return "sharings of 1,000 points among 10^6, by cuckoo hashing into reused buckets";
    }

    @Override
    public String unit() {
        return "sharing";
    }

    @Override
    public Trial start(Options options, int scale) {
        int domain = scale * DOMAIN;
        Random random = new Random();
        int[] points = random.ints(0, domain).distinct().limit(POINTS).toArray();
        List<BigInteger> values = Stream.generate(() -> new BigInteger(128, random).setBit(0))
                .limit(POINTS)
                .toList();
        List<Shares> parts = Shares.split(Values.of(MpfssApp.VALUE, values), 2);
        Map<Integer, BigInteger> want = new HashMap<>();
        IntStream.range(0, POINTS).forEach(i -> want.put(points[i], values.get(i)));
        MultiPoint[] sharings = new MultiPoint[2];
        return new SessionTrial<>(
                2,
                options,
                1,
                session -> {
                    int me = session.me().index();
                    if (sharings[me] == null) {
                        sharings[me] = new MultiPoint(
                                session, Party.of(0), MultiPoint.Method.CUCKOO, domain, POINTS, MpfssApp.VALUE);
                    }
                    return me == 0
                            ? sharings[me].shareAt(points, parts.get(me))
                            : sharings[me].shareAtPeers(parts.get(me));
                },
                vector -> MpfssApp.differences(vector).equals(want));
    }
}
