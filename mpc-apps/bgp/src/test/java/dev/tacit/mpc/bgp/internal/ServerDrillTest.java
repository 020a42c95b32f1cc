package dev.tacit.mpc.bgp.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.testkit.DrilledStore;
import dev.tacit.mpc.testkit.FullDiskDrill;
import dev.tacit.mpc.testkit.KillDrill;
import dev.tacit.mpc.testkit.LinkDrill;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both servers' shares under SIGKILL, on a full disk, and over the damaged link of an AS. */
@Tag("long")
class ServerDrillTest {
    @TempDir
    Path directory;

    @Test
    void killsLoseNothing() throws Exception {
        KillDrill.run("BGP servers", Deployment.class, directory, 6);
    }

    @Test
    void aFullDiskLosesNothing() throws Exception {
        FullDiskDrill.run("BGP servers", Deployment.class, directory, 0, 0, 0, 0, 1, 1);
    }

    /** The same servers meet every fault, and must go on serving. Runs overlap, so the AS that shares is off the route. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aDamagedLinkGivesTheRightRouteOrTheTypedError(int server) throws Exception {
        try (Deployment deployment = new Deployment()) {
            deployment.open(directory);
            deployment.write(3);
            LinkDrill.run("BGP, to server " + (server + 1), 6, PeerException.class, trial -> {
                List<Peer> routed = new ArrayList<>(deployment.operators);
                routed.set(
                        server,
                        routed.get(server)
                                .at(trial.through(routed.get(server).address().orElseThrow())));
                Options options = Options.defaults().withTimeout(trial.timeout());
                try (Member bystander = new Member(Network.of(routed), deployment.ases.get(2), options)) {
                    bystander.share(Deployment.policy(bystander), false);
                }
                try (Member member = new Member(Network.of(routed), deployment.ases.get(1), options)) {
                    assertThat(Deployment.nextHop(member)).isEqualTo(5);
                }
            });
        }
    }

    /** In write n, AS1 shares a preference for provider n modulo their number, which then is its next hop. */
    public static final class Deployment implements DrilledStore {
        private static final int PROVIDERS = 7;
        private static final int DESTINATION = 2 + PROVIDERS;
        private static final LinkFile LINKS = LinkFile.parse(
                "links",
                IntStream.range(2, DESTINATION)
                        .mapToObj(asn -> asn + "|1|-1\n" + asn + "|" + DESTINATION + "|-1\n")
                        .collect(Collectors.joining()));
        private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

        private final Map<Integer, Identity> ases =
                Maps.toMap(IntStream.rangeClosed(1, DESTINATION).iterator(), asn -> Identity.generate("AS" + asn));
        private final List<RouteServer> servers = new ArrayList<>();
        private final List<Peer> operators = new ArrayList<>();

        @Override
        public void open(Path directory) throws IOException {
            boolean first = !Files.exists(directory.resolve("north"));
            InetSocketAddress link;
            try (ServerSocket probe = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
                link = (InetSocketAddress) probe.getLocalSocketAddress();
            }
            List<Identity> identities = List.of(Identity.generate("north"), Identity.generate("south"));
            for (Identity identity : identities) {
                servers.add(new RouteServer(
                        new Jobs.Settings(
                                LINKS.topology(asn -> true), Algorithm.PREFERENCES, 3, link, Optional.empty()),
                        directory.resolve(identity.toString()),
                        ases.values().stream().map(Deployment::peer).toList(),
                        new Launch.Seat(Network.of(Lists.transform(identities, Deployment::peer)), identity),
                        ANY_PORT,
                        Options.defaults()));
                operators.add(peer(identity).at(Iterables.getLast(servers).address()));
            }
            if (first) {
                ases.keySet().forEach(asn -> share(asn, policy -> {}));
            }
        }

        @Override
        public void write(int number) {
            share(1, policy -> policy.prefer(number % PROVIDERS, 15));
        }

        @Override
        public Collection<Integer> held(int attempted) {
            try (Member member = new Member(Network.of(operators), ases.get(1), Options.defaults())) {
                long hop = nextHop(member);
                return IntStream.rangeClosed(1, attempted)
                        .filter(number -> 2 + number % PROVIDERS == hop)
                        .boxed()
                        .toList();
            }
        }

        @Override
        public boolean replaces() {
            return true;
        }

        @Override
        public boolean isRefusal(Exception failure) {
            return failure instanceof PeerException;
        }

        @Override
        public void close() {
            servers.forEach(RouteServer::close);
        }

        private void share(int asn, Consumer<Policy> change) {
            try (Member member = new Member(Network.of(operators), ases.get(asn), Options.defaults())) {
                Policy policy = policy(member);
                change.accept(policy);
                member.share(policy, false);
            }
        }

        private static long nextHop(Member member) {
            return member.route(
                            policy(member),
                            Question.parse("dest " + DESTINATION + " max-hops 3")
                                    .orElseThrow())
                    .nextHops()
                    .get((long) DESTINATION)
                    .orElseThrow();
        }

        private static Policy policy(Member member) {
            return new Policy(member.terms().asn(), Longs.toArray(member.terms().neighbours()), LINKS);
        }

        private static Peer peer(Identity identity) {
            return Peer.of(identity.toString(), identity.certificate());
        }
    }
}
