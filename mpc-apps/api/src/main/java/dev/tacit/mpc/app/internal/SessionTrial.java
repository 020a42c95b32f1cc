package dev.tacit.mpc.app.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.app.Benchmark;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A trial in which every party plays a role on its session, and the results are checked afterwards. */
public final class SessionTrial<T> implements Benchmark.Trial {
    private final List<Session> sessions;
    private final long units;
    private final Function<Session, T> role;
    private final Predicate<List<T>> isRight;

    /** Connects the parties. The check gets their results in order, and is not timed. */
    public SessionTrial(
            int parties, Options options, long units, Function<Session, T> role, Predicate<List<T>> isRight) {
        this.sessions = Loopback.open(parties, options);
        this.units = units;
        this.role = role;
        this.isRight = isRight;
    }

    @Override
    public Benchmark.Sample run() {
        long sentBefore = sent();
        long start = System.nanoTime();
        List<T> results = Loopback.runRoles(sessions.stream()
                .<Supplier<T>>map(session -> () -> role.apply(session))
                .toList());
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        checkState(isRight.test(results), "the benchmark computed a wrong result");
        return new Benchmark.Sample(units, elapsed, sent() - sentBefore);
    }

    @Override
    public void close() {
        sessions.forEach(Session::close);
    }

    private long sent() {
        return sessions.stream().mapToLong(session -> session.traffic().sent()).sum();
    }
}
