package dev.tacit.mpc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.OutsourcingClient;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.ShareLink;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.testkit.Leftovers;
import dev.tacit.mpc.yao.Yao;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Sessions as a service uses them: reused, concurrent, asynchronous, cancelled, and with clients outside. */
class ServiceUseTest {
    private static final Type WORD = Type.uint(32);
    private static final Program SUM =
            Program.build(p -> p.output("sum", p.input("x0", Party.of(0), WORD).add(p.input("x1", Party.of(1), WORD))));
    private static final Program ENDLESS = Program.build(p -> p.output(
            "sum",
            p.repeat(
                    1L << 40,
                    p.input("x0", Party.of(0), WORD).add(p.input("x1", Party.of(1), WORD)),
                    SecretInt::square)));

    private final long buffersBefore = Buffer.inUse();

    static List<Sharing> booleanSharings() {
        return List.of(Gmw.SHARING, Yao.SHARING);
    }

    @AfterEach
    void nothingIsLeftBehind() throws InterruptedException {
        assertThat(Leftovers.threads()).isEmpty();
        assertThat(Buffer.inUse()).isEqualTo(buffersBefore);
    }

    @ParameterizedTest
    @MethodSource("booleanSharings")
    void aThousandRunsNeedNoFurtherBaseOtsAndKeepNoMemory(Sharing sharing) {
        Program sum = SUM.in(sharing);
        List<Long> sent = Loopback.run(2, session -> {
            long connecting = session.traffic().sent();
            for (int i = 0; i < 1000; i++) {
                assertThat(session.run(sum, own(session, i)).getLong("sum")).isEqualTo(2 * i);
            }
            assertThat(Buffer.inUse() - buffersBefore).isLessThan(20);
            return session.traffic().sent() - connecting;
        });
        assertThat(sent.get(0) + sent.get(1)).isEqualTo(1000 * sum.cost(2).bytes());
    }

    @Test
    void openRunAndCloseTwoHundredTimes() {
        try (Deployment parties = new Deployment(2, party -> Options.defaults(), List.of())) {
            IntStream.range(0, 200)
                    .forEach(i -> assertThat(parties.play(
                                    session -> session.run(SUM, own(session, i)).getLong("sum")))
                            .containsOnly(2L * i));
        }
    }

    @Test
    void eightPeersComputeAtOnceOnOnePort() {
        Identity server = Identity.generate("bank");
        List<Identity> clients = IntStream.range(0, 8)
                .mapToObj(i -> Identity.generate("client" + i))
                .toList();
        try (Deployment port = new Deployment(
                List.of(server, Identity.generate("unused")),
                party -> Options.defaults(),
                clients.stream().map(Deployment::peer).toList())) {
            List<Supplier<String>> roles = new ArrayList<>();
            for (Identity client : clients) {
                roles.add(() -> {
                    try (Session session = port.listeners.get(0).accept()) {
                        return session.network().peers().get(1) + "="
                                + session.run(SUM, own(session, 100)).getLong("sum");
                    }
                });
                roles.add(() -> {
                    try (Session session = Session.open(
                            Network.of(List.of(port.network.peer("bank"), Deployment.peer(client))), client)) {
                        return client + "="
                                + session.run(SUM, own(session, clients.indexOf(client)))
                                        .getLong("sum");
                    }
                });
            }
            assertThat(Loopback.runRoles(roles))
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 16)
                            .mapToObj(i -> "client" + i / 2 + "=" + (100 + i / 2))
                            .toList());
        }
    }

    @Test
    void oneThreadDrivesBothPartiesAsynchronously() {
        List<Session> sessions = Loopback.open(2, Options.defaults());
        List<CompletableFuture<Outputs>> runs = sessions.stream()
                .flatMap(session -> IntStream.range(0, 3).mapToObj(i -> session.runAsync(SUM, own(session, i))))
                .toList();
        assertThat(runs.stream().map(run -> run.join().getLong("sum"))).containsExactly(0L, 2L, 4L, 0L, 2L, 4L);
        sessions.forEach(Session::close);
    }

    @Test
    void aPlainRunNeverOvertakesAnAsynchronousOne() {
        assertThat(Loopback.run(
                        2,
                        session -> IntStream.range(0, 100).allMatch(i -> {
                            CompletableFuture<Outputs> first = session.runAsync(SUM, own(session, 1));
                            return session.run(SUM, own(session, 10)).getLong("sum") == 20
                                    && first.join().getLong("sum") == 2;
                        })))
                .containsOnly(true);
    }

    @ParameterizedTest
    @MethodSource("booleanSharings")
    void cancellingEndsTheRunOnBothSides(Sharing sharing) {
        Program endless = ENDLESS.in(sharing);
        List<Session> sessions = Loopback.open(2, Options.defaults());
        List<CompletableFuture<Outputs>> runs = sessions.stream()
                .map(session -> session.runAsync(endless, own(session, 3)))
                .toList();
        assertThat(runs.get(0)).failsWithin(Duration.ofMillis(200)).withThrowableOfType(TimeoutException.class);
        runs.get(1).cancel(true);
        assertThatThrownBy(runs.get(0)::join)
                .cause()
                .isInstanceOf(PeerException.class)
                .hasMessage("party1 cancelled the run");
        sessions.forEach(Session::close);
    }

    @Test
    void whenOneOfFivePartiesDiesMidRunAllNameIt() {
        List<Session> sessions = Loopback.open(5, Options.defaults());
        List<CompletableFuture<Outputs>> runs = sessions.stream()
                .map(session -> session.runAsync(ENDLESS, session.me().index() < 2 ? own(session, 3) : Inputs.none()))
                .toList();
        assertThat(runs.get(0)).failsWithin(Duration.ofMillis(300)).withThrowableOfType(TimeoutException.class);
        sessions.get(3).close();
        IntStream.of(0, 1, 2, 4)
                .forEach(party -> assertThatThrownBy(runs.get(party)::join)
                        .cause()
                        .isInstanceOfSatisfying(
                                PeerException.class, e -> assertThat(e.peer()).isEqualTo("party3")));
        sessions.forEach(Session::close);
    }

    @Test
    void differentProgramsAreRefusedSayingWhatDiffers() {
        Program difference = Program.build(p ->
                p.output("sum", p.input("x0", Party.of(0), WORD).subtract(p.input("x1", Party.of(1), WORD))));
        Program narrower = Program.build(p -> p.output(
                "sum",
                p.input("x0", Party.of(0), WORD)
                        .add(p.input("x1", Party.of(1), WORD))
                        .bit(0)));
        Map.of(
                        difference,
                        "the gates differ",
                        narrower,
                        "the inputs or outputs differ",
                        SUM.in(Gmw.SHARING),
                        "the sharings differ")
                .forEach((other, what) -> assertThat(Loopback.run(
                                2,
                                session -> catchThrowable(
                                        () -> session.run(session.me().index() == 0 ? SUM : other, own(session, 1)))))
                        .allSatisfy(failure -> assertThat(failure)
                                .isInstanceOf(PeerException.class)
                                .hasMessageContaining(what)));
    }

    @Test
    void programsThatDifferOnlyInOneGatheredLaneAreRefused() {
        assertThat(Loopback.run(2, session -> {
                    int[] lanes = {3, 0, 2, session.me().index()};
                    Program program = Program.build(p ->
                            p.output("y", p.input("x", Party.of(0), WORD, 4).gather(4, i -> lanes[i])));
                    Inputs own = lanes[3] == 0 ? Inputs.of("x", 1, 2, 3, 4) : Inputs.none();
                    return catchThrowable(() -> session.run(program, own));
                }))
                .allSatisfy(failure ->
                        assertThat(failure).isInstanceOf(PeerException.class).hasMessageContaining("the gates differ"));
    }

    @Test
    void aBadInputIsRefusedBeforeAByteIsSentAndShowsNoValue() {
        Loopback.run(2, session -> {
            Traffic before = session.traffic();
            assertThatThrownBy(() -> session.run(SUM, own(session, 98_765_432_100L)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("input x", "does not fit uint32")
                    .hasMessageNotContaining("98765");
            assertThatThrownBy(() -> session.run(SUM, Inputs.none())).hasMessageContaining("is missing");
            assertThatThrownBy(() -> session.run(SUM, Inputs.of("x0", 1).and("x1", 2)))
                    .hasMessageContaining("belongs to party");
            assertThat(session.traffic()).isEqualTo(before);
            return assertThat(session.run(SUM, own(session, 4)).getLong("sum")).isEqualTo(8);
        });
    }

    @Test
    void clientsShareToServersThatRestartBeforeTheySum(@TempDir Path disk) {
        Map<Identity, Integer> clients =
                Map.of(Identity.generate("a"), 5, Identity.generate("b"), 7, Identity.generate("c"), 9);
        List<Peer> peers = clients.keySet().stream().map(Deployment::peer).toList();
        List<Identity> servers = List.of(Identity.generate("left"), Identity.generate("right"));
        try (Deployment before = new Deployment(servers, party -> Options.defaults(), peers)) {
            clients.forEach((client, value) -> serve(
                    before,
                    client,
                    link -> link.send("x", Values.of(WORD, value), Shares.Form.ADDITIVE),
                    (server, link) -> link.receive("x", WORD, 1).write(disk.resolve(server + client.toString()))));
        }
        Program sum = Program.build(p -> p.outputShares(
                "sum",
                peers.stream()
                        .map(peer -> p.inputShares(peer.name(), WORD, 1, Shares.Form.ADDITIVE)
                                .in(Arithmetic.SHARING))
                        .reduce(SecretInt::add)
                        .orElseThrow(),
                Shares.Form.ADDITIVE));
        try (Deployment after = new Deployment(servers, party -> Options.defaults(), peers)) {
            List<Shares> parts = after.play(session -> {
                Inputs saved = Inputs.none();
                for (Peer client : peers) {
                    saved = saved.and(
                            client.name(),
                            assertDoesNotThrow(
                                    () -> Shares.read(disk.resolve(session.me().index() + client.name()))));
                }
                return session.run(sum, saved).getShares("sum");
            });
            serve(
                    after,
                    clients.keySet().iterator().next(),
                    link -> assertThat(link.receive("sum", WORD, 1).getLong(0)).isEqualTo(21),
                    (server, link) -> link.send("sum", parts.get(server)));
        }
    }

    private interface ServerSide {
        void accept(int server, ShareLink link) throws IOException;
    }

    private static void serve(
            Deployment servers, Identity client, Consumer<OutsourcingClient> clientSide, ServerSide serverSide) {
        CompletableFuture<Void> calling = CompletableFuture.runAsync(() -> {
            try (OutsourcingClient link = OutsourcingClient.connect(servers.network, client, Options.defaults())) {
                clientSide.accept(link);
            }
        });
        List<ShareLink> links = servers.listeners.stream()
                .map(listener -> listener.acceptClient(Deployment.peer(client)))
                .toList();
        links.forEach(link -> assertDoesNotThrow(() -> serverSide.accept(links.indexOf(link), link)));
        calling.join();
        links.forEach(ShareLink::close);
    }

    private static Inputs own(Session session, long value) {
        return Inputs.of("x" + session.me().index(), value);
    }
}
