package dev.tacit.mpc.app;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.spi.Plugin;
import java.time.Duration;
import java.util.ServiceLoader;

/** A workload for {@code bench NAME}, found through {@link ServiceLoader}. It has no state, and threads may share it. */
public interface Benchmark extends Plugin {
    /**
     * One timed repetition.
     *
     * @param units how much work it did
     * @param bytes what all parties sent
     */
    record Sample(long units, Duration elapsed, long bytes) {}

    /** Connected parties that can repeat the workload. For one thread. */
    interface Trial extends AutoCloseable {
        /** Runs it once, with its setup, and throws {@link IllegalStateException} if the result is wrong. */
        Sample run();

        @Override
        void close();
    }

    /** A workload that comes in larger sizes too. */
    interface Scalable extends Benchmark {
        /** Connects the parties for a workload that is so many times as large. */
        Trial start(Options options, int scale);

        @Override
        default Trial start(Options options) {
            return start(options, 1);
        }
    }

    /** Returns one line that says what is timed. */
    String workload();

    /** Returns what is counted, in the singular. */
    String unit();

    /** Connects the parties on loopback, which is not timed. */
    Trial start(Options options);
}
