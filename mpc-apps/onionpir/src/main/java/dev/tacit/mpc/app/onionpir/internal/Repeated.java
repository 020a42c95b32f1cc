package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Does something at an interval on a thread of its own, and logs a failure when it is a new one. */
final class Repeated implements Closeable {
    /** One turn. */
    interface Work {
        void run() throws IOException;
    }

    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("tacit-repeated")
                    .build());
    private String complaint = "";

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    Repeated(String what, Duration interval, Work work) {
        checkArgument(interval.toMillis() > 0, "an interval must be positive");
        thread.scheduleWithFixedDelay(
                () -> turn(what, work), interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        thread.shutdownNow();
        Uninterruptibles.awaitTerminationUninterruptibly(thread);
    }

    private void turn(String what, Work work) {
        try {
            work.run();
            complaint = "";
        } catch (IOException | RuntimeException e) {
            if (!thread.isShutdown() && !complaint.equals(e.toString())) {
                System.getLogger("dev.tacit.mpc")
                        .log(System.Logger.Level.WARNING, what + " failed and will be tried again: " + e.getMessage());
            }
            complaint = e.toString();
        }
    }
}
