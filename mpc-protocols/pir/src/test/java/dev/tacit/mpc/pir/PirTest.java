package dev.tacit.mpc.pir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.pir.internal.Servers;
import dev.tacit.mpc.testkit.Leftovers;
import dev.tacit.mpc.testkit.Relay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PirTest {
    private static final Identity PUBLISHER = Identity.generate("publisher");
    private static final Options OPTIONS = Options.defaults().withTimeout(Duration.ofSeconds(20));

    @TempDir
    Path directory;

    private final Random random = new Random(1);
    private final List<AutoCloseable> open = new ArrayList<>();
    private final List<PirServer> servers = new ArrayList<>();
    private final long buffersBefore = Buffer.inUse();
    private final Map<String, Path> files = new TreeMap<>();

    @BeforeEach
    void writeFiles() throws IOException {
        int[] sizes = {0, 1, 255, 256, 257, 100_000, 7, 0, 3000};
        for (int i = 0; i < sizes.length; i++) {
            byte[] contents = new byte[sizes[i]];
            random.nextBytes(contents);
            files.put("d" + i % 2 + "/f" + i, Files.write(directory.resolve("f" + i), contents));
        }
    }

    @AfterEach
    void nothingIsLeftBehind() throws Exception {
        for (AutoCloseable each : Lists.reverse(open)) {
            each.close();
        }
        assertThat(Leftovers.threads()).isEmpty();
        assertThat(Buffer.inUse()).isEqualTo(buffersBefore);
    }

    @ParameterizedTest
    @CsvSource({
        "RAID, 2, 2, false",
        "RAID, 3, 2, true",
        "RAID, 5, 3, false",
        "RAID, 4, 4, false",
        "DPF, 2, 2, false",
        "DPF, 2, 2, true"
    })
    void filesComeBackWholeFromServersThatHaveOnlyTheirOwnChunks(
            Scheme scheme, int count, int redundancy, boolean tables) throws IOException {
        PirClient client =
                connect(serve(publish(count, redundancy), tables, PirServer.DEFAULT_LIMITS, OPTIONS), scheme, OPTIONS);
        assertThat(client.queriesFor(List.of("d1/f5"))).isBetween(391 / count, 391 / count + 2);
        download(client, files.keySet());
        files.forEach((name, file) ->
                assertThat(directory.resolve("out").resolve(name)).hasSameBinaryContentAs(file));
    }

    @ParameterizedTest
    @EnumSource(Scheme.class)
    void paddedRequestsHaveOneShapeLookUniformAndNeverRepeat(Scheme scheme) throws IOException {
        Options plain = OPTIONS.withInsecurePlaintext();
        List<Peer> peers =
                serve(publish(2, 2), false, PirServer.DEFAULT_LIMITS, plain).peers();
        List<List<byte[]>> views = new ArrayList<>();
        for (String name : List.of("d1/f1", "d1/f1", "d1/f5")) {
            try (Relay relay = new Relay(peers.get(1).address().orElseThrow())) {
                try (PirClient client = new PirClient(
                        Network.of(List.of(peers.get(0), peers.get(1).at(relay.address()))),
                        PUBLISHER.certificate(),
                        scheme,
                        plain)) {
                    assertThatThrownBy(() -> client.download(List.of("d1/f5"), 100, directory, bytes -> {}))
                            .hasMessageContaining("needs 196 queries");
                    client.download(List.of(name), 200, directory.resolve("out"), bytes -> {});
                }
                views.add(Lists.transform(relay.messages(true), Relay.Message::bytes));
            }
        }
        assertThat(views.stream()
                        .map(view ->
                                view.stream().map(message -> message.length).toList())
                        .distinct())
                .hasSize(1);
        List<byte[]> requests =
                views.stream().flatMap(view -> view.stream().skip(1)).toList();
        assertThat(requests.stream().map(request -> ByteBuffer.wrap(request, request.length - 16, 16)))
                .hasSize(6)
                .doesNotHaveDuplicates();
        assertThat(requests)
                .allMatch(
                        request -> Math.abs(BitSet.valueOf(request).cardinality() / 8.0 / request.length - 0.5) < 0.03);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aServerWhoseCopyChangesIsNamedAndNothingIsWritten(int liar) throws IOException {
        Manifest manifest = publish(3, 2);
        PirClient client = connect(serve(manifest, false, PirServer.DEFAULT_LIMITS, OPTIONS), Scheme.RAID, OPTIONS);
        try (FileChannel chunk =
                FileChannel.open(copyOf(liar).resolve(manifest.chunkFile(0)), StandardOpenOption.WRITE)) {
            chunk.write(ByteBuffer.wrap(new byte[] {1, 2, 3, 4}), 20_000);
        }
        assertThatThrownBy(() -> client.download(List.of("d1/f1"), 60, directory.resolve("out"), bytes -> {}))
                .isInstanceOf(PeerException.class)
                .hasMessage("server" + liar + " answers with data that the publisher did not sign");
        assertThat(directory.resolve("out")).isEmptyDirectory();
        assertThatThrownBy(() -> serve(liar, false, PirServer.DEFAULT_LIMITS, OPTIONS))
                .hasMessageContaining("does not match the manifest");
    }

    @Test
    void anotherPublisherOrAnotherOrderOfServersIsRefused() throws IOException {
        Network network = serve(publish(2, 2), false, PirServer.DEFAULT_LIMITS, OPTIONS);
        assertThatThrownBy(
                        () -> new PirClient(network, Identity.generate("other").certificate(), Scheme.RAID, OPTIONS))
                .hasMessageContaining("has not signed");
        assertThatThrownBy(() -> connect(Network.of(Lists.reverse(network.peers())), Scheme.RAID, OPTIONS))
                .hasMessageContaining("server1 is not server 1");
        Peer impostor =
                Peer.of("server0", PUBLISHER.certificate()).at(servers.get(0).address());
        assertThatThrownBy(() ->
                        connect(Network.of(List.of(impostor, network.peers().get(1))), Scheme.RAID, OPTIONS))
                .hasMessageContaining("not the pinned one");
    }

    @Test
    void aConnectionKeepsItsVersionAndNewOnesTakeTheNewestThatAllHave() throws IOException {
        Manifest old = publish(2, 2);
        Network network = serve(old, false, PirServer.DEFAULT_LIMITS, OPTIONS);
        PirClient early = connect(network, Scheme.RAID, OPTIONS);
        byte[] before = Files.readAllBytes(files.get("d0/f8"));
        Files.writeString(files.get("d0/f8"), "changed");
        Manifest next = publish(2, 2);
        assertThat(directory.resolve("db").resolve(old.chunkFile(0))).doesNotExist();
        for (int place = 0; place < 2; place++) {
            assertThat(connect(network, Scheme.RAID, OPTIONS).manifest().id()).isEqualTo(old.id());
            copy(next, place);
            servers.get(place).reload();
        }
        download(connect(network, Scheme.DPF, OPTIONS), List.of("d0/f8"));
        assertThat(directory.resolve("out/d0/f8")).hasContent("changed");
        download(early, List.of("d0/f8"));
        assertThat(directory.resolve("out/d0/f8")).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../x", "a/../../x", "/etc/x", "a//b", "..\\x", "C:x", "a/.. ", "", "a\nb"})
    void aManifestCannotNameAFileOutsideTheDirectory(String name) {
        Manifest.Entry entry = new Manifest.Entry(name, 0, 1, "00".repeat(32));
        assertThatThrownBy(() -> Manifest.sign(new Layout(2, 2, 256), List.of(entry), new byte[64], PUBLISHER))
                .hasMessageContaining("must be a relative path");
    }

    @Test
    void aLinkInTheOutputDirectoryIsNotFollowed() throws IOException {
        PirClient client =
                connect(serve(publish(2, 2), false, PirServer.DEFAULT_LIMITS, OPTIONS), Scheme.RAID, OPTIONS);
        Path elsewhere = Files.createDirectory(directory.resolve("elsewhere"));
        Files.createSymbolicLink(Files.createDirectory(directory.resolve("out")).resolve("d1"), elsewhere);
        assertThatThrownBy(() -> download(client, List.of("d1/f1"))).hasMessageContaining("is a symbolic link");
        assertThat(elsewhere).isEmptyDirectory();
    }

    @Test
    void clientsPastALimitAreRefusedAndOthersGoOn() throws IOException {
        Network network = serve(publish(2, 2), false, new ServerLimits(9, 2, 2), OPTIONS);
        PirClient greedy = connect(network, Scheme.RAID, OPTIONS);
        connect(network, Scheme.RAID, OPTIONS);
        assertThatThrownBy(() -> connect(network, Scheme.RAID, OPTIONS))
                .isInstanceOf(PeerException.class)
                .hasMessageContaining("no room for more connections");
        assertThatThrownBy(() -> greedy.fetch(Set.of(0), 129, (block, contents) -> {}))
                .hasMessageContaining("over the limit on the rate");
    }

    @Test
    void aWrongRequestEndsOnlyItsOwnConnection() throws IOException {
        Network network = serve(publish(2, 2), false, PirServer.DEFAULT_LIMITS, OPTIONS);
        for (byte[] request : List.of(
                new byte[2],
                Request.of(Request.RAID, 1000),
                Request.of(Request.RAID, 1, new byte[3]),
                Request.of(Request.DPF, 1, new byte[162]),
                Request.of(Request.AUDIT, 7),
                Request.of((byte) 9, 1),
                new byte[Request.MAX_BYTES + 1])) {
            try (Servers links = new Servers(network, OPTIONS, Request.TOPIC)) {
                links.chooseVersion();
                assertThatThrownBy(() -> {
                            links.channels().get(0).send(request);
                            links.channels().get(0).receive(256);
                        })
                        .hasMessageContaining("server0 hung up, saying that this side sent a");
            }
        }
        download(connect(network, Scheme.RAID, OPTIONS), List.of("d1/f1"));
        assertThat(directory.resolve("out/d1/f1")).hasSize(1);
    }

    private Manifest publish(int count, int redundancy) throws IOException {
        return PirDatabase.build(
                files, new Layout(count, redundancy, 256), PUBLISHER, directory.resolve("db"), bytes -> {});
    }

    private Path copyOf(int place) {
        return directory.resolve("server" + place);
    }

    private void copy(Manifest manifest, int place) throws IOException {
        Files.createDirectories(copyOf(place));
        for (String name : Iterables.concat(
                Lists.transform(manifest.layout().chunksOf(place), manifest::chunkFile), List.of(Manifest.FILE_NAME))) {
            Files.copy(
                    directory.resolve("db").resolve(name),
                    copyOf(place).resolve(name),
                    StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private Network serve(Manifest manifest, boolean tables, ServerLimits limits, Options options) throws IOException {
        List<Peer> peers = new ArrayList<>();
        for (int place = 0; place < manifest.layout().servers(); place++) {
            copy(manifest, place);
            peers.add(serve(place, tables, limits, options));
        }
        return Network.of(peers);
    }

    private Peer serve(int place, boolean tables, ServerLimits limits, Options options) throws IOException {
        Identity identity = Identity.generate("server" + place);
        PirServer server = new PirServer(
                new PirServer.Settings(copyOf(place), place, tables, limits),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                identity,
                options);
        servers.add(server);
        open.add(server);
        return Peer.of("server" + place, identity.certificate()).at(server.address());
    }

    private PirClient connect(Network network, Scheme scheme, Options options) {
        PirClient client = new PirClient(network, PUBLISHER.certificate(), scheme, options);
        open.add(client);
        return client;
    }

    private void download(PirClient client, Collection<String> names) throws IOException {
        client.download(names, client.queriesFor(names), directory.resolve("out"), bytes -> {});
    }
}
