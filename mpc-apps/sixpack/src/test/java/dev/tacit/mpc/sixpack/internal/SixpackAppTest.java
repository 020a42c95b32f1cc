package dev.tacit.mpc.sixpack.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SixpackAppTest {
    @TempDir
    Path directory;

    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final Random random = new Random(2);

    @Test
    void withoutOptionsItExplainsASyntheticExchange() {
        Report report = run(Optional.empty());
        assertThat(notices).singleElement().asString().contains("synthetic");
        assertThat(String.join("\n", report.lines()))
                .contains(
                        "AS64501 (192.0.2.1) announced",
                        "denied to    AS64504 AS64505",
                        "best for     AS64506 AS64507",
                        "A server saw only");
        assertThat(report.stats().orElseThrow().andGates()).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"select-best,9,6000", "export-all,9,6000", "select-best,1,20", "select-best,260,100"})
    void equalsThePlainRouteServer(String mode, int members, int updates) throws IOException {
        List<String> peers = peers(members);
        List<String> lines = traffic(peers, updates);
        Map<String, Integer> ranks = new HashMap<>();
        Map<String, Integer> ports = new HashMap<>();
        for (int i = 0; i < 3 * members; i++) {
            ranks.put(address(any(peers)) + "," + address(any(peers)), random.nextInt(16));
            ports.put(address(any(peers)), random.nextInt(3) * 7);
        }
        run(
                Optional.empty(),
                "--mode",
                mode,
                "--out",
                file("out"),
                "--bgpdump",
                write("early", lines.subList(0, updates / 2)),
                write("late", lines.subList(updates / 2, lines.size())),
                "--rankings",
                csv("ranks", "member,from,rank", ranks),
                "--port-preferences",
                csv("ports", "member,preference", ports));
        assertThat(rows("out")).isEqualTo(new PlainRouteServer(lines).rows(mode.equals("select-best"), ranks, ports));
    }

    @Test
    void replaysRealUpdates() throws IOException {
        Path text = Prerequisites.data("bgp/mrt/bgpdump/expected/updates.20100722.2015.gz.bgp.gz");
        run(
                Optional.empty(),
                "--mrt",
                Prerequisites.data("bgp/mrt/bgpdump/updates.20100722.2015.gz"),
                "--out",
                file("out"));
        assertThat(rows("out"))
                .isNotEmpty()
                .isEqualTo(
                        new PlainRouteServer(InputFile.readText(text, 8).lines().toList())
                                .rows(true, Map.of(), Map.of()));
    }

    @Test
    void theLowestPathIdStands() throws IOException {
        String announce = "BGP4MP_AP|1|A|192.0.2.1|1|10.%d.0.0/16|%d|1 %2$d|IGP|192.0.2.1|0|0||NAG||";
        String withdraw = "BGP4MP_AP|1|W|192.0.2.1|1|10.%d.0.0/16|%d";
        List<String> lines = new ArrayList<>();
        for (int prefix = 0; prefix < 4; prefix++) {
            for (int id : new int[] {7, 5, 9}) {
                lines.add(announce.formatted(prefix, id));
            }
        }
        lines.addAll(List.of(withdraw.formatted(1, 5), withdraw.formatted(2, 7), withdraw.formatted(2, 4)));
        IntStream.of(5, 9, 7).forEach(id -> lines.add(withdraw.formatted(3, id)));
        lines.add("BGP4MP|1|W|192.0.2.3|3|10.0.0.0/16");
        run(
                Optional.empty(),
                "--bgpdump",
                write("in", lines),
                "--out",
                file("out"),
                "--members",
                write("members", List.of("member,asn", "192.0.2.1,1", "192.0.2.2,2")));
        assertThat(rows("out"))
                .containsExactlyInAnyOrder(
                        "192.0.2.2,10.0.0.0/16,192.0.2.1,1 5",
                        "192.0.2.2,10.1.0.0/16,192.0.2.1,1 7",
                        "192.0.2.2,10.2.0.0/16,192.0.2.1,1 5");
        assertThat(notices).singleElement().asString().contains("Ignored 1 update ");
    }

    @Test
    void eachRoleRunsAloneWithOnlyItsOwnInput() throws IOException {
        List<String> peers = peers(3);
        List<String> lines = traffic(peers, 200);
        List<String> names = List.of("ixp", "auditor", "carol", "192.0.2.1", "Bob");
        Path members = write(
                "members",
                List.of(
                        "member,asn,party",
                        peers.get(0).replace('|', ',') + ",",
                        peers.get(1).replace('|', ',') + ",bob",
                        peers.get(2).replace('|', ',') + ",carol"));
        List<String> own = List.of("", "", peers.get(2), peers.get(0), peers.get(1));
        Map<String, Integer> ports = Map.of(address(peers.get(2)), 4);
        List<Launch.Seat> seats = seats(names);
        List<Supplier<Report>> roles = new ArrayList<>();
        for (int party = 0; party < names.size(); party++) {
            List<Object> arguments = new ArrayList<>(List.of("--members", members));
            String peer = "|" + own.get(party) + "|";
            if (party == 0) {
                arguments.addAll(List.of("--port-preferences", csv("ports", "member,preference", ports)));
            } else if (party > 1) {
                Path input = write(
                        "in" + party,
                        lines.stream().filter(line -> line.contains(peer)).toList());
                arguments.addAll(List.of("--bgpdump", input, "--out", file("out" + party)));
            }
            Launch.Seat seat = seats.get(party);
            roles.add(() -> run(Optional.of(seat), arguments.toArray()));
        }
        List<Report> reports = Loopback.runRoles(roles);
        Set<String> expected = new PlainRouteServer(lines).rows(true, Map.of(), ports);
        for (int party = 2; party < names.size(); party++) {
            String member = address(own.get(party)) + ",";
            assertThat(rows("out" + party))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected.stream()
                            .filter(row -> row.startsWith(member))
                            .toList());
        }
        assertThat(reports.get(0).result()).containsKey("announcements").doesNotContainKeys("routes", "denied");

        assertThatThrownBy(
                        () -> run(Optional.of(seats.get(1)), "--members", members, "--port-preferences", file("ports")))
                .hasMessageContaining("private to the first server, ixp");
        assertThatThrownBy(() -> run(Optional.of(seats.get(0)), "--members", members, "--bgpdump", file("in2")))
                .hasMessageContaining("are for members");
        assertThatThrownBy(() ->
                        run(Optional.of(seats(List.of("a", "b", "c", "d", "e")).get(0)), "--members", members))
                .hasMessageContaining("the party c, which is no member");
    }

    @Test
    void badInputLeavesEveryFileAsItWas() throws IOException {
        Path input = write("in", traffic(peers(2), 3));
        Path out = write("out", List.of("kept"));
        assertThatThrownBy(() -> run(Optional.empty(), "--bgpdump", input, "--out", input))
                .hasMessageContaining("is an input too");
        assertThatThrownBy(() -> run(Optional.empty(), "--mrt", input, "--out", out))
                .hasMessageContaining("use --bgpdump");
        assertThatThrownBy(() -> run(Optional.empty(), "--bgpdump", write("empty", List.of()), "--out", out))
                .hasMessageContaining("holds no announcement");
        assertThatThrownBy(() -> run(Optional.empty(), "--bgpdump", write("many", traffic(peers(2001), 0))))
                .hasMessageContaining("limit of 2000");
        assertThat(out).hasContent("kept");
        assertThat(notices).containsExactly(file("empty") + ": holds no updates");
    }

    private Report run(Optional<Launch.Seat> seat, Object... arguments) {
        SixpackApp app = CommandLine.populateCommand(
                new SixpackApp(), Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        try {
            return app.run(new Launch(Options.defaults(), seat, notices::add));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Launch.Seat> seats(List<String> names) throws IOException {
        List<Identity> identities = names.stream().map(Identity::generate).toList();
        List<Peer> peers = new ArrayList<>();
        identities.forEach(id -> peers.add(Peer.of(id.toString(), id.certificate())));
        try (ServerSocket first = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                ServerSocket second = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            peers.set(0, peers.get(0).at((InetSocketAddress) first.getLocalSocketAddress()));
            peers.set(1, peers.get(1).at((InetSocketAddress) second.getLocalSocketAddress()));
        }
        return identities.stream()
                .map(id -> new Launch.Seat(Network.of(peers), id))
                .toList();
    }

    /** Returns {@code address|asn} of IPv4 and IPv6 peers, of which later ones share an AS in pairs. */
    private static List<String> peers(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> (i % 2 == 1 && i < 200 ? "192.0.2." + i : "2001:db8::" + i) + "|"
                        + (i < 4 ? 4_200_000_000L - i : 65_000 - i / 2))
                .toList();
    }

    private List<String> traffic(List<String> peers, int updates) {
        List<String> lines = new ArrayList<>();
        peers.forEach(peer -> lines.add("BGP4MP|1|W|" + peer + "|10.0.0.0/24"));
        for (int i = 0; i < updates; i++) {
            String peer = any(peers);
            String prefix = random.nextBoolean()
                    ? "10.0." + random.nextInt(20) + ".0/24"
                    : "2001:db8:a" + random.nextInt(20) + "::/48";
            String tags = any(List.of("0:64496", "64496:0:0", "7:7", "7:7", "7:7")) + " "
                    + Stream.generate(() -> any(List.of("0:", "64496:", "64496:0:", "64496:1:"))
                                    + any(peers).split("\\|")[1])
                            .limit(3)
                            .collect(Collectors.joining(" "));
            String path = i + " 7".repeat(any(List.of(0, 0, 1, 1, 2, 14, 20, 70)));
            int kind = random.nextInt(100);
            lines.add("BGP4MP|2|"
                    + (kind < 80
                            ? "A|" + peer + "|" + prefix + "|" + path + "|IGP|192.0.2.1|0|0|" + tags + "|NAG||"
                            : kind < 98 ? "W|" + peer + "|" + prefix : "STATE|" + peer + any(List.of("|6|1", "|3|1"))));
        }
        return lines;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String address(String peer) {
        return peer.substring(0, peer.indexOf('|'));
    }

    private Path file(String name) {
        return directory.resolve(name);
    }

    private Path write(String name, List<String> lines) throws IOException {
        return Files.write(file(name), lines);
    }

    private Path csv(String name, String header, Map<String, Integer> values) throws IOException {
        return write(
                name,
                Stream.concat(
                                Stream.of(header),
                                values.entrySet().stream().map(row -> row.getKey() + "," + row.getValue()))
                        .toList());
    }

    private Set<String> rows(String name) throws IOException {
        List<String> lines = Files.readAllLines(file(name));
        assertThat(lines.get(0)).isEqualTo("member,prefix,from,as_path");
        Set<String> rows =
                lines.stream().skip(1).map(line -> line.replace("\"", "")).collect(Collectors.toSet());
        assertThat(rows).hasSize(lines.size() - 1);
        return rows;
    }
}
