package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.app.internal.UntilStopped;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.spi.Messaging;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Starts the whole messenger on loopback, has two sample users talk, and shows what the control server has kept. */
public final class OnionPirApp implements App {
    private static final String BANNER = "A sample on one machine, with a stand-in for Tor. It is not anonymous.";
    private static final List<String> USERS = List.of("alice@example.org", "bob@example.org");
    private static final Duration PACE = Duration.ofMillis(400);

    @Option(names = "--serve", description = "Stay up afterwards, with both users' chat pages.")
    private boolean serve;

    @Override
    public String name() {
        return "onionpir";
    }

    @Override
    public String summary() {
        return "Let two users chat through servers that cannot tell who talks to whom.";
    }

    @Override
    public List<String> examples() {
        return List.of("run --app onionpir --serve");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(
                launch.seat().isEmpty(),
                "for one role per process, use onionpir server, onionpir mirror and onionpir client");
        launch.notice("Using two built-in sample users. " + BANNER);
        Map<String, String> codes = new ConcurrentHashMap<>();
        try (ScratchDirectory scratch = ScratchDirectory.create();
                LocalService service = new LocalService(
                        new ControlServer.Settings(
                                scratch.path().resolve("control"),
                                codes::put,
                                2,
                                serve ? 500 : 40,
                                Duration.ofMinutes(5)),
                        launch.options(),
                        Clock.systemUTC());
                StandInProxy proxy = new StandInProxy(() -> service.control().address());
                Mailbox alice = open(scratch.path().resolve("alice"), service, proxy, launch);
                Mailbox bob = open(scratch.path().resolve("bob"), service, proxy, launch)) {
            Streams.forEachPair(Stream.of(alice, bob), USERS.stream(), (user, address) -> {
                user.register(address);
                user.confirm(requireNonNull(codes.get(address)));
            });
            service.publish();
            converse(alice, bob, launch.options().timeout());
            Report report = report(
                    alice.view().conversations().get(0), service.control().database(), proxy);
            if (!serve) {
                return report;
            }
            report.lines().forEach(launch::notice);
            try (ChatPage first = new ChatPage(alice, 0, BANNER);
                    ChatPage second = new ChatPage(bob, 0, BANNER)) {
                return UntilStopped.run(launch, "Alice's page: " + first.url() + "\nBob's page:   " + second.url());
            }
        }
    }

    private static Mailbox open(Path directory, LocalService service, StandInProxy proxy, Launch launch)
            throws IOException {
        return ClientCommand.open(new Messaging.Settings(
                directory,
                service.network(),
                Messaging.Route.socks(proxy.address()),
                PACE.multipliedBy(3),
                PACE,
                launch.options()));
    }

    private static void converse(Mailbox alice, Mailbox bob, Duration timeout) {
        alice.add(USERS.get(1));
        alice.send(USERS.get(1), "Lunch at noon?");
        await(bob, view -> !view.requests().isEmpty(), timeout);
        bob.add(USERS.get(0));
        await(bob, view -> !view.conversations().get(0).messages().isEmpty(), timeout);
        bob.send(USERS.get(0), "Gladly. The usual place.");
        await(alice, view -> view.conversations().get(0).messages().size() == 2, timeout);
    }

    private static void await(Mailbox user, Predicate<Mailbox.View> condition, Duration timeout) {
        for (long start = System.nanoTime();
                !condition.test(user.view());
                Uninterruptibles.sleepUninterruptibly(PACE.dividedBy(8))) {
            if (System.nanoTime() - start > timeout.toNanos()) {
                throw new PeerException(
                        user.view().address(),
                        "heard nothing in time " + user.view().problems());
            }
        }
    }

    private static Report report(Mailbox.Conversation chat, Database seen, StandInProxy proxy) {
        List<String> said = chat.messages().stream()
                .map(message ->
                        USERS.get(message.delivery() == Mailbox.Delivery.RECEIVED ? 1 : 0) + ": " + message.text())
                .toList();
        List<String> users = seen.query(row -> row.getString(1), "SELECT address FROM users");
        Map<String, Integer> drops = ImmutableMap.copyOf(seen.query(
                row -> Map.entry(HexFormat.of().formatHex(row.getBytes(1), 0, 8), row.getInt(2)),
                "SELECT dead_drop, count(*) FROM letters GROUP BY dead_drop"));
        List<String> lines = new ArrayList<>(said);
        lines.add("");
        lines.add("The control server knows that " + String.join(" and ", users)
                + " are registered, and holds these drops:");
        drops.forEach((drop, count) ->
                lines.add("  " + drop + "...  " + count + " x " + Wire.LETTER_BYTES + " sealed bytes"));
        lines.add("They were read and written under " + proxy.credentials().size()
                + " different SOCKS credentials, which Tor would keep on different circuits.");
        lines.add("Each mirror saw the same number of random-looking queries from both users, at a fixed interval.");
        return Report.of(
                ImmutableMap.of(
                        "messages",
                        said,
                        "users",
                        users,
                        "drops",
                        drops,
                        "circuits",
                        proxy.credentials().size()),
                lines);
    }
}
