package dev.tacit.mpc.genome.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Benchmark;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.federation.Budget;
import dev.tacit.mpc.genome.internal.federation.LocalFederation;
import dev.tacit.mpc.genome.internal.federation.Provider;
import dev.tacit.mpc.genome.internal.federation.Researcher;
import dev.tacit.mpc.genome.internal.federation.Rules;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole queries of five variants, from a researcher to running servers and back. The upload is not timed. */
public abstract class GenomeBenchmark implements Benchmark.Scalable {
    private static final int EXOME = 100_000;
    private static final String PROVIDER = "provider";

    /** The thesis's measurement. */
    public static final class Scan extends GenomeBenchmark {
        /** For the service loader. */
        public Scan() {
            super(Engine.Kind.SCAN, 1, EXOME, "queries of 5 variants in one exome of 100,000");
        }
    }

    /** The same at the size of a cohort. */
    public static final class Indexed extends GenomeBenchmark {
        /** For the service loader. */
        public Indexed() {
            super(
                    Engine.Kind.INDEXED,
                    1000,
                    5 * EXOME,
                    "queries of 5 variants in 1,000 exomes of 100,000, with 500,000 distinct variants");
        }
    }

    private final Engine.Kind engine;
    private final int patients;
    private final int variants;
    private final String workload;

    private GenomeBenchmark(Engine.Kind engine, int patients, int variants, String workload) {
        this.engine = engine;
        this.patients = patients;
        this.variants = variants;
        this.workload = workload;
    }

    @Override
    public String name() {
        return "genome-" + engine;
    }

    @Override
    public String workload() {
        return workload;
    }

    @Override
    public String unit() {
        return "query";
    }

    @Override
    public Trial start(Options options, int scale) {
        try {
            return new Queries(options, scale * patients);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each variant is carried by a run of patients that starts one later than the last variant's. */
    private Cohort cohort(int patients) {
        List<BitSet> runs = Stream.generate(BitSet::new).limit(patients).toList();
        for (int start = 0; start < patients; start++) {
            for (int i = 0; i < (long) patients * EXOME / variants; i++) {
                runs.get(start).set((start + i) % patients);
            }
        }
        Map<Variant, BitSet> carriers = new HashMap<>();
        for (int number = 0; number < variants; number++) {
            carriers.put(variant(number), runs.get(number % patients));
        }
        return new Cohort(patients, carriers, Map.of());
    }

    private static Variant variant(int number) {
        return new Variant(number % 22, 1000 + 50L * number, "A", "G");
    }

    private final class Queries implements Trial {
        private final SplittableRandom random = new SplittableRandom();
        private final int patients;
        private final Cohort cohort;
        private final LocalFederation federation;
        private final Servers servers;

        Queries(Options options, int patients) throws IOException {
            this.patients = patients;
            this.cohort = cohort(patients);
            federation = new LocalFederation(
                    new Rules(Assembly.GRCH37, engine, 0),
                    new Budget(Integer.MAX_VALUE, Duration.ofDays(1)),
                    List.of(PROVIDER),
                    options);
            try (Servers uploading = new Servers(federation.seat(PROVIDER), options)) {
                new Provider(uploading).upload("exomes", cohort, Assembly.GRCH37, false);
                servers = new Servers(federation.seat(LocalFederation.RESEARCHER), options);
            } catch (RuntimeException e) {
                federation.close();
                throw e;
            }
        }

        /** About a tenth of the queries end in a variant that nobody has. */
        @Override
        public Sample run() {
            int first = random.nextInt(variants + variants / 10);
            List<Variant> asked = IntStream.concat(
                            random.ints(4, 0, 100).map(offset -> (first + offset) % variants), IntStream.of(first))
                    .mapToObj(GenomeBenchmark::variant)
                    .toList();
            BitSet expected = new BitSet();
            expected.set(0, patients);
            asked.forEach(variant -> expected.and(cohort.carriers().getOrDefault(variant, new BitSet())));

            long sentBefore = sent();
            long start = System.nanoTime();
            long count = new Researcher(servers)
                    .ask(new Researcher.Question(asked, List.of(), false), Optional.empty())
                    .count();
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            checkState(count == expected.cardinality(), "the benchmark computed a wrong result");
            return new Sample(1, elapsed, sent() - sentBefore);
        }

        @Override
        public void close() {
            servers.close();
            try {
                federation.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private long sent() {
            return servers.bytes() + federation.stats().bytes();
        }
    }
}
