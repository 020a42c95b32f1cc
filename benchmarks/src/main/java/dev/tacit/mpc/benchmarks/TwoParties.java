package dev.tacit.mpc.benchmarks;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Session;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Two connected parties on loopback. Connecting and base OTs are not timed. */
public abstract class TwoParties extends OnEachKernel {
    @Param({"true", "false"})
    public boolean tls;

    private List<Session> sessions = List.of();

    @Setup
    public void connect() {
        Options options = Options.defaults().withKernel(chosenKernel());
        sessions = Loopback.open(2, tls ? options : options.withInsecurePlaintext());
        connected();
    }

    /** Sets up what needs the sessions. */
    void connected() {}

    @TearDown
    public void disconnect() {
        sessions.forEach(Session::close);
    }

    final <T> List<T> play(Function<Session, T> first, Function<Session, T> second) {
        return Loopback.runRoles(
                List.<Supplier<T>>of(() -> first.apply(sessions.get(0)), () -> second.apply(sessions.get(1))));
    }
}
