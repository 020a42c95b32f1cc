package dev.tacit.mpc.proximity.internal;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.app.internal.SessionTrial;
import dev.tacit.mpc.library.FloatType;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The proximity test on binary32 floats, for one pair or 10,000, as in table 4.7 of Demmler's thesis. */
public abstract class ProximityBenchmark implements Benchmark.Scalable {
    private final Metric metric;
    private final int usualPairs;

    private ProximityBenchmark(Metric metric, int usualPairs) {
        this.metric = metric;
        this.usualPairs = usualPairs;
    }

    @Override
    public String name() {
        return metric.name() + (usualPairs == 1 ? "" : "-10k");
    }

    @Override
    public String workload() {
        return "proximity by " + metric.name() + " on binary32 floats, "
                + (usualPairs == 1 ? "one pair at a time, Yao" : "10,000 pairs, GMW");
    }

    @Override
    public String unit() {
        return "pair";
    }

    /** A hundredth of a degree north is 1.1 km, so every second pair is near. */
    @Override
    public Trial start(Options options, int scale) {
        int pairs = scale * usualPairs;
        Random random = new Random(47);
        List<Place> first = Stream.generate(() -> new Place(random.nextDouble(-89, 89), random.nextDouble(-180, 180)))
                .limit(pairs)
                .toList();
        List<Boolean> expected =
                IntStream.range(0, pairs).mapToObj(i -> i % 2 == 0).toList();
        List<Place> second = IntStream.range(0, pairs)
                .mapToObj(i -> new Place(
                        first.get(i).latitude() + (expected.get(i) ? 0.008 : 0.01),
                        first.get(i).longitude()))
                .toList();
        Proximity protocol = new Proximity(metric, FloatType.BINARY32, 1000);
        return new SessionTrial<>(
                2,
                options,
                pairs,
                session -> protocol.play(session, session.me().index() == 0 ? first : second),
                answers -> answers.stream().allMatch(answer -> answer.near().equals(expected)));
    }

    /** Haversine, one at a time. */
    public static final class HaversineOne extends ProximityBenchmark {
        public HaversineOne() {
            super(new Haversine(), 1);
        }
    }

    /** Haversine, in lanes. */
    public static final class HaversineMany extends ProximityBenchmark {
        public HaversineMany() {
            super(new Haversine(), Proximity.MAX_LANES);
        }
    }

    /** Ecef, one at a time. */
    public static final class EcefOne extends ProximityBenchmark {
        public EcefOne() {
            super(new Ecef(), 1);
        }
    }

    /** Ecef, in lanes. */
    public static final class EcefMany extends ProximityBenchmark {
        public EcefMany() {
            super(new Ecef(), Proximity.MAX_LANES);
        }
    }

    /** Utm, one at a time. */
    public static final class UtmOne extends ProximityBenchmark {
        public UtmOne() {
            super(new Utm(), 1);
        }
    }

    /** Utm, in lanes. */
    public static final class UtmMany extends ProximityBenchmark {
        public UtmMany() {
            super(new Utm(), Proximity.MAX_LANES);
        }
    }
}
