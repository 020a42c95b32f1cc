package dev.tacit.mpc.onionpir.internal;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives each chore its own moment, drawn from an exponential distribution, so that the time of one says nothing about
 * another's. A chore that fails is tried less and less often. Threads may share it.
 */
final class Agenda {
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(30);

    /**
     * Something to do.
     *
     * @param name the same for as long as it is the same chore
     * @param meanDelay from when it is first listed, or from {@code notBefore}
     */
    record Chore(String name, Instant notBefore, Duration meanDelay, Runnable work) {}

    private record Failure(int count, String reason) {}

    private final Duration firstPause;
    private final Map<String, Instant> due = new HashMap<>();
    private final Map<String, Failure> failures = new HashMap<>();
    private final Set<String> running = new HashSet<>();

    Agenda(Duration firstPause) {
        this.firstPause = firstPause;
    }

    /** Whether it is time for something that was put off by at most so long. If it lies further off, the clock has been set back. */
    static boolean hasCome(Instant time, Duration longestWait, Instant now) {
        return !now.isBefore(time) || now.plus(longestWait).isBefore(time);
    }

    /** Draws every moment anew. Those that passed during a sleep would all come at once. */
    synchronized void wake() {
        due.clear();
    }

    /** Takes all current chores, and returns those whose moment has come. The caller runs each. */
    synchronized List<Runnable> take(List<Chore> chores, Instant now) {
        Set<String> names = chores.stream().map(Chore::name).collect(Collectors.toSet());
        due.keySet().retainAll(names);
        failures.keySet().retainAll(names);
        List<Runnable> ready = new ArrayList<>();
        for (Chore chore : chores) {
            if (!running.contains(chore.name())
                    && !now.isBefore(due.computeIfAbsent(chore.name(), name -> draw(chore, now)))) {
                running.add(chore.name());
                due.remove(chore.name());
                ready.add(() -> run(chore));
            }
        }
        return ready;
    }

    synchronized List<String> problems() {
        return failures.values().stream()
                .map(Failure::reason)
                .distinct()
                .sorted()
                .toList();
    }

    private Instant draw(Chore chore, Instant now) {
        Failure failure = failures.get(chore.name());
        Duration mean = failure == null
                ? chore.meanDelay()
                : Comparators.min(LONGEST_PAUSE, firstPause.multipliedBy(1L << Math.min(failure.count() - 1, 20)));
        return Comparators.max(now, chore.notBefore())
                .plusMillis((long) (Crypto.RANDOM.nextExponential() * mean.toMillis()));
    }

    private void run(Chore chore) {
        Optional<String> reason = Optional.empty();
        try {
            chore.work().run();
        } catch (RuntimeException e) {
            reason = Optional.of(String.valueOf(e.getMessage()));
        }
        synchronized (this) {
            running.remove(chore.name());
            Failure before = failures.remove(chore.name());
            reason.ifPresent(text ->
                    failures.put(chore.name(), new Failure(before == null ? 1 : before.count() + 1, text)));
        }
    }
}
