package dev.tacit.mpc.genome.internal.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Condition;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.engine.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FederationTest {
    private static final Variant VARIANT = Variant.parse("1:100:A:G");
    private static final Rules RULES = new Rules(Assembly.GRCH37, Engine.Kind.SCAN, 0);
    private static final Budget BUDGET = new Budget(10, Duration.ofDays(1));

    @TempDir
    Path directory;

    @Test
    void eachCallerMayDoOnlyWhatItsRoleAllows() throws IOException {
        try (LocalFederation federation =
                        new LocalFederation(RULES, BUDGET, List.of("north", "south"), Options.defaults());
                Servers north = new Servers(federation.seat("north"), Options.defaults());
                Servers south = new Servers(federation.seat("south"), Options.defaults());
                Servers lab = new Servers(federation.seat(LocalFederation.RESEARCHER), Options.defaults())) {
            new Provider(north)
                    .upload(
                            "main",
                            cohort(3, Map.of("age", new long[] {code(30), code(50), code(70)})),
                            Assembly.GRCH37,
                            false);
            new Provider(north).upload("more", cohort(2, Map.of()), Assembly.GRCH37, false);

            assertThatThrownBy(() -> new Provider(south).remove("main")).hasMessage("south has no cohort named main");
            assertThatThrownBy(() -> new Provider(south).upload("main", cohort(1, Map.of()), Assembly.GRCH38, false))
                    .hasMessageContaining("on the assembly GRCh37");
            assertThatThrownBy(() -> new Provider(lab).upload("main", cohort(1, Map.of()), Assembly.GRCH37, false))
                    .hasMessageContaining("not a provider");
            assertThatThrownBy(() -> new Provider(lab).masks()).hasMessageContaining("not a provider");
            assertThatThrownBy(() -> ask(north)).hasMessageContaining("not a client");
            assertThatThrownBy(() -> ask(lab, "weight>1"))
                    .hasMessageContaining("no cohort has the attribute weight; there are [age]");
            assertThat(ask(lab)).isEqualTo(5);
            assertThat(ask(lab, "age>40", "age<60")).isEqualTo(1);
            assertThat(new Provider(north).masks()).isEmpty();
            assertThat(lab.look().queriesLeft()).isEqualTo(8);

            Identity stranger = Identity.generate("north");
            List<Peer> peers =
                    new ArrayList<>(federation.seat("north").network().peers());
            peers.set(2, Peer.of("north", stranger.certificate()));
            assertThatThrownBy(() -> new Servers(
                            new Launch.Seat(Network.of(peers), stranger),
                            Options.defaults().withTimeout(Duration.ofSeconds(1))))
                    .isInstanceOf(PeerException.class);
        }
    }

    @Test
    void aRequestThatReachesOneServerHoldsUpNobodyAndChangesNothing() throws IOException {
        try (LocalFederation federation = new LocalFederation(RULES, BUDGET, List.of("north"), Options.defaults());
                Servers north = new Servers(federation.seat("north"), Options.defaults());
                Servers lab = new Servers(federation.seat(LocalFederation.RESEARCHER), Options.defaults())) {
            new Provider(north).upload("main", cohort(3, Map.of()), Assembly.GRCH37, false);
            north.channel(0).send(Json.bytes(new Request.Remove(UUID.randomUUID(), "main")));

            assertThat(ask(lab)).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCrashEndsInTheCatalogOfTheFirstServer(boolean firstHadCommitted) throws IOException {
        Listing old = listing('a');
        Listing next = listing('b');
        for (int server = 0; server < 2; server++) {
            try (CohortStore store = store(server)) {
                store.stage(old, out -> out.write(1));
                store.commit(store.catalog().with(old, false));
                store.stage(next, out -> out.write(2));
                if (server == 0 && firstHadCommitted) {
                    store.commit(store.catalog().with(next, true));
                }
            }
        }

        assertThat(recover()).containsOnly(firstHadCommitted ? 2 : 1);
        for (int server = 0; server < 2; server++) {
            assertThat(directory.resolve("server" + server).toFile().list((parent, name) -> name.endsWith(".cohort")))
                    .hasSize(1);
        }
    }

    @Test
    void aServerThatLostItsDirectoryMakesTheOtherDeleteNothing() throws IOException {
        Listing cohort = listing('a');
        try (CohortStore store = store(1)) {
            store.stage(cohort, out -> out.write(1));
            store.commit(store.catalog().with(cohort, false));
        }

        assertThatThrownBy(this::recover).isInstanceOf(PeerException.class);
        try (CohortStore store = store(1)) {
            assertThat(store.contents(cohort).toByteArray()).containsExactly(1);
        }
    }

    @Test
    void aDamagedCohortOrAnotherEngineIsRefused() throws IOException {
        Listing cohort = listing('a');
        try (CohortStore store = store(0)) {
            store.stage(cohort, out -> out.write(1));
            store.commit(store.catalog().with(cohort, false));
            Path file = directory.resolve("server0/north." + cohort.shape().salt() + ".cohort");
            byte[] bytes = Files.readAllBytes(file);
            bytes[16] ^= 1;
            Files.write(file, bytes);
            assertThatThrownBy(() -> store.contents(cohort)).hasMessageContaining("is damaged");
        }
        assertThatThrownBy(() -> new CohortStore(
                        directory.resolve("server0"), 0, new Rules(Assembly.GRCH37, Engine.Kind.INDEXED, 0)))
                .hasMessageContaining("for the scan engine");
    }

    /** Restarts both stores, and returns the one byte of the cohort that each then has. */
    private List<Integer> recover() {
        return Loopback.run(2, session -> {
            try (CohortStore store = store(session.me().index())) {
                Replication.recover(session, store);
                return (int)
                        store.contents(Iterables.getOnlyElement(store.catalog().cohorts()))
                                .getByte(0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private CohortStore store(int server) throws IOException {
        return new CohortStore(directory.resolve("server" + server), server, RULES);
    }

    private static Listing listing(char salt) {
        return new Listing(
                "north", "main", new Shape(1, 100, String.valueOf(salt).repeat(32)), List.of());
    }

    private static long ask(Servers servers, String... conditions) {
        return new Researcher(servers)
                .ask(
                        new Researcher.Question(
                                List.of(VARIANT),
                                Stream.of(conditions).map(Condition::parse).toList(),
                                false),
                        Optional.empty())
                .count();
    }

    private static long code(int number) {
        return Condition.parse("x=" + number).least();
    }

    private static Cohort cohort(int carriers, Map<String, long[]> attributes) {
        return new Cohort(carriers, Map.of(VARIANT, BitSet.valueOf(new long[] {(1L << carriers) - 1})), attributes);
    }
}
