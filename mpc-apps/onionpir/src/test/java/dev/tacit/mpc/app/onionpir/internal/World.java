package dev.tacit.mpc.app.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.onionpir.internal.Client;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.spi.Messaging;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A service, a proxy and clients whose clocks move, and whose chores run, only when a test says so. */
final class World implements AutoCloseable {
    static final Duration LOOKUP = Duration.ofMinutes(10);
    static final Duration POLL = Duration.ofMinutes(1);

    final Map<String, String> codes = new HashMap<>();
    final Map<String, Client> clients = new LinkedHashMap<>();
    final Map<String, Duration> skews = new HashMap<>();
    final LocalService service;
    final StandInProxy proxy;
    /** Stands between the proxy and the control server. */
    Supplier<InetSocketAddress> behindTheProxy;

    /** How long clients that start from now on wait for a server. */
    Duration patience = Duration.ofSeconds(20);

    private final Path directory;
    private final Options options = Options.defaults().withTimeout(Duration.ofSeconds(20));
    private volatile Instant now = Instant.parse("2030-01-01T12:00:00Z");

    World(Path directory) throws IOException {
        this.directory = directory;
        this.service = new LocalService(
                new ControlServer.Settings(directory.resolve("control"), codes::put, 2, 60, Duration.ofHours(1)),
                options,
                clock(""));
        this.behindTheProxy = () -> service.control().address();
        this.proxy = new StandInProxy(() -> behindTheProxy.get());
    }

    static String address(String name) {
        return name.replaceFirst("\\d$", "") + "@example.org";
    }

    /** Starts a client, or starts it again from its files. */
    Client open(String name) throws IOException {
        stop(name);
        clients.put(
                name,
                new Client(
                        new Messaging.Settings(
                                directory.resolve(name),
                                service.network(),
                                Messaging.Route.socks(proxy.address()),
                                LOOKUP,
                                POLL,
                                options.withTimeout(patience)),
                        clock(name)));
        return clients.get(name);
    }

    void stop(String name) {
        Optional.ofNullable(clients.remove(name)).ifPresent(Client::close);
    }

    Client join(String name) throws IOException {
        Client client = open(name);
        client.register(address(name));
        client.confirm(codes.get(address(name)));
        service.publish();
        return client;
    }

    void introduce() throws IOException {
        join("alice");
        join("bob");
        clients.get("alice").add(address("bob"));
        runUntil(() -> !clients.get("bob").view().requests().isEmpty());
        clients.get("bob").add(address("alice"));
        runUntil(() -> chat("alice").status() == Mailbox.Status.CONNECTED
                && chat("bob").status() == Mailbox.Status.CONNECTED);
    }

    Mailbox.Conversation chat(String name) {
        return clients.get(name).view().conversations().get(0);
    }

    List<String> texts(String name, Mailbox.Delivery delivery) {
        return chat(name).messages().stream()
                .filter(message -> message.delivery() == delivery)
                .map(Mailbox.Message::text)
                .toList();
    }

    void pass(Duration time) {
        now = now.plus(time);
    }

    void step() {
        pass(POLL.multipliedBy(2));
        clients.values().forEach(client -> client.dueChores().forEach(Runnable::run));
    }

    void runUntil(BooleanSupplier condition) {
        for (int steps = 0; !condition.getAsBoolean(); steps++) {
            assertThat(steps)
                    .as(
                            "steps, with %s",
                            clients.values().stream().map(Client::view).toList())
                    .isLessThan(1500);
            step();
        }
    }

    @Override
    public void close() throws IOException {
        clients.values().forEach(Client::close);
        proxy.close();
        service.close();
    }

    private Clock clock(String name) {
        return ((InstantSource) () -> now.plus(skews.getOrDefault(name, Duration.ZERO))).withZone(ZoneOffset.UTC);
    }
}
