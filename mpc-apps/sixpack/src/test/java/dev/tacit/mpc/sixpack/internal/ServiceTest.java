package dev.tacit.mpc.sixpack.internal;

import static dev.tacit.mpc.sixpack.internal.RawRouter.attributes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.testkit.Relay;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The servers and proxies of a trial as threads, with routers that send what the test says. */
@Tag("long")
class ServiceTest {
    private static final int[] PORT_PREFERENCES = {0, 5, 9, 1};

    private record Sent(int hops, int denied) {}

    @TempDir
    Path directory;

    private final Map<Integer, RawRouter> routers = new HashMap<>();
    private final Map<List<Integer>, Sent> standing = new HashMap<>();
    private final Random random = new Random(3);
    private Trial trial;

    @BeforeEach
    void init() throws IOException {
        trial = new Trial(directory, "select-best");
    }

    @AfterEach
    void stop() throws IOException {
        trial.close();
        for (RawRouter router : routers.values()) {
            router.close();
        }
    }

    @Test
    void convergesToThePlainAnswerThroughCutLinksAndRestarts() throws IOException {
        trial.start("ixp");
        trial.eventually(() -> new Socket("127.0.1.1", trial.port).close());
        try (Relay betweenServers = relay("auditor", "127.0.1.1")) {
            trial.start("auditor");
            trial.awaitHealthy("auditor");
            try (Relay fromBob = relay("bob", "127.0.1.2")) {
                startMembers();
                churn();
                expectPlainAnswer();
                fromBob.inject(Relay.Fault.CUT, 500);
                churn();
                trial.eventually(() -> assertThat(trial.log)
                        .filteredOn("ixp: bob has joined."::equals)
                        .hasSizeGreaterThan(1));
                expectPlainAnswer();
            }
            trial.stop("bob");
            assertThat(routers.get(2).ending.join()).isEqualTo("0602");
            Files.delete(trial.file("bob-network.yaml"));
            standing.keySet().removeIf(key -> key.get(0) == 2);
            trial.start("bob");
            connect(2);
            expectPlainAnswer();
            betweenServers.inject(Relay.Fault.CUT, 5000);
            churn();
            trial.eventually(() -> assertThat(trial.get("ixp", "/metrics")).doesNotContain("sixpack_terms_total 1.0"));
            expectPlainAnswer();
            trial.stop("auditor");
        }
        Files.delete(trial.file("auditor-network.yaml"));
        churn();
        trial.start("auditor");
        expectPlainAnswer();
    }

    @Test
    void membersComeAndGoWithoutDisturbingTheRouters() throws IOException {
        String carol = "192.0.2.3,64503,carol,1000\n";
        trial.edit("members.csv", carol, "");
        Files.copy(trial.file("members.csv"), trial.file("auditor-members.csv"));
        Trial.SERVERS.forEach(trial::start);
        Trial.MEMBERS.forEach(trial::start);
        connect(1).announce(50, 1, "");
        connect(2);
        expect(2, Map.of(50, attributes(1, 1)));

        trial.edit("members.csv", "limit\n", "limit\n" + carol);
        trial.eventually(
                () -> assertThat(trial.log).anyMatch(line -> line.startsWith("auditor: 192.0.2.3 is no member until")));
        assertThat(trial.get("carol", "/health")).startsWith("503");
        trial.edit("auditor-members.csv", "limit\n", "limit\n" + carol.replace("1000", "2"));
        connect(3).announce(51, 1, "");
        expect(3, Map.of(50, attributes(1, 1)));
        expect(2, Map.of(50, attributes(1, 1), 51, attributes(3, 1)));

        trial.edit("members.csv", "64502", "oops");
        trial.eventually(
                () -> assertThat(trial.get("ixp", "/metrics")).contains("reload_failing 1.0", "sixpack_members 3.0"));
        trial.edit("members.csv", "oops", "64502");
        trial.edit(
                "bob.yaml",
                Files.readString(trial.file("bob.yaml")),
                "version: 1\nrules:\n  - neighbour: 192.0.2.7, 192.0.2.8\n    rank: 3\n");
        trial.eventually(() -> assertThat(trial.log)
                .anyMatch(line -> line.contains("Keeping the policy") && line.contains("bob.yaml:3")));
        assertThat(trial.log).noneMatch(line -> line.contains("192.0.2.7"));
        trial.edit("auditor-members.csv", "192.0.2.1,64501,alice,1000\n", "");
        expect(2, Map.of(51, attributes(3, 1)));
        assertThat(routers.get(2).updates)
                .as("two announcements and a withdrawal")
                .hasSize(3);

        routers.get(3).announce(52, 1, "");
        routers.get(3).announce(53, 1, "");
        assertThat(routers.get(3).ending.join()).as("over the lower limit").isEqualTo("0601");
        expect(2, Map.of());
    }

    @Test
    void routesLastForTheGraceTimeAndStableOnesIgnoreThePorts() throws IOException {
        Trial.SERVERS.forEach(server -> trial.start(server, "--stable-routes"));
        trial.start("alice");
        trial.start("bob");
        trial.start("carol", "--grace=1");
        connect(3);
        connect(1).announce(50, 2, "");
        expect(3, Map.of(50, attributes(1, 2)));
        connect(2).announce(50, 2, "");
        trial.eventually(() -> assertThat(trial.show("carol", "198.18.50.0/24"))
                .contains("(192.0.2.1) won a tie of ranks as the route in use"));
        routers.get(2).announce(50, 1, "");
        expect(3, Map.of(50, attributes(2, 1)));
        routers.get(2).withdraw(50);
        expect(3, Map.of(50, attributes(1, 2)));
        expect(2, Map.of(50, attributes(1, 2)));
        assertThat(routers.get(3).updates).hasSize(3);

        trial.stop("ixp");
        expect(3, Map.of());
        assertThat(routers.get(2).table).containsOnlyKeys(50);
        assertThat(routers.get(3).ending).isNotDone();
    }

    @Test
    void theSessionFollowsTheStateMachine() throws IOException {
        Trial.SERVERS.forEach(trial::start);
        startMembers();
        trial.eventually(() -> assertThat(trial.get("auditor", "/metrics"))
                .as("eight runs of four circuits")
                .contains("sixpack_prepared_runs 32.0"));
        routers.get(1).announce(50, 1, "80040400000007" + "40050400000064" + "806302beef");
        String passed = attributes(1, 1) + "80040400000007" + "806302beef";
        expect(2, Map.of(50, passed));
        routers.get(2).send(5, "00010001");
        trial.eventually(() -> assertThat(routers.get(2).updates).hasSize(2));
        routers.get(1).announce(50, 1, "c00803000000");
        expect(2, Map.of());
        assertThat(routers.get(1).ending).isNotDone();

        assertThat(answerTo(router -> router.open(90, 64509))).isEqualTo("0202");
        assertThat(answerTo(router -> router.open(2, 64501))).isEqualTo("0206");
        assertThat(answerTo(router -> router.send(1, "03fbf5005a0a00000100"))).isEqualTo("02010004");
        assertThat(answerTo(router -> router.send(1, "04fbf5005a0a00000100"))).isEqualTo("020741040000fbf5");
        assertThat(answerTo(router -> router.send(4, ""))).isEqualTo("050104");
        assertThat(answerTo(router -> router.send(9, ""))).isEqualTo("010309");
        assertThat(answerTo(router -> router.send(4, "00"))).isEqualTo("01020014");
        assertThat(answerTo(router -> router.sendRaw("00".repeat(19)))).isEqualTo("0101");
        assertThat(RawRouter.established(trial, 1).ending.join())
                .as("a second session")
                .isEqualTo("0607");

        routers.get(1).announce(51, 1, "");
        expect(2, Map.of(51, attributes(1, 1)));
        routers.get(1).close();
        expect(2, Map.of());
        try (RawRouter silent = new RawRouter(trial, 1)) {
            silent.open(3, 64501);
            silent.send(4, "");
            assertThat(silent.ending.join()).isEqualTo("0400");
            assertThat(silent.keepalives).hasValueGreaterThan(1);
        }
    }

    private interface Script {
        void play(RawRouter router) throws IOException;
    }

    private String answerTo(Script script) throws IOException {
        try (RawRouter router = new RawRouter(trial, 1)) {
            script.play(router);
            return router.ending.join();
        }
    }

    /** Has a role reach a server through a relay. */
    private Relay relay(String role, String server) throws IOException {
        Relay relay = new Relay(new InetSocketAddress(server, trial.port));
        Files.copy(trial.file("network.yaml"), trial.file(role + "-network.yaml"));
        trial.edit(
                role + "-network.yaml",
                server + ":" + trial.port,
                "127.0.0.1:" + relay.address().getPort());
        return relay;
    }

    private void startMembers() throws IOException {
        Trial.MEMBERS.forEach(trial::start);
        for (int number = 1; number <= 3; number++) {
            connect(number);
        }
    }

    private RawRouter connect(int number) throws IOException {
        trial.awaitHealthy(Trial.MEMBERS.get(number - 1));
        routers.put(number, RawRouter.established(trial, number));
        return routers.get(number);
    }

    private void churn() throws IOException {
        for (int i = 0; i < 400; i++) {
            int from = 1 + random.nextInt(3);
            int prefix = 100 + random.nextInt(100);
            if (random.nextInt(3) == 0) {
                routers.get(from).withdraw(prefix);
                standing.remove(List.of(from, prefix));
            } else {
                Sent route = new Sent(1 + random.nextInt(2), random.nextInt(6));
                routers.get(from).announce(prefix, route.hops(), "c008040000%04x".formatted(64500 + route.denied()));
                standing.put(List.of(from, prefix), route);
            }
        }
    }

    private void expectPlainAnswer() {
        for (int to = 1; to <= 3; to++) {
            Map<Integer, String> best = new HashMap<>();
            Map<Integer, Integer> scores = new HashMap<>();
            for (Map.Entry<List<Integer>, Sent> route : standing.entrySet()) {
                int from = route.getKey().get(0);
                int prefix = route.getKey().get(1);
                int score = 100 - 16 * route.getValue().hops() + PORT_PREFERENCES[from];
                if (from != to && route.getValue().denied() != to && score > scores.getOrDefault(prefix, 0)) {
                    scores.put(prefix, score);
                    best.put(prefix, attributes(from, route.getValue().hops()));
                }
            }
            assertThat(best).isNotEmpty();
            expect(to, best);
        }
    }

    private void expect(int router, Map<Integer, String> table) {
        trial.eventually(() -> assertThat(routers.get(router).table).isEqualTo(table));
    }
}
