package dev.tacit.mpc.proximity.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.OutputFile;
import dev.tacit.mpc.library.FloatType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Runs {@link Proximity} on places from the command line or from CSV files. */
public final class ProximityApp implements App {
    private static final ImmutableMap<Integer, FloatType> FORMATS =
            ImmutableMap.of(32, FloatType.BINARY32, 42, new FloatType(9, 32), 64, FloatType.BINARY64);
    private static final int MAX_LISTED = 20;

    @Option(
            names = "--a",
            paramLabel = "LAT,LON",
            description =
                    "The first party's place, in degrees. Other users of this machine can see it, but not a file.")
    private @Nullable String a;

    @Option(names = "--b", paramLabel = "LAT,LON", description = "The second party's place.")
    private @Nullable String b;

    @Option(
            names = "--a-file",
            paramLabel = "CSV",
            description = "The first party's places, in the columns lat and lon.")
    private @Nullable Path aFile;

    @Option(
            names = "--b-file",
            paramLabel = "CSV",
            description = "The second party's places. Rows are paired in order; a single place meets every row.")
    private @Nullable Path bFile;

    @Option(
            names = "--within",
            paramLabel = "METRES",
            description = "The public distance below which places are near. Default: 1000.")
    private double within = 1000;

    @Option(names = "--metric", paramLabel = "NAME", description = "haversine (the default), ecef or utm.")
    private String metricName = "haversine";

    @Option(
            names = "--precision",
            paramLabel = "BITS",
            description = "The floats: 42 (the default) or 64, or 32, which can be 4 m off.")
    private int precision = 42;

    @Option(names = "--out", paramLabel = "CSV", description = "Write the answers as row,near.")
    private @Nullable Path out;

    @Override
    public String name() {
        return "proximity";
    }

    @Override
    public String summary() {
        return "Find out whether two secret places are near each other, and nothing else.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app proximity --a=49.877,8.654 --b=49.873,8.651 --within 500",
                "run --app proximity --network network.yaml --party bob --b-file shops.csv --within 500 --out near.csv");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        Metric metric = Metric.named(metricName);
        FloatType type = FORMATS.get(precision);
        if (type == null) {
            throw new IllegalArgumentException("--precision is one of " + FORMATS.keySet());
        }
        checkArgument(within > 0 && within <= 1e9, "--within must be a number of metres above 0, up to 10^9");
        OutputFile.check(out, Arrays.asList(aFile, bFile));
        if (metric instanceof Utm && within > Utm.REACH) {
            launch.notice(
                    "With utm, places more than half a zone beyond the first party's are never near, and half a zone can"
                            + " be as little as 35 km. Use haversine or ecef for long distances.");
        }
        List<List<Place>> places = places(launch);
        Proximity protocol = new Proximity(metric, type, within);
        Launch.Outcome<Proximity.Answer> outcome = launch.withSetting("app", name())
                .withSetting("metric", metric.name())
                .withSetting("within", new BigDecimal(within).toPlainString())
                .withSetting("precision", Integer.toString(precision))
                .play(
                        2,
                        session ->
                                protocol.play(session, places.get(session.me().index())),
                        Proximity.Answer::stats);
        return report(outcome.byParty().values().iterator().next().near(), outcome.stats());
    }

    private List<List<Place>> places(Launch launch) throws IOException {
        if (Stream.of(a, b, aFile, bFile).allMatch(Objects::isNull)
                && launch.seat().isEmpty()) {
            launch.notice("No places given; using a built-in sample of two that lie about 490 m apart.");
            return List.of(List.of(new Place(49.877, 8.654)), List.of(new Place(49.873, 8.651)));
        }
        return List.of(own(launch, 0, "--a", a, aFile), own(launch, 1, "--b", b, bFile));
    }

    private static List<Place> own(Launch launch, int party, String option, @Nullable String place, @Nullable Path file)
            throws IOException {
        launch.checkOwnInput(party, option + " or " + option + "-file", place != null || file != null);
        checkArgument(place == null || file == null, "give %s or %s-file, not both", option, option);
        return place != null ? List.of(Place.parse(option, place)) : file != null ? Place.read(file) : List.of();
    }

    private Report report(List<Boolean> near, Stats stats) throws IOException {
        List<Integer> rows = IntStream.rangeClosed(1, near.size()).boxed().toList();
        if (out != null) {
            CsvFile.write(
                    out, List.of("row", "near"), Lists.transform(rows, row -> List.<Object>of(row, near.get(row - 1))));
        }
        String distance = BigDecimal.valueOf(within).stripTrailingZeros().toPlainString() + " m";
        if (near.size() == 1 && aFile == null && bFile == null) {
            return Report.of(
                    Map.of("near", near.get(0)),
                    List.of(
                            near.get(0)
                                    ? "Near: less than " + distance + " apart."
                                    : "Not near: not within " + distance + "."),
                    stats);
        }
        List<Integer> hits = rows.stream().filter(row -> near.get(row - 1)).toList();
        String listed =
                hits.size() > MAX_LISTED ? " --out and --json list them." : hits.isEmpty() ? "" : " Rows: " + hits;
        return Report.of(
                Map.of("near", near),
                List.of(hits.size() + " of " + near.size() + " pairs are less than " + distance + " apart." + listed),
                stats);
    }
}
