package dev.tacit.mpc.sixpack.internal.service;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.PeerException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/** The threads of a service, and how it waits. An interrupt stops a service. */
final class Threads {
    private static final Duration RETRY = Duration.ofMillis(300);

    private Threads() {}

    static ThreadFactory named(String name) {
        return new ThreadFactoryBuilder()
                .setNameFormat(name + "-%d")
                .setDaemon(true)
                .build();
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw new CancellationException("the service was stopped");
        }
    }

    static void stop(ExecutorService threads) {
        threads.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(threads);
    }

    /** Makes attempt after attempt until this thread is interrupted. A failure that repeats is logged once. */
    static void persist(Runnable attempt, Consumer<String> log) {
        String last = "";
        try {
            while (true) {
                long start = System.nanoTime();
                try {
                    attempt.run();
                    last = "";
                } catch (PeerException e) {
                    String failure = String.valueOf(e.getMessage());
                    if (!failure.equals(last) || System.nanoTime() - start > 10 * RETRY.toNanos()) {
                        log.accept("Connecting again: " + failure + ".");
                    }
                    last = failure;
                    pause(RETRY);
                }
            }
        } catch (CancellationException stopped) {
            Thread.interrupted();
            log.accept("Stopping.");
        }
    }
}
