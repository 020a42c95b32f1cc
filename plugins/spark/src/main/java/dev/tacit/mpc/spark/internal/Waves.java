package dev.tacit.mpc.spark.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import scala.reflect.ClassTag;

/**
 * Submits barrier stages until every partition has a checkpoint of the same attempt on both sides. A barrier stage needs a
 * slot for each task, so a wave has as many partitions as the smaller cluster has slots. Spark does not repeat
 * a barrier stage that ends a job, so only the drivers retry, and always together.
 */
public final class Waves {
    private static final System.Logger LOG = System.getLogger("dev.tacit.mpc");
    private static final int MAX_FRUITLESS = 4;
    private static final Duration POLL = Duration.ofMillis(10);
    private static final String NONE = "none";

    private final SparkContext context;
    private final Drivers drivers;
    private final Store store;
    private final TaskLinks links;
    private final Batches batches;

    public Waves(SparkContext context, Drivers drivers, Store store, TaskLinks links, Batches batches) {
        this.context = context;
        this.drivers = drivers;
        this.store = store;
        this.links = links;
        this.batches = batches;
    }

    /** Returns a checkpoint for each partition, in their order. */
    public List<Checkpoint> compute(List<Staging.Part> parts) {
        Map<Integer, Checkpoint> done = new TreeMap<>();
        int fruitless = 0;
        for (int wave = 0; done.size() < parts.size(); wave++) {
            List<Staging.Part> next = parts.stream()
                    .filter(part -> !done.containsKey(part.index()))
                    .limit(commonSlots())
                    .toList();
            String problem = run(wave, next);
            Map<Integer, Checkpoint> matched = match(wave, next);
            done.putAll(matched);
            fruitless = matched.isEmpty() ? fruitless + 1 : 0;
            if (fruitless == MAX_FRUITLESS) {
                throw drivers.blame("and this side finished no partition in " + fruitless + " attempts: " + problem);
            }
            if (matched.size() < next.size()) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "Both sides will compute " + (next.size() - matched.size()) + " partitions afresh: " + problem);
            }
        }
        return List.copyOf(done.values());
    }

    /** Runs one stage on each side, and returns what would explain a missing checkpoint. */
    private String run(int wave, List<Staging.Part> parts) {
        String elsewhere = "a task of the other side failed";
        List<String> addresses = List.of();
        if (!links.listens()) {
            if (!drivers.awaitBoth(wait -> Optional.of(true))) {
                return elsewhere;
            }
            addresses = drivers.exchange(List.of(), parts.size());
        }
        PairedTask task = new PairedTask(store, links, batches, wave, addresses);
        try (SparkJob<List<String>> job = new SparkJob<>(
                context,
                () -> JavaSparkContext.fromSparkContext(context)
                        .parallelize(parts, parts.size())
                        .rdd()
                        .barrier()
                        .mapPartitions(task, false, ClassTag.<String>apply(String.class))
                        .toJavaRDD()
                        .collect())) {
            // A stage that no longer fits would wait for slots, and its counterpart for it.
            BooleanSupplier broken = () -> slots() < parts.size();
            if (!links.listens() || announce(wave, parts, job, broken)) {
                drivers.awaitBoth(wait ->
                        job.after(wait).or(() -> broken.getAsBoolean() ? Optional.of(false) : Optional.empty()));
            }
            return job.after(Duration.ZERO)
                    .map(ok -> ok ? job.result().stream().findFirst().orElse(elsewhere) : job.problem())
                    .orElse(
                            broken.getAsBoolean()
                                    ? "this side lost an executor"
                                    : elsewhere + ", or this side had no free slots");
        }
    }

    /** Passes on where this side's tasks listen, unless one ends first, or other jobs keep their slots past the timeout. */
    private boolean announce(int wave, List<Staging.Part> parts, SparkJob<?> job, BooleanSupplier broken) {
        List<String> files = Lists.transform(parts, part -> PairedTask.name(wave, part) + PairedTask.ADDRESS);
        List<String> addresses = new ArrayList<>();
        long deadline =
                System.nanoTime() + drivers.session().options().timeout().toNanos();
        boolean ready = drivers.awaitBoth(wait -> {
            while (addresses.size() < files.size() && store.has(files.get(addresses.size()))) {
                addresses.add(store.read(
                        files.get(addresses.size()), blocks -> new String(blocks.next(), StandardCharsets.UTF_8)));
            }
            if (addresses.size() == files.size()) {
                return Optional.of(true);
            }
            return job.after(POLL).isPresent() || broken.getAsBoolean() || System.nanoTime() - deadline > 0
                    ? Optional.of(false)
                    : Optional.empty();
        });
        if (ready) {
            drivers.exchange(addresses, 0);
        }
        return ready;
    }

    /** Keeps the checkpoints for which the other side has one of the same attempt. */
    private Map<Integer, Checkpoint> match(int wave, List<Staging.Part> parts) {
        List<Optional<Checkpoint>> ours = parts.stream()
                .map(part -> Checkpoint.find(store, PairedTask.name(wave, part), part.rows()))
                .toList();
        List<String> theirs = drivers.exchange(
                Lists.transform(ours, found -> found.map(Checkpoint::attempt).orElse(NONE)), parts.size());
        Map<Integer, Checkpoint> matched = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            Checkpoint found = ours.get(i).orElse(null);
            if (found != null && found.attempt().equals(theirs.get(i))) {
                matched.put(parts.get(i).index(), found);
            }
        }
        return matched;
    }

    /** Waits for an executor on each side, as after the last one died. */
    private int commonSlots() {
        Duration timeout = drivers.session().options().timeout();
        long start = System.nanoTime();
        drivers.awaitBoth(wait -> {
            if (slots() > 0) {
                return Optional.of(true);
            }
            checkState(
                    System.nanoTime() - start < timeout.toNanos(),
                    "this application has had no executor for %s s",
                    timeout.toSeconds());
            Uninterruptibles.sleepUninterruptibly(wait);
            return Optional.empty();
        });
        int ours = Math.max(1, slots());
        Integer theirs = Ints.tryParse(drivers.exchange(String.valueOf(ours)));
        if (theirs == null || theirs < 1) {
            throw drivers.blame("sent no number of slots");
        }
        return Math.min(ours, theirs);
    }

    /** The number that Spark checks a barrier stage against. It has no public name for it. */
    private int slots() {
        return context.maxNumConcurrentTasks(context.resourceProfileManager().defaultResourceProfile());
    }
}
