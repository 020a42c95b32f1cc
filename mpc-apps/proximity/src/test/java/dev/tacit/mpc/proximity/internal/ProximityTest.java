package dev.tacit.mpc.proximity.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.library.FloatType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The three metrics against distances that are computed in another way. */
class ProximityTest {
    /** The date line, the poles, the equator, and the borders of zones and caps. */
    private static final double[][] HARD = {
        {49.8, 8.6},
        {12, 179.99999},
        {-45, -180},
        {90, 0},
        {-90, 77},
        {89.9999, 40},
        {-89.99, -120},
        {0, 0},
        {0.00001, -77},
        {60, 6},
        {84, 12},
        {83.99999, -3},
        {84.00001, 180},
        {-80, 33},
        {-80.00001, 36}
    };

    @TempDir
    Path directory;

    private final List<String> notices = new ArrayList<>();

    @Test
    void theSampleIsNearAndSaysSo() throws IOException {
        assertThat(run().result()).isEqualTo(Map.of("near", true));
        assertThat(notices).singleElement().asString().contains("built-in sample");
        assertThat(run("--within", 490).result()).isEqualTo(Map.of("near", false));
    }

    @ParameterizedTest
    @CsvSource({
        "haversine, 42, 1, 0.02",
        "haversine, 42, 10000, 0.02",
        "ecef, 42, 1, 0.02",
        "ecef, 42, 10000, 0.02",
        "utm, 42, 1, 0.02",
        "utm, 42, 1000, 0.02",
        "utm, 42, 10000, 1",
        "utm, 42, 29900, 10",
        "haversine, 64, 5, 0.000001",
        "haversine, 32, 100, 4",
        "ecef, 32, 100, 4",
        "utm, 32, 100, 4"
    })
    void answersAreRightToTheMargin(String name, int precision, double within, double margin) throws IOException {
        Random random = new Random(46);
        List<Place> first = new ArrayList<>();
        List<Place> second = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            double[] hard = HARD[i / 6 % HARD.length];
            Place from = i < 90
                    ? new Place(hard[0], hard[1])
                    : new Place(random.nextDouble(-90, 90), random.nextDouble(-180, 180));
            first.add(from);
            second.add(away(
                    from,
                    random.nextDouble(2 * Math.PI),
                    within + (i % 2 == 0 ? -margin : margin),
                    name.equals("utm")));
        }
        Report report = run(
                "--metric",
                name,
                "--precision",
                precision,
                "--within",
                within,
                "--a-file",
                csv("a", first),
                "--b-file",
                csv("b", second));
        assertThat(report.result().get("near"))
                .isEqualTo(IntStream.range(0, 120).mapToObj(i -> i % 2 == 0).toList());
    }

    @Test
    void theGridHasItsDefiningFigures() {
        // The meridian from the equator to 45 degrees is 4,984,944.378 m long on WGS 84.
        assertThat(new Zone(32).project(new Place(45, 9)).y()).isBetween(0.9996 * 4_984_944.37, 0.9996 * 4_984_944.39);
        assertThat(new Zone(32).scale(new Place(45, 9))).isBetween(0.9995999, 0.9996001);
        assertThat(Zone.of(new Place(90, 0)).scale(new Place(90, 0))).isBetween(0.9939999, 0.9940001);
    }

    @Test
    void equalCoordinatesInOtherZonesAreFarAndCostTheSameBytes() throws IOException {
        List<Report> reports = new ArrayList<>();
        for (String b : List.of("50,9", "50,21", "50,15", "-89,-170")) {
            reports.add(run("--metric", "utm", "--a=50,9", "--b=" + b, "--within", 100));
        }
        assertThat(reports)
                .extracting(report -> (Object) report.result().get("near"))
                .containsExactly(true, false, false, false);
        Proximity protocol = new Proximity(new Utm(), FloatType.BINARY32, 100);
        List<Long> bytes = Loopback.run(
                        2,
                        Options.defaults(),
                        session -> Stream.of(9, 9, 21, 15)
                                .map(east -> protocol.play(
                                                session,
                                                List.of(new Place(
                                                        50, session.me().index() == 0 ? 9 : east)))
                                        .stats()
                                        .bytes())
                                .toList())
                .get(1);
        assertThat(bytes.subList(1, 4)).containsOnly(bytes.get(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"haversine", "ecef"})
    void antipodesAreHalfTheWorldApart(String name) throws IOException {
        assertThat(run("--metric", name, "--a=10,20", "--b=-10,-160", "--within", 20_010_000)
                        .result())
                .isEqualTo(Map.of("near", false));
        assertThat(run("--metric", name, "--a=10,20", "--b=-10,-160", "--within", 40_000_000)
                        .result())
                .isEqualTo(Map.of("near", true));
    }

    @Test
    void onePlaceMeetsEveryRowOfSeveralRuns() throws IOException {
        int rows = Proximity.MAX_LANES + 2;
        Path many = csv(
                "many",
                IntStream.range(0, rows)
                        .mapToObj(i -> new Place(i == 6 || i == rows - 1 ? 1 : 2, 1))
                        .toList());
        Path out = directory.resolve("near.csv");
        Report report = run("--a=1,1", "--b-file", many, "--metric", "utm", "--precision", 32, "--out", out);
        assertThat(report.lines()).containsExactly("2 of 10002 pairs are less than 1000 m apart. Rows: [7, 10002]");
        assertThat(Files.readAllLines(out))
                .hasSize(rows + 1)
                .startsWith("row,near", "1,false")
                .endsWith("10002,true");
        assertThatThrownBy(() -> run("--a=1,1", "--b-file", many, "--out", many))
                .hasMessageContaining("is an input");
        assertThatThrownBy(() ->
                        run("--a-file", csv("two", List.of(new Place(0, 0), new Place(0, 0))), "--b-file", many))
                .hasMessageContaining("have 2 and 10002 places");
    }

    @Test
    void placesAreReadAsPeopleWriteThem() throws IOException {
        Path file = Files.writeString(directory.resolve("places.csv"), """
                Our shops

                Name;Longitude;Latitude
                a;-70,625;-33,875
                b;70.625 W;33.875\u00b0s

                c;W 70\u00b037.5';33\u00b0 52\u2032 30\u2033 S
                d;-7.0625E+01;\u221233.875
                """);
        assertThat(Place.read(file)).hasSize(4).containsOnly(new Place(-33.875, -70.625));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"91.25,0", "0,181.25", "8.25E,49N", "-5.25S,0", "49,25,8,25", "NaN,0", "1\u00b061.25',0", "49.25"
            })
    void aBadPlaceIsRefusedWithoutQuotingIt(String text) {
        assertThatThrownBy(() -> Place.parse("--a", text))
                .hasMessageStartingWith("--a")
                .hasMessageNotContaining("25");
    }

    /** Walks along a great circle until the distance is right, on the sphere or on the ellipsoid. */
    private static Place away(Place from, double bearing, double metres, boolean ellipsoid) {
        double angle = metres / Metric.RADIUS;
        for (int i = 0; ellipsoid && i < 4; i++) {
            double[] a = onEllipsoid(from);
            double[] b = onEllipsoid(walk(from, bearing, angle));
            double chord = Math.hypot(Math.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
            angle *= metres / (2 * Metric.RADIUS * Math.asin(chord / (2 * Metric.RADIUS)));
        }
        return walk(from, bearing, angle);
    }

    private static Place walk(Place from, double bearing, double angle) {
        double north = Math.sin(angle) * Math.cos(bearing);
        double x = Math.cos(angle) * Math.cos(from.phi()) - north * Math.sin(from.phi());
        double y = Math.sin(angle) * Math.sin(bearing);
        double z = Math.cos(angle) * Math.sin(from.phi()) + north * Math.cos(from.phi());
        return new Place(
                Math.toDegrees(Math.atan2(z, Math.hypot(x, y))),
                Math.IEEEremainder(from.longitude() + Math.toDegrees(Math.atan2(y, x)), 360));
    }

    private static double[] onEllipsoid(Place place) {
        double e2 = 0.00669437999014;
        double normal = 6_378_137 / Math.sqrt(1 - e2 * Math.pow(Math.sin(place.phi()), 2));
        double fromAxis = normal * Math.cos(place.phi());
        return new double[] {
            fromAxis * Math.cos(place.lambda()),
            fromAxis * Math.sin(place.lambda()),
            normal * (1 - e2) * Math.sin(place.phi())
        };
    }

    private Path csv(String name, List<Place> places) throws IOException {
        return Files.writeString(
                directory.resolve(name + ".csv"),
                places.stream()
                        .map(place -> place.latitude() + "," + place.longitude())
                        .collect(Collectors.joining("\n", "lat,lon\n", "\n")));
    }

    private Report run(Object... arguments) throws IOException {
        return picocli.CommandLine.populateCommand(
                        new ProximityApp(),
                        Stream.of(arguments).map(String::valueOf).toArray(String[]::new))
                .run(new Launch(Options.defaults(), Optional.empty(), notices::add));
    }
}
