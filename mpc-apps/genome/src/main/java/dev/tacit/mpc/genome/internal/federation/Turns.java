package dev.tacit.mpc.genome.internal.federation;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the jobs that both servers have been given, one at a time and in the first server's order, on a session that it opens
 * again after any failure. The servers compare their queues several times a second, so a request that reached only one of them
 * holds up no other.
 */
final class Turns implements Runnable {
    private static final int MAX_EACH = 3;
    private static final long IDLE_MILLIS = 250;
    private static final long UNMATCHED_MILLIS = 5;
    private static final Duration RETRY = Duration.ofMillis(500);

    private record Waiting(Job job, long since, CompletableFuture<Reply> reply) {}

    private final Supplier<Session> connect;
    private final CohortStore store;
    private final Duration patience;
    private final Consumer<String> log;
    private final Map<String, Waiting> queue = new LinkedHashMap<>();
    private volatile @Nullable Session current;
    private volatile String trouble = "the other server has not connected yet";
    private String logged = "";
    private volatile boolean stopped;

    Turns(Supplier<Session> connect, CohortStore store, Duration patience, Consumer<String> log) {
        this.connect = connect;
        this.store = store;
        this.patience = patience;
        this.log = log;
    }

    /** Queues a job under a key that the other server will have too: the caller's name, a space and a digest. */
    synchronized CompletableFuture<Reply> submit(String key, Job job) {
        Waiting waiting = new Waiting(job, System.nanoTime(), new CompletableFuture<>());
        String caller = key.substring(0, key.lastIndexOf(' ') + 1);
        if (queue.keySet().stream().filter(other -> other.startsWith(caller)).count() >= MAX_EACH) {
            waiting.reply.complete(Reply.failed("still holds earlier requests of this caller; try again later"));
        } else if (queue.putIfAbsent(key, waiting) != null) {
            waiting.reply.complete(Reply.failed("already has this request"));
        }
        notifyAll();
        return waiting.reply;
    }

    /** Returns why there is no session, if there is none, and gives up the jobs that have waited too long for one. */
    synchronized Optional<String> alone() {
        if (current != null) {
            return Optional.empty();
        }
        String problem = "cannot work, since " + trouble;
        expire(patience, problem);
        return Optional.of(problem);
    }

    /** Returns what the present session has cost. */
    Stats stats() {
        Session session = current;
        if (session == null) {
            return Stats.NONE;
        }
        Stats programs = session.stats();
        return new Stats(
                programs.setup(), programs.online(), session.traffic().sent(), programs.rounds(), programs.andGates());
    }

    /** Makes {@link #run} return once its thread is interrupted. */
    void stop() {
        stopped = true;
    }

    @Override
    public void run() {
        while (!stopped) {
            try (Session session = connect.get()) {
                Replication.recover(session, store);
                synchronized (this) {
                    current = session;
                }
                log.accept("Connected to the other server.");
                while (!stopped) {
                    takeTurn(session);
                }
            } catch (InterruptedException e) {
                return;
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                fail(e);
            }
        }
    }

    private void fail(Throwable cause) {
        String problem = String.valueOf(cause.getMessage());
        if (!stopped && (current != null || !problem.equals(logged))) {
            log.accept("warning: " + problem);
        }
        logged = problem;
        // Callers are told why, but this server's own errors name its files, and those name other callers.
        trouble = cause instanceof PeerException ? problem : "it had an error, which its log names";
        synchronized (this) {
            if (current != null) {
                current = null;
                expire(Duration.ZERO, "was interrupted, since " + trouble);
            }
        }
        LockSupport.parkNanos(RETRY.toNanos());
    }

    private void takeTurn(Session session) throws IOException, InterruptedException {
        Channel other = Replication.channel(session);
        boolean leads = session.me().index() == 0;
        List<String> theirs = leads ? List.of() : List.of(Json.receive(other, String[].class));
        Map<String, Waiting> ours = snapshot(leads);
        other.send(Json.bytes(ours.keySet()));
        if (leads) {
            theirs = List.of(Json.receive(other, String[].class));
        }
        Collection<String> first = leads ? ours.keySet() : theirs;
        Collection<String> second = leads ? theirs : ours.keySet();
        Optional<String> next = first.stream().filter(second::contains).findFirst();
        if (next.isPresent()) {
            Waiting waiting = requireNonNull(ours.get(next.get()));
            Reply reply = carryOut(session, waiting.job);
            synchronized (this) {
                queue.remove(next.get());
            }
            waiting.reply.complete(reply);
            if (reply.status() != Reply.Status.DONE) {
                store.sweep();
            }
        } else {
            if (expire(patience, "got a request that the other server did not")) {
                store.sweep();
            }
            if (leads && !ours.isEmpty()) {
                Thread.sleep(UNMATCHED_MILLIS);
            }
        }
    }

    private static Reply carryOut(Session session, Job job) throws IOException {
        Channel other = Replication.channel(session);
        Job.Action action;
        try {
            action = job.check();
        } catch (IllegalArgumentException objection) {
            other.send(Json.bytes(Reply.refused(objection)));
            Json.receive(other, Reply.class);
            return Reply.refused(objection);
        }
        other.send(Json.bytes(Reply.DONE));
        Reply verdict = Json.receive(other, Reply.class);
        return verdict.status() == Reply.Status.DONE ? Reply.done(action.run(session)) : verdict;
    }

    @SuppressWarnings("WaitNotInLoop") // Waking early costs one more comparison of the queues.
    private synchronized Map<String, Waiting> snapshot(boolean waitForWork) throws InterruptedException {
        if (waitForWork && queue.isEmpty()) {
            wait(IDLE_MILLIS);
        }
        return new LinkedHashMap<>(queue);
    }

    private synchronized boolean expire(Duration age, String problem) {
        return queue.values()
                .removeIf(waiting -> System.nanoTime() - waiting.since >= age.toNanos()
                        && waiting.reply.complete(Reply.failed(problem)));
    }
}
