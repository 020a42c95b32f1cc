package dev.tacit.mpc.spark.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;

/** Spark actions on a thread of their own, so that the driver can talk meanwhile. Closing cancels them. */
final class SparkJob<T> implements AutoCloseable {
    private final SparkContext context;
    private final String tag = "tacit-" + UUID.randomUUID();
    private final FutureTask<T> task;
    private final Thread thread;

    SparkJob(SparkContext context, Callable<T> actions) {
        this.context = context;
        this.task = new FutureTask<>(() -> {
            context.addJobTag(tag);
            context.setInterruptOnCancel(true);
            return actions.call();
        });
        this.thread = new Thread(task, "tacit-spark-job");
        thread.setDaemon(true);
        thread.start();
    }

    /** See {@link Drivers.Progress}. */
    Optional<Boolean> after(Duration wait) {
        try {
            task.get(wait.toNanos(), TimeUnit.NANOSECONDS);
            return Optional.of(true);
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(false);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the driver was interrupted");
        }
    }

    /** Returns what the ended actions gave, or throws what they threw. */
    T result() {
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(task));
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause.getMessage(), cause);
        }
    }

    /** Returns what the failed actions threw. Spark puts a task's own message on the second line, above its trace. */
    String problem() {
        try {
            result();
            return "";
        } catch (RuntimeException e) {
            return String.valueOf(e.getMessage()).lines().limit(2).collect(Collectors.joining(" "));
        }
    }

    @Override
    public void close() {
        if (task.cancel(true)) {
            // Once the thread has ended it submits nothing more.
            Uninterruptibles.joinUninterruptibly(thread);
            context.cancelJobsWithTag(tag);
        }
    }
}
