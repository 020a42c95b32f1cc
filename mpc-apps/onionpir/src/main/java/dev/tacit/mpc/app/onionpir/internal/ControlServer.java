package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.Closer;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.onionpir.internal.Address;
import dev.tacit.mpc.onionpir.internal.PrivateDirectory;
import dev.tacit.mpc.onionpir.internal.Tokens;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/** Registers users, publishes their keys, signs their tokens and keeps the dead drops. It logs nothing about a caller. */
final class ControlServer implements AutoCloseable {
    // Through Tor many clients share an address, so no address gets less than all.
    private static final ServerLimits LIMITS = new ServerLimits(2048, 2048, 20_000);
    // A mail or a guess at its code, and a signature, count for so many reads.
    private static final int CODE_COST = 2000;
    private static final int SIGNATURE_COST = 40;

    /**
     * What its operator has decided.
     *
     * @param mailer takes an address and its code
     * @param redundancy how many mirrors must collude to learn a lookup
     */
    record Settings(
            Path directory,
            BiConsumer<String, String> mailer,
            int redundancy,
            int tokensPerDay,
            Duration publishInterval) {}

    private final List<Peer> mirrors;
    private final Closer closer = Closer.create();
    private final AtomicLong compacted = new AtomicLong();
    private final Database database;
    private final Registry registry;
    private final Drops drops;
    private final Publisher publisher;
    private final OpenServer server;

    ControlServer(Settings settings, Launch.Seat seat, InetSocketAddress address, Options options, Clock clock)
            throws IOException {
        List<Peer> peers = seat.network().peers();
        checkArgument(
                seat.index() == 0 && peers.size() >= 3,
                "the network file must list the control server and then at least two mirrors");
        this.mirrors = peers.subList(1, peers.size());
        try {
            closer.register(PrivateDirectory.lock(settings.directory()));
            this.database = new Database(settings.directory().resolve("server.db"));
            closer.register(database::close);
            this.registry = new Registry(database, clock, settings.mailer(), settings.tokensPerDay());
            this.drops = new Drops(database, clock, registry.tokens());
            this.publisher = new Publisher(registry, settings, seat);
            publisher.publish();
            this.server = OpenServer.start(address, seat.identity(), mirrors, options, Wire.TOPIC, LIMITS, this::serve);
            closer.register(server::close);
            closer.register(new Repeated("Publishing", settings.publishInterval(), this::tidy));
        } catch (IOException | RuntimeException e) {
            closer.close();
            throw e;
        }
    }

    InetSocketAddress address() {
        return server.address();
    }

    Database database() {
        return database;
    }

    /** What it does once every interval. */
    void tidy() throws IOException {
        publisher.publish();
        long today = Drops.day(drops.clock());
        if (compacted.get() != today) {
            drops.deleteExpired();
            database.compact();
            compacted.set(today);
        }
        database.checkpoint();
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }

    private void serve(OpenServer.Caller caller) {
        Channel channel = caller.channel();
        while (true) {
            byte[] request = Wire.receive(channel);
            try {
                List<byte[]> fields = Wire.decode(request);
                if (request[0] == Wire.MIRROR
                        && fields.size() == 1
                        && caller.peer().isPresent()) {
                    publisher.serve(channel, mirrors.indexOf(caller.peer().get()), Wire.text(fields.get(0)));
                } else {
                    channel.send(Wire.encode(0, answer(caller, request[0], fields)));
                }
            } catch (IllegalArgumentException refusal) {
                channel.send(Wire.encode(1, List.of(Wire.bytes(String.valueOf(refusal.getMessage())))));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private List<byte[]> answer(OpenServer.Caller caller, byte operation, List<byte[]> fields) {
        caller.spend(
                switch (operation) {
                    case Wire.REGISTER, Wire.CONFIRM -> CODE_COST;
                    case Wire.TOKENS -> 1 + SIGNATURE_COST * Math.min(fields.size(), Tokens.MAX_PER_DAY);
                    default -> 1;
                });
        if (operation == Wire.REGISTER && fields.size() == 1) {
            registry.sendCode(Address.of(Wire.text(fields.get(0))));
        } else if (operation == Wire.CONFIRM && fields.size() == 4) {
            registry.confirm(
                    Address.of(Wire.text(fields.get(0))), Wire.text(fields.get(1)), fields.get(2), fields.get(3));
        } else if (operation == Wire.TOKENS && fields.size() > 2) {
            return registry.sign(Address.of(Wire.text(fields.get(0))), fields.get(1), fields.subList(2, fields.size()));
        } else if (operation == Wire.PUT && fields.size() == 3) {
            drops.put(fields.get(0), fields.get(1), fields.get(2));
        } else {
            checkArgument(operation == Wire.GET && fields.size() == 2, "the request is garbled");
            return drops.get(fields.get(0), Longs.fromByteArray(fields.get(1)));
        }
        return List.of();
    }
}
