package dev.tacit.mpc.proximity.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.library.FloatType;
import dev.tacit.mpc.library.SecretFloat;
import dev.tacit.mpc.yao.Yao;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * The protocol: for each pair of places, both parties learn one bit, whether they are less than a public distance apart.
 * They also learn how many places the other has. Threads may share it.
 */
final class Proximity {
    /** The pairs of one run, which bounds the memory. */
    static final int MAX_LANES = 10_000;

    private static final String NEAR = "near";

    /** A bit for each pair, and what the runs took together. */
    record Answer(List<Boolean> near, Stats stats) {}

    /** One input of the program. */
    private record Term(int party, int index) {
        String name() {
            return party + "." + index;
        }
    }

    private record Batch(Program program, Map<Term, Function<double[], Values>> encodings) {}

    private final Metric metric;
    private final FloatType type;
    private final double within;
    private final Map<Integer, Batch> batches = new ConcurrentHashMap<>();

    Proximity(Metric metric, FloatType type, double within) {
        this.metric = metric;
        this.type = type;
        this.within = within;
    }

    /** A few pairs are quickest in Yao's few rounds, and many under GMW, where the lanes share each round. */
    static Program placed(Program program, int lanes) {
        return program.in(lanes <= 1_000 ? Yao.SHARING : Gmw.SHARING).optimizedFor(Program.Goal.SIZE);
    }

    /** Pairs the places row by row, or a party's only place with each of the other's. */
    Answer play(Session session, List<Place> own) {
        List<Integer> counts = Announcements.counts(session, "places", own.size(), Place.MAX_ROWS);
        int pairs = Collections.max(counts);
        checkArgument(
                counts.stream().allMatch(count -> count == 1 || count == pairs && count > 0),
                "the parties have %s and %s places; rows are paired in order, so they need equally many, or one side a single place",
                counts.get(0),
                counts.get(1));
        List<Boolean> near = new ArrayList<>();
        Stats total = new Stats(Duration.ZERO, Duration.ZERO, 0, 0, 0);
        for (List<Place> places :
                Lists.partition(own.size() == 1 ? Collections.nCopies(pairs, own.get(0)) : own, MAX_LANES)) {
            Batch batch = batches.computeIfAbsent(places.size(), this::batch);
            Outputs outputs =
                    session.run(batch.program, inputs(batch, session.me().index(), places));
            LongStream.of(outputs.get(NEAR).toLongs()).forEach(bit -> near.add(bit != 0));
            Stats run = outputs.stats();
            total = new Stats(
                    total.setup().plus(run.setup()),
                    total.online().plus(run.online()),
                    total.bytes() + run.bytes(),
                    total.rounds() + run.rounds(),
                    total.andGates() + run.andGates());
        }
        return new Answer(near, total);
    }

    private Inputs inputs(Batch batch, int party, List<Place> places) {
        List<double[]> rows =
                places.stream().map(place -> metric.terms(party, place, within)).toList();
        Inputs inputs = Inputs.none();
        for (Map.Entry<Term, Function<double[], Values>> input : batch.encodings.entrySet()) {
            Term term = input.getKey();
            if (term.party == party) {
                inputs = inputs.and(
                        term.name(),
                        input.getValue()
                                .apply(rows.stream()
                                        .mapToDouble(row -> row[term.index])
                                        .toArray()));
            }
        }
        return inputs;
    }

    private Batch batch(int lanes) {
        Map<Term, Function<double[], Values>> encodings = new LinkedHashMap<>();
        Program program = Program.build(p -> p.output(
                NEAR,
                metric.near(
                        new Metric.Terms() {
                            @Override
                            public SecretFloat real(int party, int index) {
                                return new SecretFloat(type, input(new Term(party, index), type.raw(), type::encode));
                            }

                            @Override
                            public SecretInt whole(int party, int index, Type whole) {
                                return input(
                                        new Term(party, index),
                                        whole,
                                        column -> Values.of(
                                                whole,
                                                Arrays.stream(column)
                                                        .mapToLong(Math::round)
                                                        .toArray()));
                            }

                            private SecretInt input(Term term, Type raw, Function<double[], Values> encoding) {
                                encodings.put(term, encoding);
                                return p.input(term.name(), Party.of(term.party), raw, lanes);
                            }
                        },
                        within)));
        return new Batch(placed(program, lanes), encodings);
    }
}
