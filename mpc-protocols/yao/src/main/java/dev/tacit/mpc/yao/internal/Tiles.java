package dev.tacit.mpc.yao.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;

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

    Tiles(Context context) {
        this.context = context;
    }

    /** Does a step's work, and then gives its tables to whoever closes them. All is done when the last of a series returns. */
    @SuppressWarnings(
            "UnnecessaryMethodReference") // Given a pool of one thread as such, a future starts a new thread instead.
    void run(Step step, Buffer tables, Runnable work, Consumer<Buffer> next) {
        int cores = step.moreTiles() ? Math.min(MAX_CORES, context.cores()) : 1;
        if (cores == 1 && jobs.isEmpty()) {
            next.accept(tables.filledBy(unused -> work.run()));
            return;
        }
        CompletableFuture<Void> after = latestByLane
                .getOrDefault(step.firstLane(), CompletableFuture.completedFuture(null))
                .thenRunAsync(work, ForkJoinPool.commonPool()::execute);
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
    }
}
