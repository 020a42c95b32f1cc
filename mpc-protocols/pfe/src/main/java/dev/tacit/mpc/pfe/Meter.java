package dev.tacit.mpc.pfe;

import dev.tacit.mpc.Stats;
import dev.tacit.mpc.spi.Channel;
import java.time.Duration;
import java.util.function.Supplier;

/** Adds up the time of a run's two phases, and the bytes that it sent. For one thread. */
final class Meter {
    private final Channel channel;
    private final long sentBefore;
    private Duration setup = Duration.ZERO;
    private Duration online = Duration.ZERO;
    private long sent;
    private long rounds;

    Meter(Channel channel) {
        this.channel = channel;
        this.sentBefore = channel.traffic().sent();
    }

    <T> T setup(Supplier<T> phase) {
        long start = System.nanoTime();
        T result = phase.get();
        setup = Duration.ofNanos(System.nanoTime() - start);
        sent = channel.traffic().sent() - sentBefore;
        return result;
    }

    void online(Runnable phase) {
        long start = System.nanoTime();
        long roundsBefore = channel.traffic().rounds();
        phase.run();
        online = Duration.ofNanos(System.nanoTime() - start);
        rounds = channel.traffic().rounds() - roundsBefore;
        sent = channel.traffic().sent() - sentBefore;
    }

    Stats stats(FunctionShape shape) {
        return new Stats(setup, online, sent, rounds, shape.gates());
    }
}
