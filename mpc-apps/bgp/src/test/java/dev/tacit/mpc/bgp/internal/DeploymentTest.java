package dev.tacit.mpc.bgp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.testkit.Leftovers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeploymentTest {
    private static final String RELATIONS = "1|2|-1\n1|3|-1\n2|3|0\n2|4|-1\n3|4|-1";
    private static final Options OPTIONS = Options.defaults().withTimeout(Duration.ofSeconds(30));
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @TempDir
    Path directory;

    private final List<Identity> operators = List.of(Identity.generate("north"), Identity.generate("south"));
    private final Map<Integer, Identity> ases = Maps.toMap(List.of(1, 2, 3, 4), asn -> Identity.generate("AS" + asn));
    private final RouteServer[] servers = new RouteServer[2];
    private InetSocketAddress link;
    private Algorithm algorithm = Algorithm.RELATIONS;

    @BeforeEach
    void findAPort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
            link = (InetSocketAddress) probe.getLocalSocketAddress();
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        Stream.of(servers).forEach(RouteServer::close);
        assertThat(Leftovers.threads()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Algorithm.class)
    void storedSharesServeManyDestinationsAndSurviveRestarts(Algorithm chosen) throws IOException {
        algorithm = chosen;
        start(0, 1);
        share(1, RELATIONS);
        share(3, RELATIONS);
        assertThatThrownBy(() -> route(2, "dest 1 max-hops 5")).hasMessageContaining("run bgp share");
        assertThatThrownBy(() -> route(1, "dest 4 max-hops 5")).hasMessageContaining("AS4 has not shared");
        share(4, RELATIONS);
        assertThat(route(1, "dest 4 max-hops 5"))
                .isEqualTo(new Member.Routes(Map.of(4L, OptionalLong.of(3)), List.of(), 1));
        share(2, RELATIONS);
        for (int restarted = 0; restarted < 2; restarted++) {
            assertThat(route(4, "dest 1 3 max-hops 5").nextHops())
                    .isEqualTo(
                            Map.of(1L, OptionalLong.of(2), 3L, OptionalLong.of(chosen == Algorithm.RELATIONS ? 3 : 2)));
            start(restarted);
        }
        assertThat(route(1, "dest 4 max-hops 5").nextHops()).isEqualTo(Map.of(4L, OptionalLong.of(2)));
    }

    @Test
    void bothOperatorsMustApproveAFailureOrAnotherBound() throws IOException {
        start(0, 1);
        ases.keySet().forEach(asn -> share(asn, RELATIONS));
        String approvals = "# Agreed\r\nDEST 4  fail 4-2 max-hops 5\r\ndest 4 max-hops 1\r\n";
        for (int server = 1; server >= 0; server--) {
            for (String question : List.of("dest 4 fail 2-4 max-hops 5", "dest 4 max-hops 1")) {
                assertThatThrownBy(() -> route(1, question))
                        .hasMessageContaining("operator of " + operators.get(server))
                        .hasMessageContaining(question);
            }
            Files.writeString(directory.resolve("approved" + server), approvals);
        }
        assertThat(route(1, "dest 4 fail 2-4 max-hops 5").nextHops()).isEqualTo(Map.of(4L, OptionalLong.of(3)));
        assertThatThrownBy(() -> route(1, "dest 4 max-hops 1")).hasMessageContaining("longer than 1 hops");
    }

    @Test
    void aDisputedLinkIsLeftOutAndAnUploadToOneServerIsIgnored() throws IOException {
        start(0, 1);
        ases.keySet().forEach(asn -> share(asn, asn == 2 ? RELATIONS.replace("1|2|-1", "1|2|0") : RELATIONS));
        servers[0].close();
        new ShareStore(directory.resolve("store0"), topology(), algorithm)
                .put(2, new ShareStore.Upload(7, false, new byte[3]), 0);
        start(0);
        assertThat(route(1, "dest 4 max-hops 5"))
                .isEqualTo(new Member.Routes(Map.of(4L, OptionalLong.of(3)), List.of(2L), 0));
        assertThatThrownBy(() -> new Member(network(), Identity.generate("AS1"), OPTIONS))
                .isInstanceOf(PeerException.class);
        assertThatThrownBy(() -> as(1, RELATIONS, (member, policy) -> {
                    member.share(policy, true);
                    return policy;
                }))
                .hasMessageContaining("is no stub");
    }

    @Test
    void uploadsThatTheSecondServerCannotStoreLoseNoEarlierOne() throws IOException {
        start(0, 1);
        ases.keySet().forEach(asn -> share(asn, RELATIONS));
        Path away = Files.move(directory.resolve("store1"), directory.resolve("away"));
        for (int attempt = 0; attempt <= ShareStore.KEPT; attempt++) {
            assertThatThrownBy(() -> share(2, RELATIONS)).isInstanceOf(PeerException.class);
        }
        Files.move(away, directory.resolve("store1"));
        assertThat(route(1, "dest 4 max-hops 5"))
                .isEqualTo(new Member.Routes(Map.of(4L, OptionalLong.of(2)), List.of(), 0));
    }

    private void start(int... places) throws IOException {
        for (int place : places) {
            if (servers[place] != null) {
                servers[place].close();
            }
            servers[place] = new RouteServer(
                    new Jobs.Settings(
                            topology(), algorithm, 5, link, Optional.of(directory.resolve("approved" + place))),
                    directory.resolve("store" + place),
                    ases.values().stream().map(DeploymentTest::peer).toList(),
                    new Launch.Seat(Network.of(Lists.transform(operators, DeploymentTest::peer)), operators.get(place)),
                    ANY_PORT,
                    OPTIONS);
        }
    }

    private static Topology topology() {
        return LinkFile.parse("links", RELATIONS.replaceAll("(?m)\\|(-1|0)$", ""))
                .topology(asn -> true);
    }

    private static Peer peer(Identity identity) {
        return Peer.of(identity.toString(), identity.certificate());
    }

    private Network network() {
        return Network.of(IntStream.range(0, 2)
                .mapToObj(place -> peer(operators.get(place)).at(servers[place].address()))
                .toList());
    }

    private void share(int asn, String relations) {
        as(asn, relations, (member, policy) -> {
            member.share(policy, asn == 4);
            return policy;
        });
    }

    private Member.Routes route(int asn, String question) {
        return as(
                asn,
                RELATIONS,
                (member, policy) ->
                        member.route(policy, Question.parse(question).orElseThrow()));
    }

    private <T> T as(int asn, String relations, BiFunction<Member, Policy, T> role) {
        try (Member member = new Member(network(), ases.get(asn), OPTIONS)) {
            return role.apply(
                    member,
                    new Policy(asn, Longs.toArray(member.terms().neighbours()), LinkFile.parse("own", relations)));
        }
    }
}
