package dev.tacit.mpc.aby.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.spi.TripleSource;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs {@link BiometricMatching} on CSV files. The first party has the database, and the second the sample. */
public final class BiometricApp implements App {
    @Option(
            names = "--database",
            paramLabel = "CSV",
            description = "The first party's points: a row each, a column of whole numbers per dimension.")
    private @Nullable Path database;

    @Option(
            names = "--sample",
            paramLabel = "CSV",
            description = "The second party's point: one row with the same columns.")
    private @Nullable Path sample;

    @Option(
            names = "--max-coordinate",
            paramLabel = "N",
            description = "The public bound: coordinates lie from -N to N. Default: 65535.")
    private long bound = 65_535;

    @Option(
            names = "--triples",
            paramLabel = "NAME",
            description = "The source of multiplication triples: ot (the default), paillier or dgk.")
    private @Nullable String triples;

    @Override
    public String name() {
        return "biometric";
    }

    @Override
    public String summary() {
        return "Find the least squared distance from a secret sample to a secret database.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app biometric --database enrolled.csv --sample probe.csv",
                "run --app biometric --network network.yaml --party bob --sample probe.csv");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(bound > 0, "--max-coordinate must be at least 1");
        String source = TripleSource.of(
                        triples == null ? launch.options() : launch.options().withSetting("triples", triples))
                .name();
        Map<Party, Points> points =
                database == null && sample == null && launch.seat().isEmpty() ? builtIn(launch) : read(launch);
        points.values()
                .forEach(own -> BiometricMatching.distanceType(own.dimensions().size(), bound));
        Launch.Outcome<Outputs> outcome = launch.withSetting("app", name())
                .withSetting("triples", source)
                .withSetting("max-coordinate", Long.toString(bound))
                .play(
                        2,
                        session -> BiometricMatching.play(session, requireNonNull(points.get(session.me())), bound),
                        Outputs::stats);
        Outputs answer = outcome.byParty().get(BiometricMatching.SAMPLE.index());
        if (answer == null) {
            return Report.of(Map.of(), List.of("Done. Only the sample's owner learns the distance."), outcome.stats());
        }
        BigInteger distance = answer.getBigInteger(BiometricMatching.DISTANCE);
        return Report.of(Map.of("distance", distance), List.of("Least squared distance: " + distance), outcome.stats());
    }

    private Map<Party, Points> read(Launch launch) throws IOException {
        launch.checkOwnInput(BiometricMatching.DATABASE.index(), "--database", database != null);
        launch.checkOwnInput(BiometricMatching.SAMPLE.index(), "--sample", sample != null);
        Map<Party, Points> points = new HashMap<>();
        if (database != null) {
            points.put(BiometricMatching.DATABASE, Points.read(database, bound));
        }
        if (sample != null) {
            Points point = Points.read(sample, bound);
            checkArgument(point.count() == 1, "%s: has %s rows, and a sample is one row", sample, point.count());
            points.put(BiometricMatching.SAMPLE, point);
        }
        return points;
    }

    private Map<Party, Points> builtIn(Launch launch) {
        launch.notice("No files given; using a built-in sample of 512 points in 4 dimensions.");
        List<String> dimensions = List.of("w", "x", "y", "z");
        Random madeUp = new Random(512);
        long limit = Math.min(bound, 1000);
        return Map.of(
                BiometricMatching.DATABASE,
                        new Points(
                                dimensions, madeUp.longs(512 * 4, 0, limit + 1).toArray()),
                BiometricMatching.SAMPLE,
                        new Points(dimensions, madeUp.longs(4, 0, limit + 1).toArray()));
    }
}
