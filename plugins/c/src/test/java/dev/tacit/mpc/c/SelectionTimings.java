package dev.tacit.mpc.c;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.testkit.Relay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Times C programs under each choice of sharings, beside the predictions. The arguments are {@code lan} for loopback or
 * {@code wan} for a relay of 100 ms and 100 Mbit/s, and then the files. {@code -Dseconds} is the time for each file,
 * and {@code -Dwithin} how many times slower than the best a choice may be predicted and still be run.
 */
final class SelectionTimings {
    private static final List<String> PROTOCOLS = List.of("auto", "gmw", "yao", "arithmetic+gmw", "arithmetic+yao");

    private SelectionTimings() {}

    public static void main(String[] arguments) throws IOException {
        boolean wan = arguments[0].equals("wan");
        List<Identity> identities = List.of(Identity.generate("a"), Identity.generate("b"));
        List<Peer> peers = identities.stream()
                .map(id -> Peer.of(id.toString(), id.certificate()))
                .toList();
        try (Listener listener = Listener.bind(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        identities.get(0),
                        peers,
                        Options.defaults());
                Relay relay = new Relay(listener.address(), Duration.ofMillis(100), 100)) {
            Network network =
                    Network.of(List.of(peers.get(0).at(wan ? relay.address() : listener.address()), peers.get(1)));
            List<Session> sessions = Loopback.runRoles(List.<Supplier<Session>>of(
                    () -> listener.join(network), () -> Session.open(network, identities.get(1))));
            for (String file : List.of(arguments).subList(1, arguments.length)) {
                Program program = Circuit.read(Path.of(file))
                        .program(2)
                        .tunedFor(wan ? Profile.WAN : Profile.LAN, Program.Objective.TOTAL_TIME);
                List<Timing> timings = PROTOCOLS.stream()
                        .flatMap(protocol -> Timing.of(protocol, program).stream())
                        .toList();
                long best = timings.stream()
                        .mapToLong(timing -> timing.predicted)
                        .min()
                        .orElseThrow();
                // Taking turns spreads the JVM's warming up, and any noise, over all of them.
                long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong("seconds", 10));
                do {
                    timings.stream()
                            .filter(timing -> timing.predicted < Long.getLong("within", 10) * best)
                            .forEachOrdered(timing -> timing.run(sessions));
                } while (System.nanoTime() < end);
                timings.forEach(
                        timing -> System.out.printf("%-14s %s%n", Path.of(file).getFileName(), timing));
            }
            sessions.forEach(Session::close);
        }
    }

    static Program under(String protocol, Program program) {
        return protocol.equals("auto")
                ? program
                : program.among(Stream.of(protocol.split("\\+"))
                        .map(name -> Plugins.named(Sharing.class, name))
                        .toList());
    }

    private static final class Timing {
        private final String protocol;
        private final Program program;
        private final long predicted;
        private long fastest = Long.MAX_VALUE;
        private long bytes;

        private Timing(String protocol, Program program) {
            this.protocol = protocol;
            this.program = program;
            this.predicted = program.forecast(2).total().toNanos();
        }

        static Optional<Timing> of(String protocol, Program program) {
            try {
                return Optional.of(new Timing(protocol, under(protocol, program)));
            } catch (IllegalArgumentException beyondALimit) {
                return Optional.empty();
            }
        }

        void run(List<Session> sessions) {
            List<Stats> parties = Loopback.runRoles(sessions.stream()
                    .<Supplier<Stats>>map(session -> () ->
                            session.run(program, zeros(program, session.me())).stats())
                    .toList());
            bytes = parties.stream().mapToLong(Stats::bytes).sum();
            fastest = Math.min(
                    fastest,
                    parties.stream()
                            .mapToLong(
                                    stats -> stats.setup().plus(stats.online()).toNanos())
                            .max()
                            .orElseThrow());
        }

        @Override
        public String toString() {
            Cost cost = program.cost(2);
            return String.format(
                    Locale.ROOT,
                    "%-15s %,12d gates %,7d rounds %,14d bytes %,9.1f ms predicted; %s",
                    protocol,
                    cost.andGates() + cost.multiplications(),
                    cost.rounds(),
                    cost.bytes(),
                    predicted / 1e6,
                    bytes == 0
                            ? "not run"
                            : String.format(Locale.ROOT, "measured %,.1f ms, %,d bytes", fastest / 1e6, bytes));
        }
    }

    private static Inputs zeros(Program program, Party party) {
        Inputs inputs = Inputs.none();
        for (Program.Input input : program.inputs()) {
            inputs = input.owner().orElseThrow().equals(party)
                    ? inputs.and(input.name(), new long[input.lanes()])
                    : inputs;
        }
        return inputs;
    }
}
