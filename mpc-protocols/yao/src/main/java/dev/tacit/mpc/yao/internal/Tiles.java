package dev.tacit.mpc.yao.internal;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works on different tiles of lanes at once where there are cores to spare, and passes their tables on in order. */
final class Tiles implements AutoCloseable {
    // A tile comes with up to so many steps in a row, of at most 256 KiB each.
    private static final int STEPS_PER_CORE = 16;
    // The one thread that moves the tables cannot feed more.
    private static final int MAX_CORES = 8;

    private record Job(CompletableFuture<Void> work, Buffer tables, Consumer<Buffer> next) {}

    private final Context context;
    private final Deque<Job> jobs = new ArrayDeque<>();
    private final Map<Integer, CompletableFuture<Void>> latestByLane = new HashMap<>();

    private @Nullable ExecutorService workers;

    Tiles(Context context) {
        this.context = context;
    }

    /** Does a step's work, and then gives its tables to whoever closes them. All is done when the last of a series returns. */
    void run(Step step, Buffer tables, Runnable work, Consumer<Buffer> next) {
        int cores = step.moreTiles() ? Math.min(MAX_CORES, context.cores()) : 1;
        if (cores == 1 && jobs.isEmpty()) {
            next.accept(tables.filledBy(unused -> work.run()));
            return;
        }
        CompletableFuture<Void> after = latestByLane
                .getOrDefault(step.firstLane(), CompletableFuture.completedFuture(null))
                .thenRunAsync(work, workers(cores));
        latestByLane.put(step.firstLane(), after);
        jobs.add(new Job(after, tables, next));
        while (jobs.size() > (cores - 1) * STEPS_PER_CORE
                || !jobs.isEmpty() && jobs.element().work().isDone()) {
            jobs.element().work().join();
            Job done = jobs.remove();
            done.next().accept(done.tables());
        }
        if (jobs.isEmpty()) {
            latestByLane.clear();
        }
    }

    @Override
    public void close() {
        for (Job job : jobs) {
            job.work().exceptionally(reportedByRun -> null).join();
            job.tables().close();
        }
        if (workers != null) {
            workers.shutdown();
            Uninterruptibles.awaitTerminationUninterruptibly(workers);
        }
    }

    /** Threads of its own only compute, so a wait for them ends; those of a common pool may all be blocked. */
    private ExecutorService workers(int cores) {
        if (workers == null) {
            workers = Executors.newFixedThreadPool(
                    cores - 1,
                    new ThreadFactoryBuilder()
                            .setDaemon(true)
                            .setNameFormat("tacit-tile-%d")
                            .build());
        }
        return workers;
    }
}
