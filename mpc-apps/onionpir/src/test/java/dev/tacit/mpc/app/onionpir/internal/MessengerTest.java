package dev.tacit.mpc.app.onionpir.internal;

import static dev.tacit.mpc.spi.Mailbox.Delivery.DELIVERED;
import static dev.tacit.mpc.spi.Mailbox.Delivery.RECEIVED;
import static dev.tacit.mpc.spi.Mailbox.Delivery.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.onionpir.internal.Client;
import dev.tacit.mpc.onionpir.internal.Directory;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.testkit.Relay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("long")
class MessengerTest {
    private static final String ALICE = World.address("alice");
    private static final String BOB = World.address("bob");

    @TempDir
    Path directory;

    private World world;

    @BeforeEach
    void start() throws IOException {
        world = new World(directory);
    }

    @AfterEach
    void stop() throws IOException {
        world.close();
    }

    @Test
    void theServersDatabaseAndLogLinkNoDropToASender() throws IOException {
        List<String> log = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.tacit.mpc");
        logger.setFilter(entry -> log.add(entry.getMessage()));
        world.introduce();
        for (int i = 1; i <= 3; i++) {
            int count = i;
            world.clients.get("alice").send(BOB, "the secret plan, part " + "I".repeat(i * i * 100));
            world.runUntil(() -> world.texts("alice", DELIVERED).size() == count);
        }
        logger.setFilter(null);
        Mailbox.View view = world.clients.get("alice").view();
        assertThat(view + " " + world.chat("alice").messages())
                .contains("DELIVERED")
                .doesNotContain("secret plan", BOB);
        assertThat(log).allMatch(line -> line.startsWith("Now serving the version of"));

        Database seen = world.service.control().database();
        // These are all the columns that the server has about drops: no user, no address, no time but a day, no order
        // of rows.
        assertThat(
                        seen.query(
                                row -> row.getString(1),
                                "SELECT m.name || '.' || c.name FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.name NOT IN ('users', 'codes', 'secrets') AND m.sql LIKE '%WITHOUT ROWID'"))
                .containsExactlyInAnyOrder(
                        "letters.dead_drop", "letters.position", "letters.last_day", "letters.letter", "spent.token");
        assertThat(seen.number("SELECT count(*) FROM sqlite_schema")).isEqualTo(5);
        assertThat(seen.number("SELECT count(DISTINCT length(letter)) FROM letters"))
                .isOne();
        byte[] anonymous = Bytes.concat(seen.query(
                        row -> row.getBytes(1),
                        "SELECT dead_drop FROM letters UNION ALL SELECT letter FROM letters UNION ALL SELECT token FROM spent")
                .toArray(byte[][]::new));
        List<byte[]> named = seen.query(
                row -> row.getBytes(1),
                "SELECT address FROM users UNION ALL SELECT key FROM users UNION ALL SELECT password FROM users UNION ALL SELECT token_request FROM users");
        assertThat(named).hasSize(8).allMatch(value -> Bytes.indexOf(anonymous, Arrays.copyOf(value, 8)) < 0);
        assertThat(Bytes.indexOf(anonymous, Wire.bytes("secret plan"))).isNegative();

        // Each message was acknowledged, so the next went under a renewed key: three drops, one back, and Bob's public
        // one.
        long drops = seen.number("SELECT count(DISTINCT dead_drop) FROM letters");
        assertThat(drops).isGreaterThanOrEqualTo(5);
        assertThat((long) world.proxy.credentials().size())
                .as("a circuit for each end of each drop")
                .isGreaterThanOrEqualTo(2 * drops);
    }

    @Test
    void restartsAndCutConnectionsLoseNoMessageAndShowNoneTwice() throws IOException {
        Random random = new Random(1);
        List<Relay> relays = new CopyOnWriteArrayList<>();
        world.introduce();
        // A write has about 5,000 bytes, so some cuts come before the server's commit and some after it.
        world.behindTheProxy = () -> {
            Relay relay = new Relay(world.service.control().address());
            relay.inject(Relay.Fault.CUT, random.nextInt(12_000));
            relays.add(relay);
            return relay.address();
        };
        Map<String, List<String>> sent = Map.of("alice", new ArrayList<>(), "bob", new ArrayList<>());
        for (int step = 0; step < 40; step++) {
            String name = random.nextBoolean() ? "alice" : "bob";
            if (step % 2 == 0) {
                sent.get(name).add(step + "!".repeat(random.nextInt(1500)));
                world.clients.get(name).send(name.equals("bob") ? ALICE : BOB, Iterables.getLast(sent.get(name)));
            }
            world.step();
            if (step % 10 == 3) {
                world.service.restart();
            } else if (step % 3 == 0) {
                world.open(name);
            }
        }
        world.behindTheProxy = () -> world.service.control().address();
        relays.forEach(Relay::close);
        world.runUntil(() -> sent.keySet().stream()
                .allMatch(name -> world.texts(name, DELIVERED).equals(sent.get(name))));
        assertThat(world.texts("bob", RECEIVED)).isEqualTo(sent.get("alice"));
        assertThat(world.texts("alice", RECEIVED)).isEqualTo(sent.get("bob"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve("bob/account"))))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @CsvSource({"5, 2", "20, -2"})
    void messagesSurviveDaysOfflineAndAClockThatIsHoursOff(int days, int hours) throws IOException {
        world.skews.put("bob", Duration.ofHours(hours));
        world.introduce();
        world.stop("bob");
        world.clients.get("alice").send(BOB, "Are you there?");
        world.runUntil(() -> world.texts("alice", WAITING).isEmpty());
        world.stop("alice");
        world.pass(Duration.ofDays(days));
        world.service.publish();
        // Past two weeks the server has deleted it, and Alice has to write it again.
        assertThat(world.service.control().database().number("SELECT count(*) FROM letters") == 0)
                .isEqualTo(days > 14);
        if (days > 14) {
            world.open("alice");
        }
        world.open("bob");
        world.runUntil(() -> world.texts("bob", RECEIVED).equals(List.of("Are you there?")));
    }

    @Test
    void aSwappedKeyAlarmsItsOwnerAndHoldsBackItsContacts() throws IOException {
        world.introduce();
        world.join("bob2");
        world.runUntil(() -> world.clients.get("bob").view().stage() == Mailbox.Stage.KEY_SWAPPED
                && world.chat("alice").status() == Mailbox.Status.KEY_CHANGED);
        world.stop("bob");
        world.clients.get("alice").send(BOB, "Is that you?");
        world.clients.get("bob2").add(ALICE);
        IntStream.range(0, 12).forEach(step -> world.step());
        assertThat(world.texts("alice", WAITING)).containsExactly("Is that you?");
        world.clients.get("alice").trust(BOB);
        world.runUntil(() -> world.texts("alice", DELIVERED).equals(List.of("Is that you?")));
        assertThat(world.texts("bob2", RECEIVED)).containsExactly("Is that you?");

        world.stop("bob2");
        world.join("bob");
        world.runUntil(() -> world.chat("alice").status() == Mailbox.Status.KEY_CHANGED);
        world.clients.get("alice").trust(BOB);
        world.clients.get("alice").send(BOB, "Welcome back");
        world.runUntil(() -> world.texts("bob", RECEIVED).equals(List.of("Welcome back")));
    }

    @Test
    void aRestartWritesNothingAndACorrectedClockStopsNothing() throws IOException {
        world.introduce();
        world.clients.get("alice").send(BOB, "one");
        world.runUntil(() -> world.texts("alice", DELIVERED).size() == 1);
        IntStream.range(0, 15).forEach(step -> world.step());
        long letters = world.service.control().database().number("SELECT count(*) FROM letters");
        world.open("alice");
        world.open("bob");
        IntStream.range(0, 15).forEach(step -> world.step());
        assertThat(world.service.control().database().number("SELECT count(*) FROM letters"))
                .isEqualTo(letters);

        world.skews.put("bob", Duration.ofDays(400));
        IntStream.range(0, 15).forEach(step -> world.step());
        world.skews.remove("bob");
        world.clients.get("alice").send(BOB, "two");
        world.runUntil(() -> world.texts("bob", RECEIVED).size() == 2);
        world.join("bob2");
        world.runUntil(() -> world.clients.get("bob").view().stage() == Mailbox.Stage.KEY_SWAPPED);
    }

    @Test
    void afterASleepNothingIsTouchedAtOnce() throws IOException {
        world.introduce();
        world.pass(Duration.ofMinutes(9));
        world.proxy.close();
        world.clients.get("alice").dueChores().forEach(Runnable::run);
        assertThat(world.clients.get("alice").view().problems()).isEmpty();
        world.runUntil(() -> !world.clients.get("alice").view().problems().isEmpty());
    }

    @Test
    void anotherKeyForTokensIsRefused() throws IOException {
        Client alice = world.join("alice");
        world.runUntil(() -> alice.view().stage() == Mailbox.Stage.LISTED);
        world.service.control().database().update("DELETE FROM secrets");
        world.service.restart();
        world.join("bob");
        world.runUntil(() -> alice.view().problems().toString().contains("changed its key for tokens"));
        world.open("alice").add(BOB);
        IntStream.range(0, 20).forEach(step -> world.step());
        assertThat(world.chat("alice").status()).isEqualTo(Mailbox.Status.INVITED);
        assertThat(world.service.control().database().number("SELECT count(*) FROM letters"))
                .isZero();
    }

    @Test
    void aCompactedFileDoesNotTellTheOrderOfWrites() throws IOException {
        List<Integer> drops = new ArrayList<>(IntStream.range(0, 60).boxed().toList());
        for (String name : List.of("sorted", "shuffled")) {
            try (Database database = new Database(directory.resolve(name))) {
                drops.forEach(drop -> database.update(
                        "INSERT INTO letters VALUES (?, 0, 0, ?)",
                        Ints.toByteArray(drop),
                        Wire.bytes(("" + (char) ('0' + drop)).repeat(Wire.LETTER_BYTES))));
                database.compact();
                assertThat(directory.resolve(name + "-wal")).isEmptyFile();
            }
            Collections.shuffle(drops, new Random(1));
        }
        // The first 100 bytes hold counters of changes.
        byte[] sorted = Files.readAllBytes(directory.resolve("sorted"));
        assertThat(Files.readAllBytes(directory.resolve("shuffled")))
                .hasSameSizeAs(sorted)
                .endsWith(Arrays.copyOfRange(sorted, 100, sorted.length));
    }

    @Test
    void withoutItsProxyAClientTouchesNoDrop() throws IOException {
        world.join("bob");
        Client alice = world.join("alice");
        world.proxy.close();
        alice.add(BOB);
        IntStream.range(0, 15).forEach(step -> world.step());
        assertThat(world.chat("alice").status()).isEqualTo(Mailbox.Status.INVITED);
        assertThat(alice.view().problems()).singleElement().asString().contains("through the proxy at");
        assertThat(world.service.control().database().number("SELECT count(*) FROM letters"))
                .isZero();
    }

    @Test
    void codesAndTokensAreRationed() throws IOException {
        Client alice = world.open("alice");
        assertThatThrownBy(() -> alice.register(ALICE + "\r\nBcc: bob@example.org"))
                .hasMessageContaining("not an e-mail address");
        alice.register(" Alice@Example.org");
        IntStream.range(0, 5)
                .forEach(guess ->
                        assertThatThrownBy(() -> alice.confirm("0")).hasMessage("that is not the code that was sent"));
        assertThatThrownBy(() -> alice.confirm(world.codes.get(ALICE))).hasMessageContaining("expired");
        IntStream.range(0, 4).forEach(mail -> alice.register(ALICE));
        assertThatThrownBy(() -> alice.register(ALICE)).hasMessageContaining("too many codes");

        Database database = world.service.control().database();
        Registry registry = new Registry(database, Clock.systemUTC(), world.codes::put, 2);
        byte[] key = new byte[32];
        registry.sendCode(BOB);
        registry.confirm(BOB, world.codes.get(BOB), key, key);
        List<Tokens.Draft> drafts = registry.tokens().drafts(3);
        List<byte[]> blinded = Lists.transform(drafts, Tokens.Draft::blinded);
        List<byte[]> tokens = registry.tokens().finish(drafts, registry.sign(BOB, key, blinded));
        assertThat(tokens).hasSize(2).hasSameSizeAs(registry.sign(BOB, key, blinded));
        assertThatThrownBy(() -> registry.sign(BOB, key, Lists.reverse(blinded)))
                .hasMessageContaining("given out");
        Drops drops = new Drops(database, Clock.systemUTC(), registry.tokens());
        drops.put(key, tokens.get(0), new byte[Wire.LETTER_BYTES]);
        assertThatThrownBy(() -> drops.put(key, tokens.get(0), new byte[Wire.LETTER_BYTES]))
                .hasMessageContaining("spent");
        assertThatThrownBy(() -> drops.put(key, tokens.get(1), new byte[5])).hasMessageContaining("exactly 2048");
        tokens.get(1)[0] ^= 1;
        assertThatThrownBy(() -> drops.put(key, tokens.get(1), new byte[Wire.LETTER_BYTES]))
                .hasMessageContaining("not valid");
    }

    @Test
    void usersWhoShareABucketAreAllFound() throws IOException {
        Registry registry = new Registry(world.service.control().database(), Clock.systemUTC(), world.codes::put, 2);
        List<String> users = IntStream.range(0, 100)
                .mapToObj(i -> "user" + i + "@example.org")
                .toList();
        for (String user : users) {
            registry.sendCode(user);
            registry.confirm(user, world.codes.get(user), Arrays.copyOf(Wire.bytes(user), 32), new byte[32]);
        }
        world.join("alice");
        try (PirClient mirrors = Directory.connect(world.service.network(), Options.defaults())) {
            Directory keys = Directory.read(mirrors);
            assertThat(keys.buckets()).isEqualTo(2);
            assertThat(keys.lookUp(
                            mirrors,
                            ImmutableList.<String>builder()
                                    .addAll(users)
                                    .add(BOB)
                                    .build(),
                            2))
                    .hasSize(100)
                    .allSatisfy((user, key) -> assertThat(Wire.text(key)).startsWith(user));
        }
    }
}
