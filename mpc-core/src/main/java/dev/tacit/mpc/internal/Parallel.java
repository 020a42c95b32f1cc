package dev.tacit.mpc.internal;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.PeerException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs tasks that wait for each other, each on a thread of its own. */
public final class Parallel {
    private Parallel() {}

    /**
     * Returns the results in order, once every thread has ended.
     *
     * @param onFailure hears of the first failure, before the other tasks are interrupted
     * @param discard releases the results of the tasks that succeeded, if another failed
     */
    public static <T> List<T> all(
            List<? extends Supplier<T>> tasks, Consumer<Throwable> onFailure, Consumer<T> discard) {
        List<@Nullable T> results =
                Collections.synchronizedList(new ArrayList<>(Collections.nCopies(tasks.size(), null)));
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        CountDownLatch settled = new CountDownLatch(1);
        AtomicInteger running = new AtomicInteger(tasks.size());
        List<Thread> threads = new ArrayList<>();
        for (Supplier<T> task : tasks) {
            int index = threads.size();
            Thread thread = new Thread(
                    () -> {
                        results.set(index, task.get());
                        if (running.decrementAndGet() == 0) {
                            settled.countDown();
                        }
                    },
                    "tacit-role-" + index);
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((ended, failure) -> {
                failures.add(failure);
                settled.countDown();
            });
            threads.add(thread);
        }
        threads.forEach(Thread::start);
        try {
            if (!tasks.isEmpty()) {
                settled.await();
            }
        } catch (InterruptedException e) {
            failures.add(cancelled());
        }
        if (!failures.isEmpty()) {
            onFailure.accept(failures.get(0));
            threads.forEach(Thread::interrupt);
        }
        threads.forEach(Uninterruptibles::joinUninterruptibly);
        if (failures.isEmpty()) {
            return new ArrayList<>(results);
        }
        results.stream().filter(Objects::nonNull).forEach(discard);
        // When one role fails by itself, its peers may report the broken link before it reports the reason.
        Throwable cause = failures.stream()
                .filter(failure -> !(failure instanceof PeerException || failure instanceof CancellationException))
                .findFirst()
                .orElse(failures.get(0));
        Throwables.throwIfUnchecked(cause);
        throw new IllegalStateException(cause);
    }

    /** Runs tasks that have no results. */
    public static void all(List<Runnable> tasks) {
        all(
                tasks.stream()
                        .<Supplier<Runnable>>map(task -> () -> {
                            task.run();
                            return task;
                        })
                        .toList(),
                failure -> {},
                task -> {});
    }

    /** Turns an interrupted wait into an unchecked exception, and keeps the thread's flag set. */
    public static CancellationException cancelled() {
        Thread.currentThread().interrupt();
        return new CancellationException("interrupted while waiting for a peer");
    }
}
