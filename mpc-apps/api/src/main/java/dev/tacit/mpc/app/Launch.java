package dev.tacit.mpc.app;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Where and how a task runs: as one party of a network, or as every party on loopback. Threads may share it. */
public final class Launch {
    /** The one party that this process is. */
    public record Seat(Network network, Identity identity) {
        /** Returns the party's position. */
        public int index() {
            return network.indexOf(identity);
        }
    }

    /** What the parties of this process got, by position, and their stats together, with the bytes of connecting. */
    public record Outcome<T>(Map<Integer, T> byParty, Stats stats) {}

    private final Options options;
    private final Optional<Seat> seat;
    private final Consumer<String> notices;

    /** Describes a launch. Notices are for people, and go beside the result. */
    public Launch(Options options, Optional<Seat> seat, Consumer<String> notices) {
        this.options = options;
        this.seat = seat;
        this.notices = notices;
    }

    /** Returns the options of the command line. */
    public Options options() {
        return options;
    }

    /** Returns this launch with a public choice that the parties compare when they connect. */
    public Launch withSetting(String name, String value) {
        return new Launch(options.withSetting(name, value), seat, notices);
    }

    /** Returns the party that {@code --network} and {@code --party} name, or empty if all run here. */
    public Optional<Seat> seat() {
        return seat;
    }

    /** Returns whether this process plays a party, and so needs its input. */
    public boolean plays(int party) {
        return seat.map(only -> only.index() == party).orElse(true);
    }

    /** Refuses an option that is missing although this process plays its party, or given although it does not. */
    public void checkOwnInput(int party, String option, boolean given) {
        checkArgument(given || !plays(party), "%s is missing", option);
        checkArgument(
                !given || plays(party),
                "%s is the secret of party %s in the network file; leave it out here",
                option,
                party + 1);
    }

    /** Tells the user something that is not the result, such as a warning. */
    public void notice(String line) {
        notices.accept(line);
    }

    /** Runs one program. The inputs are asked for only for the parties of this process, and checked before connecting. */
    public Outcome<Outputs> run(Program program, int parties, IntFunction<Inputs> inputs) {
        Map<Integer, Inputs> own = IntStream.range(0, parties)
                .filter(this::plays)
                .boxed()
                .collect(Collectors.toMap(party -> party, inputs::apply));
        own.forEach((party, given) -> program.check(given, Party.of(party), parties));
        return play(
                parties,
                session ->
                        session.run(program, requireNonNull(own.get(session.me().index()))),
                Outputs::stats);
    }

    /** Connects the parties of this process and times a role that exchanges messages between its programs. */
    public <T> Outcome<T> play(int parties, Function<Session, T> role) {
        Outcome<Map.Entry<T, Stats>> timed = play(
                parties,
                session -> {
                    long start = System.nanoTime();
                    long roundsBefore = session.traffic().rounds();
                    T result = role.apply(session);
                    Stats programs = session.stats();
                    Duration online =
                            Duration.ofNanos(System.nanoTime() - start).minus(programs.setup());
                    return Map.entry(
                            result,
                            new Stats(
                                    programs.setup(),
                                    online,
                                    0,
                                    session.traffic().rounds() - roundsBefore,
                                    programs.andGates()));
                },
                Map.Entry::getValue);
        return new Outcome<>(Maps.transformValues(timed.byParty(), Map.Entry::getKey), timed.stats());
    }

    /** Connects the parties of this process and gives each its session. */
    public <T> Outcome<T> play(int parties, Function<Session, T> role, Function<T, Stats> statsOf) {
        Map<Integer, T> results = Collections.synchronizedMap(new TreeMap<>());
        Function<Session, Stats> measured = session -> {
            T result = role.apply(session);
            results.put(session.me().index(), result);
            Stats stats = statsOf.apply(result);
            return new Stats(stats.setup(), stats.online(), session.traffic().sent(), stats.rounds(), stats.andGates());
        };
        if (seat.isEmpty()) {
            return new Outcome<>(results, Report.together(Loopback.run(parties, options, measured)));
        }
        Network network = seat.get().network();
        checkArgument(
                network.peers().size() == parties,
                "this run has %s parties, and the network file lists %s",
                parties,
                network.peers().size());
        try (Session session = Session.open(network, seat.get().identity(), options)) {
            return new Outcome<>(results, measured.apply(session));
        }
    }
}
