package dev.tacit.mpc.bgp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

@Tag("long")
class BgpAppTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "relations, 1, 2",
        "relations, 2, 40",
        "relations, 3, 400",
        "preferences, 4, 2",
        "preferences, 5, 40",
        "preferences, 6, 400"
    })
    void routesEqualThoseOfPlainBgpWithAndWithoutStubsAndFailures(String algorithm, int seed, int size)
            throws IOException {
        Random random = new Random(seed);
        List<String> lines = hierarchy(random, size);
        List<Long> asns = List.copyOf(roles(lines).keySet());
        List<Long> destinations = Stream.of(asns.get(0), asns.get(size - 1), asns.get(size / 2))
                .distinct()
                .toList();
        String link = size == 2 ? "none" : lines.get(size / 3).replaceFirst("\\|-?\\d$", "");
        long gone = size == 2 ? 0 : asns.get(3);
        PathVector whole = PathVector.gaoRexford(roles(lines), algorithm.equals("relations"));
        PathVector damaged = PathVector.gaoRexford(
                roles(lines.stream()
                        .filter(line -> !line.startsWith(link + "|") && !("|" + line).contains("|" + gone + "|"))
                        .toList()),
                algorithm.equals("relations"));
        for (String options : List.of(
                "",
                " --remove-stubs",
                size == 2 ? "" : " --remove-stubs --fail AS" + gone + " --fail " + link.replace('|', '-'))) {
            Map<Long, Map<Long, Long>> got = run(
                    lines,
                    "--algorithm " + algorithm + " --dest " + Joiner.on(',').join(destinations) + options);
            for (long destination : destinations) {
                assertThat(got.get(destination))
                        .as(options)
                        .isEqualTo(
                                PathVector.nextHops((options.contains("fail") ? damaged : whole).settle(destination)));
            }
        }
    }

    @Test
    void theInternetOf1998AndAfricaIn2016AreRouted() throws IOException {
        List<String> lines = Files.readAllLines(Prerequisites.data("bgp/caida/19980101.as-rel.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
        assertThat(run(lines, "--dest 3").get(3L))
                .hasSizeGreaterThan(3000)
                .isEqualTo(PathVector.nextHops(
                        PathVector.gaoRexford(roles(lines), true).settle(3)));
        Report africa = report("--topology " + Prerequisites.data("bgp/caida/20161101.as-rel.txt.bz2")
                + " --dest 37100 --registry " + Prerequisites.data("bgp/rir/delegated-afrinic-extended-latest.gz"));
        assertThat(africa.result().get("ases")).isEqualTo(812);
    }

    @ParameterizedTest
    @CsvSource({
        "relations, 1|2|-1 2|3|-1 3|4|-1, 4",
        "relations, 1|2|-1 2|3|-1 3|4|-1, 1",
        "relations, 1|2|-1 2|3|-1 3|4|-1 4|1|0, 4",
        "preferences, 1|2|-1 2|3|0 3|4|-1 1|5|-1, 4"
    })
    void aBoundThatIsOneTooSmallFailsTheRun(String algorithm, String links, long destination) throws IOException {
        List<String> lines = List.of(links.split(" "));
        Map<Long, List<Long>> paths = PathVector.gaoRexford(roles(lines), true).settle(destination);
        int longest = paths.values().stream().mapToInt(List::size).max().orElseThrow();
        String options = "--algorithm " + algorithm + " --dest " + destination + " --max-hops ";
        assertThatThrownBy(() -> run(lines, options + (longest - 1))).hasMessageContaining("raise --max-hops");
        assertThat(directory.resolve("hops.csv")).doesNotExist();
        assertThat(run(lines, options + longest).get(destination)).isEqualTo(PathVector.nextHops(paths));
    }

    @Test
    void anyPoliciesEndInAStableStateOfBgpOrInAComplaint() throws IOException {
        Random random = new Random(7);
        int stable = 0;
        for (int trial = 0; trial < 12; trial++) {
            List<String> lines = hierarchy(random, 9);
            Map<Long, Map<Long, Relation>> roles = roles(lines);
            Map<List<Long>, Integer> ranks = new HashMap<>();
            Map<List<Long>, Boolean> exports = new HashMap<>();
            roles.forEach((asn, around) -> around.keySet().forEach(to -> {
                ranks.put(List.of(asn, to), random.nextInt(16));
                Stream.concat(Stream.of(asn), around.keySet().stream())
                        .forEach(from ->
                                exports.put(List.of(asn, from, to), from.equals(asn) || random.nextInt(3) == 0));
            }));
            String files = policies(
                    ranks.entrySet().stream().map(rank -> Joiner.on(',').join(rank.getKey()) + "," + rank.getValue()),
                    exports.entrySet().stream()
                            .map(rule -> (Joiner.on(',').join(rule.getKey()) + "," + rule.getValue())
                                    .replaceFirst("^(\\d+),\\1,", "$1,self,")));
            long destination = roles.keySet().iterator().next();
            try {
                Map<Long, Long> hops = run(
                                lines, files + " --dest " + destination + (trial % 2 == 0 ? "" : " --remove-stubs"))
                        .get(destination);
                assertThat(new PathVector(
                                        Maps.transformValues(roles, Map::keySet),
                                        (asn, path) -> ranks.get(List.of(asn, path.get(0))),
                                        (asn, from, to) -> exports.get(List.of(asn, from, to)))
                                .isStable(destination, hops))
                        .isTrue();
                stable++;
            } catch (IllegalArgumentException complaint) {
                assertThat(complaint).hasMessageContaining("settle");
            }
        }
        assertThat(stable).isGreaterThan(6);
    }

    /** Griffin and Wilfong's BAD GADGET: 1, 2 and 3 each prefer the next, who exports only its direct route, or any. */
    @ParameterizedTest
    @CsvSource({"9, do not settle", "*, settle in a forwarding loop"})
    void policiesThatOscillateOrLoopAreReported(String exported, String complaint) throws IOException {
        String files = policies(
                Stream.of("1,2,15", "2,3,15", "3,1,15"),
                Stream.of("2,X,1,yes", "3,X,2,yes", "1,X,3,yes").map(rule -> rule.replace("X", exported)));
        assertThatThrownBy(() ->
                        run(List.of("9|1|-1", "9|2|-1", "9|3|-1", "1|2|0", "2|3|0", "3|1|0"), files + " --dest 9"))
                .hasMessageContaining(complaint);
    }

    @Test
    void aHopThatStopsExportingIsDropped() throws IOException {
        // 1 first takes 9 and tells 3. Then it prefers 2, whose routes it tells nobody.
        String files = policies(Stream.of("1,2,15"), Stream.of("1,2,*,no", "2,*,*,yes"));
        assertThat(run(List.of("9|1|-1", "9|2|-1", "1|2|0", "1|3|-1"), files + " --dest 9")
                        .get(9L))
                .isEqualTo(Map.of(9L, 9L, 2L, 9L, 1L, 2L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RIR,Country Code,ASN Number\nr,DE,AS1\nr,de,AS2\nr,AT,AS3\nr,FR,AS4",
                "ASes\r\nASN;Country\r\n1;DE\r\n\r\n2;DE\r\n3;AT",
                "2|r|1|4|0|1|0\nr|*|asn|*|4|summary\nr|DE|asn|1|2|0|allocated\nr|AT|asn|3|1|0|assigned|x\nr|DE|asn|4|1||reserved\nr|DE|ipv4|192.0.2.0|256|0|allocated"
            })
    void aRegionComesFromADelegationFileOrCsv(String text) throws IOException {
        assertThat(run(
                                List.of(
                                        "\ufeffAS links of 2026",
                                        "",
                                        "# comment",
                                        "1|2|-1|bgp\r",
                                        " AS2 ; AS3 ; -1",
                                        "1|2|-1",
                                        "3|4|-1"),
                                "--dest 1 --country de,AT --registry "
                                        + Files.writeString(directory.resolve("region"), text))
                        .get(1L))
                .isEqualTo(Map.of(1L, 1L, 2L, 1L, 3L, 2L));
    }

    @Test
    void aCountryThatIsNoCodeIsRefused() throws IOException {
        Path region = Files.writeString(directory.resolve("region"), "asn,country\n1,DE\n2,DE.\n");
        assertThatThrownBy(() -> run(List.of("1|2|-1"), "--dest 1 --country DE --registry " + region))
                .hasMessageContaining("region:3: a country is a code");
    }

    @ParameterizedTest
    @CsvSource({
        "1|2|-1 2|1|-1, --dest 1, links.txt:2: contradicts line 1",
        "1|2|-1, --dest 3, the destination AS3 is not in the topology",
        "1|1|0, --dest 1, links AS1 to itself",
        "1|2|1, --dest 1, must be -1 or 0",
        "1|x|-1, --dest 1, is not an AS number",
        "1|2|-1 #REF!|2|-1, --dest 1, is not an AS number",
        "1|2, --dest 1, needs a third field",
        "1|2|0 2|3|0, --dest 1 --fail 1-3, no link between AS1 and AS3",
        "1|2|0, --dest 1 --fail 1, both a destination and failed",
        "1|2|0, --dest 1 --max-hops 0, between 1 and 100"
    })
    void wrongInputIsExplained(String links, String options, String complaint) {
        assertThatThrownBy(() -> run(List.of(links.split(" ")), options))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(complaint);
    }

    /** Providers come earlier in a shuffled order, and the first AS has many neighbours. */
    private static List<String> hierarchy(Random random, int size) {
        long[] asns = random.longs(1, 1L << 32).distinct().limit(size).toArray();
        List<String> lines = new ArrayList<>();
        for (int i = 1; i < size; i++) {
            for (int other : IntStream.concat(
                            random.ints(3, 0, i), IntStream.of(0).limit(i % 2))
                    .distinct()
                    .toArray()) {
                lines.add(asns[other] + "|" + asns[i] + (random.nextInt(3) == 0 ? "|0" : "|-1"));
            }
        }
        return lines;
    }

    private static Map<Long, Map<Long, Relation>> roles(List<String> lines) {
        Map<Long, Map<Long, Relation>> roles = new LinkedHashMap<>();
        for (String line : lines) {
            long[] fields =
                    Stream.of(line.split("\\|")).mapToLong(Long::parseLong).toArray();
            roles.computeIfAbsent(fields[0], asn -> new HashMap<>())
                    .put(fields[1], fields[2] == 0 ? Relation.PEER : Relation.CUSTOMER);
            roles.computeIfAbsent(fields[1], asn -> new HashMap<>())
                    .put(fields[0], fields[2] == 0 ? Relation.PEER : Relation.PROVIDER);
        }
        return roles;
    }

    private String policies(Stream<String> preferences, Stream<String> exports) throws IOException {
        return "--algorithm preferences --preferences "
                + Files.write(
                        directory.resolve("preferences.csv"),
                        Stream.concat(Stream.of("ASN,Neighbor,Preference"), preferences)
                                .toList())
                + " --exports "
                + Files.write(
                        directory.resolve("exports.csv"),
                        Stream.concat(Stream.of("asn,from,to,export"), exports).toList());
    }

    /** Returns the next hops by destination. */
    private Map<Long, Map<Long, Long>> run(List<String> lines, String options) throws IOException {
        Path out = directory.resolve("hops.csv");
        report("--topology " + Files.write(directory.resolve("links.txt"), lines) + " --out " + out + " " + options);
        Map<Long, Map<Long, Long>> hops = new HashMap<>();
        for (CsvRow row : CsvFile.read(out, "asn", "next_hop")) {
            long destination =
                    Long.parseLong(row.optional("dest").orElse(options.replaceFirst(".*--dest (\\d+).*", "$1")));
            row.optional("next_hop")
                    .ifPresent(hop -> hops.computeIfAbsent(destination, asn -> new HashMap<>())
                            .put(Asn.of(row, "asn"), Long.valueOf(hop)));
        }
        return hops;
    }

    private static Report report(String arguments) throws IOException {
        App app = new BgpApp();
        new CommandLine(app).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments.split(" "));
        return app.run(new Launch(Options.defaults(), Optional.empty(), notice -> {}));
    }
}
