package dev.tacit.mpc.sixpack.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three BIRD 2 routers on loopback addresses, with the configurations of {@code sixpack init}. */
@Tag("long")
class BirdTest {
    private static final String SHARED = "203.0.113.0/24";
    private static final String OWN = "route 203.0.113.0/24 blackhole;";
    private static final String NEW = "198.18.9.0/24";

    @TempDir
    Path directory;

    private Trial trial;

    @AfterEach
    void stop() {
        if (trial != null) {
            trial.close();
        }
    }

    @Test
    void announceDenyPreferWithdrawKillAndRestart() throws Exception {
        start("select-best");
        expect("carol", "198.18.1.0/24", "64501");
        expect("carol", "2001:db8:2::/48", "64502");
        assertThat(routes("carol", "198.18.1.0/24")).contains("BGP.next_hop: 192.0.2.1");
        assertThat(routes("carol", "2001:db8:2::/48")).contains("BGP.next_hop: 2001:db8:ffff::2");

        configure(
                "alice",
                OWN,
                OWN + " route " + NEW + " blackhole { bgp_community.add((0, 64503));"
                        + " bgp_community.add((64501, 7)); bgp_large_community.add((64496, 1, 64502));"
                        + " bgp_large_community.add((4200000001, 2, 3)); }; route 198.18.2.0/24 blackhole; route 10.1.0.0/16 blackhole;");
        expect("bob", NEW, "64501");
        assertThat(routes("bob", NEW))
                .contains("BGP.community: (64501,7)\n", "BGP.large_community: (4200000001, 2, 3)\n");
        trial.eventually(() -> assertThat(trial.show("carol", NEW)).contains("not exported to you"));
        trial.eventually(
                () -> assertThat(trial.show("carol", "198.18.2.0/24")).contains("RPKI-invalid", "only usable"));
        trial.eventually(() -> assertThat(trial.show("carol", "10.1.0.0/16")).contains("is a bogon"));
        expect("carol", NEW);
        expect("carol", "10.1.0.0/16");

        expect("carol", SHARED, "64502");
        trial.edit("ports.csv", "192.0.2.1,5", "192.0.2.1,12");
        expect("carol", SHARED, "64501");
        trial.edit("carol.yaml", "rules:", "rules:\n  - neighbour: AS64501\n    as-path: ^64501$\n    rank: 3");
        expect("carol", SHARED, "64502");
        assertThat(trial.show("carol", SHARED)).contains("rank 3 because of the rule in line 7", "by the highest rank");
        configure("bob", OWN, "");
        expect("carol", SHARED, "64501");

        for (String server : Trial.SERVERS) {
            String before = routes("carol", SHARED) + routes("carol", "2001:db8:2::/48");
            trial.kill(server);
            trial.eventually(() -> assertThat(trial.get("carol", "/health")).startsWith("503"));
            boolean first = server.equals("ixp");
            String extra = "route 198.18.20.0/24 blackhole;";
            configure("bob", first ? "route 198.18.2.0/24" : extra, first ? extra + " route 198.18.2.0/24" : "");
            assertThat(trial.show("carol", SHARED)).contains("for the grace time");
            trial.spawn(server);
            expect("carol", "198.18.20.0/24", first ? new String[] {"64502"} : new String[0]);
            trial.eventually(() -> assertThat(trial.get("carol", "/metrics")).contains("sixpack_retained 0.0"));
            assertThat(routes("carol", SHARED) + routes("carol", "2001:db8:2::/48"))
                    .as("the routes, and since when the router has them")
                    .isEqualToNormalizingPunctuationAndWhitespace(before);
        }

        trial.kill("alice");
        expect("carol", SHARED);
        expect("bob", SHARED, "64503");
        expect("alice", "198.18.3.0/24");
        trial.spawn("alice");
        expect("bob", SHARED, "64501");
        expect("bob", NEW, "64501");
        expect("alice", "198.18.3.0/24", "64503");
        expect("carol", NEW);

        trial.process("bob").toHandle().destroy();
        trial.eventually(() ->
                assertThat(birdc("bob", "show protocols sixpack") + trial.log).contains("Administrative shutdown"));
        assertThat(trial.process("bob").waitFor()).isEqualTo(143);
        assertThat(trial.file("bob.sock")).doesNotExist();
        assertThat(trial.log.stream().filter(line -> !line.contains("-router: ")))
                .noneMatch(line -> line.contains("/24") || line.contains("/48"));
    }

    @Test
    void exportAllSendsEveryPathAndAnswersARefresh() throws Exception {
        start("export-all");
        expect("carol", SHARED, "64501", "64502");
        configure("carol", "preference = 40; accept;", "preference = 40; bgp_local_pref = 77; accept;");
        trial.eventually(() ->
                assertThat(routes("carol", SHARED)).contains("local_pref: 77").doesNotContain("local_pref: 100"));
        assertThat(trial.log)
                .filteredOn(line -> line.matches("carol: .* is established."))
                .hasSize(1);
        configure("alice", OWN, "route " + SHARED + " blackhole { bgp_large_community.add((64496, 0, 64503)); };");
        expect("carol", SHARED, "64502");
        expect("bob", SHARED, "64501", "64503");
    }

    private void start(String mode) throws IOException {
        Path bird = Prerequisites.program("bird");
        trial = new Trial(directory, mode);
        Stream.concat(Trial.SERVERS.stream(), Trial.MEMBERS.stream()).forEach(trial::spawn);
        for (String member : Trial.MEMBERS) {
            trial.edit(
                    member + ".conf",
                    "log stderr { warning,",
                    "timeformat route iso long;\nlog stderr { remote, warning,");
            trial.watch(
                    member + "-router",
                    new ProcessBuilder(bird.toString(), "-f", "-c", member + ".conf", "-s", member + ".ctl")
                            .directory(directory.toFile())
                            .redirectErrorStream(true)
                            .start());
        }
    }

    private void configure(String member, String from, String to) throws IOException {
        trial.edit(member + ".conf", from, to);
        assertThat(birdc(member, "configure")).contains("Reconfigur");
    }

    private void expect(String member, String prefix, String... paths) {
        trial.eventually(() -> assertThat(Pattern.compile("BGP.as_path: (.*)")
                        .matcher(routes(member, prefix))
                        .results()
                        .map(path -> path.group(1)))
                .as("%s at %s", prefix, member)
                .containsExactlyInAnyOrder(paths));
    }

    private String routes(String member, String prefix) throws IOException {
        return birdc(member, "show route " + prefix + " protocol sixpack all");
    }

    private String birdc(String member, String command) throws IOException {
        Process birdc = new ProcessBuilder(Prerequisites.program("birdc").toString(), "-s", member + ".ctl", command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String answer = new String(birdc.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(answer).contains("ready.").doesNotContain("syntax error");
        return answer;
    }
}
