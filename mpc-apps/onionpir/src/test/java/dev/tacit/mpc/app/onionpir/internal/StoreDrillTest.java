package dev.tacit.mpc.app.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.onionpir.internal.Directory;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.testkit.DrilledStore;
import dev.tacit.mpc.testkit.FullDiskDrill;
import dev.tacit.mpc.testkit.KillDrill;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The control server, the mirrors and the clients under SIGKILL and on a full disk. */
@Tag("long")
class StoreDrillTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(classes = {Servers.class, Clients.class})
    void killsLoseNothing(Class<? extends DrilledStore> store) throws Exception {
        KillDrill.run("OnionPIR " + store.getSimpleName(), store, directory, 5);
    }

    @ParameterizedTest
    @ValueSource(classes = {Servers.class, Clients.class})
    void aFullDiskLosesNothing(Class<? extends DrilledStore> store) throws Exception {
        FullDiskDrill.run("OnionPIR " + store.getSimpleName(), store, directory, 0, 1, 3, 8, 21, 55);
    }

    /** Write n registers user n, leaves a letter in drop n, and takes the user's key to the mirrors. */
    public static final class Servers implements DrilledStore {

        private World world;

        @Override
        public void open(Path directory) throws IOException {
            world = new World(directory);
        }

        @Override
        public void write(int number) throws IOException {
            byte[] token =
                    Calls.register(world, address(number), Calls.key(number), 1).get(0);
            Calls.call(world, Wire.PUT, List.of(Calls.key(number), token, Arrays.copyOf(token, Wire.LETTER_BYTES)));
            world.service.publish();
        }

        @Override
        public Collection<Integer> held(int attempted) throws IOException {
            world.service.publish();
            List<Integer> held = new ArrayList<>();
            try (PirClient mirrors = Directory.connect(world.service.network(), Options.defaults())) {
                Map<String, byte[]> keys = Directory.read(mirrors)
                        .lookUp(
                                mirrors,
                                IntStream.rangeClosed(1, attempted)
                                        .mapToObj(Servers::address)
                                        .toList(),
                                attempted + 1);
                IntStream.rangeClosed(1, attempted)
                        .filter(number -> Arrays.equals(keys.get(address(number)), Calls.key(number)))
                        .forEach(number -> {
                            for (byte[] letter :
                                    Calls.call(world, Wire.GET, List.of(Calls.key(number), new byte[Long.BYTES]))) {
                                byte[] token = Arrays.copyOfRange(letter, Long.BYTES, Long.BYTES + Tokens.NONCE_BYTES);
                                assertThat(world.service
                                                .control()
                                                .database()
                                                .number("SELECT count(*) FROM spent WHERE token = ?", (Object) token))
                                        .isOne();
                                held.add(number);
                            }
                        });
            }
            return held;
        }

        @Override
        public boolean replaces() {
            return false;
        }

        @Override
        public boolean isRefusal(Exception failure) {
            return failure instanceof PeerException || DrilledStore.super.isRefusal(failure);
        }

        @Override
        public void close() throws IOException {
            world.close();
        }

        private static String address(int number) {
            return "user" + number + "@example.org";
        }
    }

    /** A message that the sender's client has taken must reach its reader, once and in order. */
    public static final class Clients implements DrilledStore {
        private World world;

        @Override
        public void open(Path directory) throws IOException {
            boolean first = !Files.exists(directory.resolve("alice"));
            world = new World(directory);
            if (first) {
                world.introduce();
            } else {
                world.service.publish();
                world.open("alice");
                world.open("bob");
                // Time goes on across a restart.
                world.pass(Duration.ofDays(world.chat("alice").messages().size()));
            }
        }

        @Override
        public void write(int number) {
            world.clients.get("alice").send(World.address("bob"), Integer.toString(number));
            IntStream.range(0, 3).forEach(unused -> world.step());
        }

        @Override
        public Collection<Integer> held(int attempted) {
            world.runUntil(
                    () -> world.texts("alice", Mailbox.Delivery.DELIVERED).size()
                            == world.chat("alice").messages().size());
            List<Integer> received = world.texts("bob", Mailbox.Delivery.RECEIVED).stream()
                    .map(Integer::valueOf)
                    .toList();
            assertThat(received).isSorted().doesNotHaveDuplicates();
            return received;
        }

        @Override
        public boolean replaces() {
            return false;
        }

        @Override
        public void close() throws IOException {
            world.close();
        }
    }
}
