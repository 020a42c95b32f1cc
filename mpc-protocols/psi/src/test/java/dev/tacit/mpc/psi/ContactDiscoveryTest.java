package dev.tacit.mpc.psi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.math.BigIntegerMath;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.psi.internal.Cells;
import dev.tacit.mpc.psi.internal.Lookup;
import dev.tacit.mpc.psi.internal.MaskShuffle;
import dev.tacit.mpc.psi.internal.Placement;
import dev.tacit.mpc.psi.internal.Queries;
import dev.tacit.mpc.psi.internal.Rows;
import dev.tacit.mpc.psi.internal.Sha256;
import dev.tacit.mpc.psi.internal.TableFile;
import dev.tacit.mpc.testkit.Leftovers;
import dev.tacit.mpc.testkit.Relay;
import java.io.IOException;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContactDiscoveryTest {
    private static final Kernel KERNEL = Kernel.fastest();
    private static final Options OPTIONS = Options.defaults().withTimeout(Duration.ofSeconds(20));

    @TempDir
    Path directory;

    private final long buffersBefore = Buffer.inUse();
    private final List<AutoCloseable> open = new ArrayList<>();
    private final Map<Integer, ContactServer> servers = new HashMap<>();

    @AfterEach
    void nothingIsLeftBehind() throws Exception {
        for (AutoCloseable each : Lists.reverse(open)) {
            each.close();
        }
        assertThat(Leftovers.threads()).isEmpty();
        assertThat(Buffer.inUse()).isEqualTo(buffersBefore);
    }

    @ParameterizedTest
    @EnumSource(ContactForm.class)
    void everyFormFindsUsersAndValuesAcrossAnUpdate(ContactForm form) throws IOException {
        UserList users = new UserList(KERNEL, form, 40);
        users.add(names(0, 100), Lists.transform(names(0, 100), name -> bytes("key of " + name)));
        List<Path> files = users.write(directory.resolve("v1"));
        Network network = serve(files, OPTIONS);
        ContactClient early = connect(network, OPTIONS);
        assertThat(texts(early.lookUp(Set.of("user99", "user100", "user0"))))
                .isEqualTo(Map.of("user99", "key of user99", "user0", "key of user0"));
        assertThat(early.lookUp(Set.of())).isEmpty();

        UserList next = UserList.read(KERNEL, directory.resolve("v1"));
        assertThat(next.remove(List.of("user0", "stranger"))).isEqualTo(1);
        assertThat(next.add(List.of("user100", "user1"), List.of(bytes(""), bytes("new"))))
                .isEqualTo(1);
        assertThatThrownBy(() -> next.write(directory.resolve("v1"))).isInstanceOf(FileAlreadyExistsException.class);
        List<Path> updated = next.write(directory.resolve("v2"));
        for (int place = 0; place < files.size(); place++) {
            Files.move(updated.get(place), files.get(place), StandardCopyOption.ATOMIC_MOVE);
            servers.get(place).reload();
        }
        Set<String> contacts = Set.of("user0", "user1", "user2", "user100");
        ContactClient late = connect(network, OPTIONS);
        assertThat(texts(late.lookUp(contacts)))
                .isEqualTo(Map.of("user1", "new", "user2", "key of user2", "user100", ""));
        assertThat(late.lookUpSince(early.version(), contacts)).containsOnlyKeys("user1", "user100");
        assertThat(late.lookUpSince("some older one", contacts)).hasSize(3);
        assertThat(early.lookUp(contacts)).containsOnlyKeys("user0", "user1", "user2");
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "0, 3", "50000, 1", "50000, 4100"})
    void setsOfAnySizeAreIntersected(int userCount, int contactCount) throws IOException {
        UserList users = new UserList(KERNEL, ContactForm.TWO, 0);
        users.add(names(0, userCount));
        int first = Math.max(0, userCount - (contactCount + 1) / 2);
        assertThat(List.copyOf(connect(serve(users.write(directory), OPTIONS), OPTIONS)
                        .lookUp(new LinkedHashSet<>(names(first, first + contactCount)))
                        .keySet()))
                .isEqualTo(names(first, userCount));
    }

    @ParameterizedTest
    @CsvSource({"TWO, 0 1", "THREE, 0", "FOUR, ''", "OPRF, ''"})
    void onlyTheServersThatMayHaveAUsersHashHaveIt(ContactForm form, String holders) throws IOException {
        UserList users = new UserList(KERNEL, form, 16);
        users.add(List.of("someone"), List.of(bytes("a public key")));
        List<String> found = new ArrayList<>();
        List<Path> files = users.write(directory);
        for (int place = 0; place < files.size(); place++) {
            byte[] file = Files.readAllBytes(files.get(place));
            assertThat(Bytes.indexOf(file, bytes("public key"))).isNegative();
            assertThat(TableFile.open(KERNEL, files.get(place)).oprfKey().signum())
                    .isEqualTo(form == ContactForm.OPRF && place == 0 ? 1 : 0);
            if (Bytes.indexOf(file, Arrays.copyOf(new Sha256().of(bytes("someone")), 16)) >= 0) {
                found.add(Integer.toString(place));
            }
        }
        assertThat(String.join(" ", found)).isEqualTo(holders);
    }

    @Test
    void whatServersSeeHasOneShapeForAnyContactsAndNeverRepeats() throws IOException {
        Options plain = OPTIONS.withInsecurePlaintext();
        UserList users = new UserList(KERNEL, ContactForm.THREE, 0);
        users.add(names(0, 5000));
        List<Peer> peers = serve(users.write(directory), plain).peers();
        Set<List<Integer>> shapes = new HashSet<>();
        List<ByteBuffer> ends = new ArrayList<>();
        for (int first : new int[] {0, 0, 9000}) {
            List<Relay> taps = peers.stream()
                    .map(peer -> new Relay(peer.address().orElseThrow()))
                    .toList();
            try (ContactClient client = new ContactClient(
                    Network.of(IntStream.range(0, 3)
                            .mapToObj(i -> peers.get(i).at(taps.get(i).address()))
                            .toList()),
                    plain)) {
                assertThat(client.lookUp(Set.copyOf(names(first, first + 50)))).hasSize(first == 0 ? 50 : 0);
            }
            List<byte[]> seen = taps.stream()
                    .flatMap(tap -> Stream.concat(tap.messages(true).stream(), tap.messages(false).stream()))
                    .map(Relay.Message::bytes)
                    .toList();
            taps.forEach(Relay::close);
            shapes.add(seen.stream().map(message -> message.length).toList());
            byte[] tag = Arrays.copyOf(new Sha256().of(bytes("user" + first)), 8);
            assertThat(seen).allMatch(message -> Bytes.indexOf(message, tag) < 0);
            // The second and third servers get the same keys.
            seen.stream()
                    .filter(message -> message.length > 200)
                    .map(message -> ByteBuffer.wrap(message, 32, 32))
                    .distinct()
                    .forEach(ends::add);
        }
        assertThat(shapes).hasSize(1);
        assertThat(ends).hasSizeGreaterThan(15).doesNotHaveDuplicates();
    }

    @Test
    void theMaskOfAContactsFirstRowIsAnyOfItsThree() {
        Lookup lookup = Lookup.choose(600, 10_000, new Cells(0));
        Queries queries =
                Queries.of(KERNEL, lookup, new Random(1).ints(1800, 0, 10_000).toArray());
        MaskShuffle shuffle = MaskShuffle.expand(KERNEL, new byte[16], lookup);
        byte[] delivered = Rows.add(
                Rows.gather(shuffle.swapped(KERNEL, lookup), shuffle.restOf(queries.slots()), 32),
                shuffle.correction(queries.slots(), List.of(), lookup));
        int[] counts = new int[3];
        for (int query = 0; query < lookup.queries(); query++) {
            int slot = queries.slots()[query];
            for (int mask = 0; mask < 3 && slot < 1800 && slot % 3 == 0; mask++) {
                counts[mask] += Arrays.equals(
                                delivered,
                                32 * query,
                                32 * query + 32,
                                shuffle.masks(),
                                32 * (slot + mask),
                                32 * (slot + mask + 1))
                        ? 1
                        : 0;
            }
        }
        assertThat(IntStream.of(counts).sum()).isEqualTo(600);
        assertThat(IntStream.of(counts)).allMatch(count -> count > 120);
    }

    @ParameterizedTest
    @CsvSource({"1, 100", "4, 13000000", "256, 13000000", "1024, 13000000", "4096, 500"})
    void aBinOverflowsLessThanOnceIn2To40(int contacts, int rows) {
        Lookup lookup = Lookup.choose(contacts, rows, new Cells(0));
        int draws = 3 * contacts;
        double p = Math.min(1, lookup.rowsPerBin() / (rows - 2.0));
        double tail = IntStream.rangeClosed(lookup.load() + 1, Math.min(draws, lookup.load() + 300))
                .mapToDouble(k -> Math.exp(
                        BigIntegerMath.log2(BigIntegerMath.binomial(draws, k), RoundingMode.FLOOR) * Math.log(2)
                                + k * Math.log(p)
                                + (draws - k) * Math.log1p(-p)))
                .sum();
        assertThat(lookup.bins() * tail).isLessThanOrEqualTo(0x1p-40);
        assertThat(lookup.queries()).isBetween(draws, 12 * draws);
    }

    @Test
    void aDamagedFileOrAnotherServersIsRefusedAndALostServerIsNamed() throws IOException {
        UserList users = new UserList(KERNEL, ContactForm.TWO, 0);
        users.add(names(0, 10));
        List<Path> files = users.write(directory);
        assertThatThrownBy(() -> serve(Lists.reverse(files), OPTIONS))
                .hasMessageContaining("is for server 1, and this is number 2");
        ContactClient client = connect(serve(files, OPTIONS), OPTIONS);
        assertThat(client.lookUp(Set.of("user1"))).hasSize(1);
        servers.get(0).close();
        assertThatThrownBy(() -> client.lookUp(Set.of("user1")))
                .isInstanceOfSatisfying(
                        PeerException.class, e -> assertThat(e.peer()).isEqualTo("server0"));
        byte[] file = Files.readAllBytes(files.get(0));
        file[300] ^= 1;
        assertThatThrownBy(() -> TableFile.open(KERNEL, Files.write(directory.resolve("damaged"), file)))
                .hasMessageContaining("is damaged");
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 20, 1 << 26, UserList.MAX_USERS})
    void aLaneHasRoomForSevenStandardDeviations(int users) {
        assertThat(Placement.laneCapacity(users, 2) - users / 2.0).isGreaterThan(7 * Math.sqrt(users) / 2);
    }

    private Network serve(List<Path> files, Options options) throws IOException {
        List<Identity> identities = IntStream.range(0, files.size())
                .mapToObj(place -> Identity.generate("server" + place))
                .toList();
        List<Peer> peers = new ArrayList<>(
                Lists.transform(identities, identity -> Peer.of(identity.toString(), identity.certificate())));
        for (int turn = 1; turn <= files.size(); turn++) {
            int place = turn % files.size();
            ContactServer server = new ContactServer(
                    files.get(place),
                    Network.of(peers),
                    identities.get(place),
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                    ContactServer.DEFAULT_LIMITS,
                    options);
            open.add(server);
            servers.put(place, server);
            peers.set(place, peers.get(place).at(server.address()));
        }
        return Network.of(peers);
    }

    private ContactClient connect(Network network, Options options) {
        ContactClient client = new ContactClient(network, options);
        open.add(client);
        return client;
    }

    private static List<String> names(int first, int end) {
        return IntStream.range(first, end).mapToObj(i -> "user" + i).toList();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static Map<String, String> texts(Map<String, byte[]> found) {
        return Maps.transformValues(found, value -> new String(value, StandardCharsets.UTF_8));
    }
}
