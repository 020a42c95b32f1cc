package dev.tacit.mpc.spark.internal;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The conversation of the two drivers, in which each message of one answers the same message of the other. */
public final class Drivers implements AutoCloseable {
    private static final int MAX_MESSAGE = 4 << 20;
    private static final int MAX_SHOWN = 100;
    private static final Duration TICK = Duration.ofMillis(200);
    private static final String STOP = "\0";
    private static final String RUNNING = "running";
    private static final String DONE = "done";
    private static final String FAILED = "failed";

    private final Session session;
    private final Channel channel;

    public Drivers(Session session) {
        this.session = session;
        this.channel = session.channel(Party.of(1 - session.me().index()), "spark 1");
    }

    public Session session() {
        return session;
    }

    /** Does joint work. If it fails the session ends, and the other side hears that it did but not why. */
    public <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            try (session) {
                send(STOP);
            } catch (PeerException gone) {
                e.addSuppressed(gone);
            }
            throw e;
        }
    }

    /** Refuses a public term that the other side does not share. */
    public void agree(String what, String ours) {
        String theirs = exchange(ours);
        if (!theirs.equals(ours)) {
            String shown = Ascii.truncate(theirs, MAX_SHOWN, "...").replaceAll("[^ -~]", "?");
            throw blame("disagrees on " + what + ": it has '" + shown + "' and this side '" + ours + "'");
        }
    }

    @Override
    public void close() {
        session.close();
    }

    String exchange(String ours) {
        send(ours);
        try (Buffer message = channel.receiveAtMost(MAX_MESSAGE)) {
            String theirs = new String(message.toByteArray(), StandardCharsets.UTF_8);
            if (theirs.equals(STOP)) {
                throw blame("stopped with an error of its own, which its driver shows");
            }
            return theirs;
        }
    }

    /** Exchanges lists of words, and takes only so many in return. */
    List<String> exchange(List<String> ours, int expected) {
        List<String> theirs = Splitter.on(' ').omitEmptyStrings().splitToList(exchange(String.join(" ", ours)));
        if (theirs.size() != expected) {
            throw blame("is out of step; the drivers must make the same calls");
        }
        return theirs;
    }

    /**
     * Waits until both sides' work has ended, however long it takes: they keep telling each other how it stands.
     *
     * @return false as soon as either side's has failed
     */
    boolean awaitBoth(Progress progress) {
        while (true) {
            String ours = progress.after(TICK).map(ok -> ok ? DONE : FAILED).orElse(RUNNING);
            List<String> both = List.of(ours, exchange(ours));
            if (!List.of(RUNNING, DONE, FAILED).containsAll(both)) {
                throw blame("is out of step; the drivers must make the same calls");
            }
            if (both.contains(FAILED) || !both.contains(RUNNING)) {
                return !both.contains(FAILED);
            }
        }
    }

    /** Waits for a job that has no second try. */
    <T> T await(SparkJob<T> job) {
        try (job) {
            // A failed job throws here, which stops the other side too.
            if (!awaitBoth(wait -> job.after(wait).map(ok -> job.result() != null))) {
                throw blame("is out of step; the drivers must make the same calls");
            }
            return job.result();
        }
    }

    PeerException blame(String problem) {
        return new PeerException(channel.peer(), problem);
    }

    private void send(String message) {
        channel.send(message.getBytes(StandardCharsets.UTF_8));
    }

    /** Work that goes on in the background. */
    @FunctionalInterface
    interface Progress {
        /** Waits at most so long, and returns whether the work succeeded, or nothing if it still runs. */
        Optional<Boolean> after(Duration wait);
    }
}
