package dev.tacit.mpc.testkit;

import static java.util.Objects.requireNonNull;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/**
 * Runs an exchange again and again over a link that suffers each {@link Relay.Fault} at seeded offsets. Every run must end
 * with the right result or the typed error.
 */
public final class LinkDrill {
    private static final Duration GENEROUS = Duration.ofSeconds(60);
    private static final Duration BRIEF = Duration.ofSeconds(2);
    private static final int WAITING_AT_ONCE = 16;

    /** A protocol from connecting to its checked result. Several threads run it at once. */
    @FunctionalInterface
    public interface Exchange {
        /** Returns if the result was right, and throws what a role threw. */
        void run(Trial trial) throws Exception;
    }

    /** One run, and its fault. */
    public static final class Trial {
        private final Relay.Fault fault;
        private final long offset;
        private final Duration timeout;
        private volatile @Nullable Relay relay;

        private Trial(Relay.Fault fault, long offset, Duration timeout) {
            this.fault = fault;
            this.offset = offset;
            this.timeout = timeout;
        }

        /** Returns the timeout that the roles must use. */
        public Duration timeout() {
            return timeout;
        }

        /** Returns the address to dial in place of a listener's. The offset counts all connections to it. */
        public InetSocketAddress through(InetSocketAddress listener) {
            Assertions.assertNull(relay, "a trial damages one link");
            relay = new Relay(listener);
            relay.inject(fault, offset);
            return relay.address();
        }

        @Override
        public String toString() {
            return fault + " at byte " + offset;
        }
    }

    private final Class<? extends Exception> typed;
    private final Exchange exchange;

    private LinkDrill(Class<? extends Exception> typed, Exchange exchange) {
        this.typed = typed;
        this.exchange = exchange;
    }

    /**
     * Drills every fault at so many offsets, and prints the counts. Two of three offsets are uniform over the exchange,
     * and the third over their logarithm, which reaches the handshake.
     */
    public static void run(String name, int offsets, Class<? extends Exception> typed, Exchange exchange)
            throws Exception {
        LinkDrill drill = new LinkDrill(typed, exchange);
        long bytes = drill.undamagedBytes();
        Random random = new Random(name.hashCode());
        // A stalled run mostly waits, so the next start meanwhile; the others keep the processors busy.
        ExecutorService threads = Executors.newFixedThreadPool(WAITING_AT_ONCE);
        Semaphore busy = new Semaphore(Math.min(4, Runtime.getRuntime().availableProcessors()));
        try {
            List<Future<Boolean>> runs = new ArrayList<>();
            for (Relay.Fault fault :
                    List.of(Relay.Fault.STALL, Relay.Fault.GARBLE, Relay.Fault.TRUNCATE, Relay.Fault.CUT)) {
                for (int i = 0; i < offsets; i++) {
                    long offset = i % 3 == 0
                            ? (long) Math.pow((double) bytes, random.nextDouble()) - 1
                            : random.nextLong(bytes);
                    runs.add(threads.submit(() -> drill.fails(fault, offset, busy)));
                }
            }
            int errors = 0;
            for (Future<Boolean> run : runs) {
                errors += run.get() ? 1 : 0;
            }
            Assertions.assertTrue(errors > 0, "no fault was noticed");
            System.out.println("Link drill, " + name + ": " + bytes + " bytes, " + runs.size() + " faults, " + errors
                    + " typed errors, " + (runs.size() - errors) + " right results");
        } finally {
            threads.shutdownNow();
        }
    }

    private long undamagedBytes() throws Exception {
        Trial trial = new Trial(Relay.Fault.CUT, Long.MAX_VALUE, GENEROUS);
        try {
            exchange.run(trial);
        } finally {
            requireNonNull(trial.relay).close();
        }
        return (long) trial.relay.bytes(true).length + trial.relay.bytes(false).length;
    }

    /** Only a run that met its fault counts. One may end sooner: keep-alives vary, and a loaded machine runs out of time. */
    private boolean fails(Relay.Fault fault, long offset, Semaphore busy) throws InterruptedException {
        Trial trial = new Trial(fault, offset, BRIEF);
        while (true) {
            boolean failed = attempt(trial, busy);
            if (trial.relay != null && trial.relay.struck()) {
                return failed;
            }
            Assertions.assertTrue(trial.timeout.compareTo(GENEROUS) < 0, "it fails before " + trial);
            trial = failed
                    ? new Trial(fault, trial.offset, trial.timeout.multipliedBy(2))
                    : new Trial(fault, trial.offset * 9 / 10, trial.timeout);
        }
    }

    private boolean attempt(Trial trial, Semaphore busy) throws InterruptedException {
        FutureTask<Boolean> failed = new FutureTask<>(() -> {
            exchange.run(trial);
            return false;
        });
        busy.acquire();
        Thread thread = new Thread(failed, "drill");
        thread.setDaemon(true);
        thread.start();
        long deadline =
                System.nanoTime() + GENEROUS.plus(trial.timeout.multipliedBy(4)).toNanos();
        try {
            try {
                while (thread.isAlive()
                        && !(trial.relay != null && trial.relay.struck())
                        && System.nanoTime() - deadline < 0) {
                    thread.join(5);
                }
            } finally {
                busy.release();
            }
            return failed.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            return typed.isInstance(e.getCause())
                    || Assertions.<Boolean>fail(trial + ": " + e.getCause(), e.getCause());
        } catch (TimeoutException e) {
            Throwable where = new Throwable("waiting here");
            where.setStackTrace(thread.getStackTrace());
            thread.interrupt();
            return Assertions.fail(trial + ": hangs", where);
        } finally {
            if (trial.relay != null) {
                trial.relay.close();
            }
        }
    }
}
