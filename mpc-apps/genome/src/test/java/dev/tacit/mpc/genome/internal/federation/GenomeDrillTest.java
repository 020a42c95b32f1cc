package dev.tacit.mpc.genome.internal.federation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.testkit.DrilledStore;
import dev.tacit.mpc.testkit.FullDiskDrill;
import dev.tacit.mpc.testkit.KillDrill;
import dev.tacit.mpc.testkit.LinkDrill;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both servers' cohorts, budgets and masks under SIGKILL, on a full disk, and over a caller's damaged link. */
@Tag("long")
class GenomeDrillTest {
    @TempDir
    Path directory;

    @Test
    void killsLoseNothing() throws Exception {
        KillDrill.run("genome servers", Federation.class, directory, 6);
    }

    @Test
    void aFullDiskLosesNothing() throws Exception {
        FullDiskDrill.run("genome servers", Federation.class, directory, 0, 1, 2, 3, 4, 5, 6, 7, 8);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aDamagedLinkGivesTheRightCountOrTheTypedError(int server) throws Exception {
        LinkDrill.run("genome upload and query, to server " + (server + 1), 6, PeerException.class, trial -> {
            try (Federation federation = new Federation()) {
                Options options = Options.defaults().withTimeout(trial.timeout());
                federation.open(Files.createTempDirectory(directory, "servers"), options);
                List<Peer> routed = new ArrayList<>(federation.peers);
                routed.set(
                        server,
                        routed.get(server)
                                .at(trial.through(routed.get(server).address().orElseThrow())));
                federation.write(3, routed, options);
            }
        });
    }

    /** Write n replaces the cohort by one of n carriers, and asks a query that leaves a mask and is charged. */
    public static final class Federation implements DrilledStore {
        private static final Variant VARIANT = Variant.parse("1:100:A:G");
        private static final Options OPTIONS = Options.defaults();
        private static final int BUDGET = 10_000;

        private final List<Identity> identities =
                Stream.of("east", "west", "clinic").map(Identity::generate).toList();
        private final List<Peer> peers = new ArrayList<>(
                Lists.transform(identities, identity -> Peer.of(identity.toString(), identity.certificate())));
        private final Closer servers = Closer.create();

        @Override
        public void open(Path directory) throws IOException {
            open(directory, OPTIONS);
        }

        private void open(Path directory, Options options) throws IOException {
            for (int index = 0; index < 2; index++) {
                GenomeServer server = new GenomeServer(
                        new GenomeServer.Settings(
                                directory.resolve(peers.get(index).name()),
                                new Rules(Assembly.GRCH37, Engine.Kind.SCAN, 0),
                                new Budget(BUDGET, Duration.ofDays(1)),
                                Set.of("clinic"),
                                Set.of("clinic")),
                        new Launch.Seat(Network.of(peers), identities.get(index)),
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        options,
                        line -> {});
                servers.register(server::close);
                peers.set(index, peers.get(index).at(server.address()));
            }
        }

        @Override
        public void write(int number) {
            write(number, peers, OPTIONS);
        }

        private void write(int number, List<Peer> network, Options options) {
            BitSet carriers = new BitSet();
            carriers.set(0, number);
            try (Servers both = connect(network, options)) {
                new Provider(both)
                        .upload(
                                "main",
                                new Cohort(number, Map.of(VARIANT, carriers), Map.of()),
                                Assembly.GRCH37,
                                !both.look().catalog().cohorts().isEmpty());
                assertThat(count(both, true)).isEqualTo(number);
            }
        }

        /** A mask of n carriers is the trace of write n. The cohort is that of the last such write, or of a later one. */
        @Override
        public Collection<Integer> held(int attempted) {
            try (Servers both = connect(peers, OPTIONS)) {
                List<Integer> masks = new Provider(both)
                        .masks().stream()
                                .map(mask -> BitSet.valueOf(mask.bits()).cardinality())
                                .toList();
                assertThat(BUDGET - both.look().queriesLeft()).isGreaterThanOrEqualTo(masks.size());
                assertThat(count(both, false))
                        .isGreaterThanOrEqualTo(
                                masks.stream().max(Integer::compare).orElse(0));
                return masks;
            }
        }

        @Override
        public boolean replaces() {
            return false;
        }

        @Override
        public boolean isRefusal(Exception failure) {
            return failure instanceof PeerException;
        }

        @Override
        public void close() throws IOException {
            servers.close();
        }

        private Servers connect(List<Peer> network, Options options) {
            return new Servers(new Launch.Seat(Network.of(network), identities.get(2)), options);
        }

        private static long count(Servers both, boolean masks) {
            return new Researcher(both)
                    .ask(new Researcher.Question(List.of(VARIANT), List.of(), masks), Optional.empty())
                    .count();
        }
    }
}
