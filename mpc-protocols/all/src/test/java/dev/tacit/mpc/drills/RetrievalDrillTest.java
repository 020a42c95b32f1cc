package dev.tacit.mpc.drills;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.pir.Layout;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.pir.PirDatabase;
import dev.tacit.mpc.pir.PirServer;
import dev.tacit.mpc.pir.Scheme;
import dev.tacit.mpc.psi.ContactClient;
import dev.tacit.mpc.psi.ContactForm;
import dev.tacit.mpc.psi.ContactServer;
import dev.tacit.mpc.psi.UserList;
import dev.tacit.mpc.testkit.LinkDrill;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Retrieval and contact discovery over damaged links, to a server and between servers. */
@Tag("long")
class RetrievalDrillTest extends Drilled {
    private static final int OFFSETS = 12;

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource(Scheme.class)
    void retrieval(Scheme scheme) throws Exception {
        byte[] contents = new byte[20_000];
        new Random(1).nextBytes(contents);
        Identity publisher = IDENTITIES.get(2);
        Path database = directory.resolve("database");
        PirDatabase.build(
                Map.of("file", Files.write(directory.resolve("file"), contents)),
                new Layout(2, 2, 256),
                publisher,
                database,
                bytes -> {});
        // The same servers meet every fault, and must go on serving.
        try (PirServer first = server(database, 0);
                PirServer second = server(database, 1)) {
            LinkDrill.run(scheme + " PIR", OFFSETS, PeerException.class, trial -> {
                Path out = Files.createTempDirectory(directory, "out");
                Network servers = Network.of(List.of(
                        PEERS.get(0).at(trial.through(first.address())),
                        PEERS.get(1).at(second.address())));
                try (PirClient client = new PirClient(
                        servers,
                        publisher.certificate(),
                        scheme,
                        Options.defaults().withTimeout(trial.timeout()))) {
                    client.download(List.of("file"), 40, out, bytes -> {});
                } catch (PeerException e) {
                    assertThat(out).isEmptyDirectory();
                    throw e;
                }
                assertThat(out.resolve("file")).hasBinaryContent(contents);
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"TWO, 0", "TWO, 1", "THREE, 2", "FOUR, 3", "OPRF, 0", "TWO, -1"})
    void contactDiscovery(ContactForm form, int damagedServer) throws Exception {
        UserList users = new UserList(Kernel.fastest(), form, 0);
        users.add(names(0, 100));
        List<Path> files = users.write(directory);
        String link = damagedServer < 0 ? "between the servers" : "to server " + (damagedServer + 1);
        LinkDrill.run("contact discovery, " + form + ", " + link, OFFSETS / 2, PeerException.class, trial -> {
            Options options = Options.defaults().withTimeout(trial.timeout());
            List<Peer> seenByServers = new ArrayList<>(PEERS.subList(0, files.size()));
            List<Peer> seenByClient = new ArrayList<>(seenByServers);
            List<ContactServer> servers = new ArrayList<>();
            try {
                // The second starts first, since the others dial it.
                for (int turn = 1; turn <= files.size(); turn++) {
                    int place = turn % files.size();
                    servers.add(new ContactServer(
                            files.get(place),
                            Network.of(seenByServers),
                            IDENTITIES.get(place),
                            ANY_PORT,
                            ContactServer.DEFAULT_LIMITS,
                            options));
                    InetSocketAddress address = Iterables.getLast(servers).address();
                    seenByServers.set(
                            place,
                            PEERS.get(place).at(place == 1 && damagedServer < 0 ? trial.through(address) : address));
                    seenByClient.set(
                            place, PEERS.get(place).at(place == damagedServer ? trial.through(address) : address));
                }
                try (ContactClient client = new ContactClient(Network.of(seenByClient), options)) {
                    assertThat(client.lookUp(Set.copyOf(names(95, 115))).keySet())
                            .containsExactlyInAnyOrderElementsOf(names(95, 100));
                }
            } finally {
                servers.forEach(ContactServer::close);
            }
        });
    }

    private static PirServer server(Path database, int place) throws IOException {
        return new PirServer(
                new PirServer.Settings(database, place, false, new ServerLimits(256, 256, 1e6)),
                ANY_PORT,
                IDENTITIES.get(place),
                Options.defaults());
    }

    private static List<String> names(int first, int end) {
        return IntStream.range(first, end).mapToObj(i -> "user" + i).toList();
    }
}
