package dev.tacit.mpc.internal.compile;

import dev.tacit.mpc.Forecast;
import dev.tacit.mpc.internal.graph.Tuning;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.internal.vm.Prediction;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.Workload;
import java.time.Duration;

/** Turns what the sharings predict of their steps into time on a link. Its arithmetic is the same on every JVM. */
public final class Tariff {
    /** What the VM takes for a step and for a round, beyond what a sharing predicts. */
    private static final double STEP_NANOS = 150;

    private static final double ROUND_NANOS = 20_000;

    /** What some steps take, without waiting for their rounds. */
    record Price(double setupNanos, double onlineNanos, double bytes) {

        Price plus(Price other) {
            return new Price(setupNanos + other.setupNanos, onlineNanos + other.onlineNanos, bytes + other.bytes);
        }
    }

    private final Tuning tuning;
    private final int parties;
    private final double latencyNanos;

    public Tariff(Tuning tuning, int parties) {
        this.tuning = tuning;
        this.parties = parties;
        this.latencyNanos = tuning.profile().roundTripMillis() * 1e6 / 2;
    }

    public Forecast forecast(Plan plan) {
        double rounds = Prediction.of(plan, tuning.options()).rounds();
        Price total = new Price(0, rounds * roundNanos(), 0);
        for (int arena = 0; arena < plan.sharings().size(); arena++) {
            Sharing sharing = plan.sharings().get(arena);
            Workload workload = plan.workload(arena);
            total = total.plus(price(sharing, workload))
                    .plus(start(sharing))
                    .plus(new Price(0, STEP_NANOS * workload.sum(step -> 1), 0));
        }
        return new Forecast(Duration.ofNanos((long) total.setupNanos), Duration.ofNanos((long) total.onlineNanos));
    }

    Price price(Sharing sharing, Workload workload) {
        Sharing.Effort effort = sharing.effort(workload, parties, tuning.options());
        boolean silent = workload.sum(step -> step.ands() + rounds(sharing, step)) == 0;
        double setupBytes = silent ? 0 : sharing.setupBytes(workload, parties, tuning.options());
        double onlineBytes = workload.sum(step -> messageBytes(sharing, step));
        double nanosPerByte = effort.busiestShare() * 8e3 / tuning.profile().megabitsPerSecond();
        Sharing.Effort idle = idle(sharing);
        double waiting = (effort.setupWaits() - idle.setupWaits()) * latencyNanos;
        double sending = setupBytes * nanosPerByte;
        double slowdown = tuning.profile().slowdowns().getOrDefault(sharing.name(), 1.0);
        // Setup streams, so that waiting, sending and computing overlap in part.
        double working = effort.setupNanos() - idle.setupNanos() + sending;
        return new Price(
                slowdown * Math.sqrt(working * working + waiting * waiting),
                slowdown * (effort.onlineNanos() + onlineBytes * nanosPerByte),
                setupBytes + onlineBytes);
    }

    /** Returns what it takes to use a sharing at all. */
    Price start(Sharing sharing) {
        Sharing.Effort effort = idle(sharing);
        return new Price(effort.setupNanos() + effort.setupWaits() * latencyNanos, 0, 0);
    }

    double roundNanos() {
        return latencyNanos + ROUND_NANOS;
    }

    /** Returns the figure to minimise. The parts that the objective leaves out break ties. */
    double weigh(Price price) {
        return switch (tuning.objective()) {
            case TOTAL_TIME -> price.setupNanos + price.onlineNanos;
            case ONLINE_TIME -> price.onlineNanos + price.setupNanos / 1e4;
            case TRAFFIC -> price.bytes + price.onlineNanos / 1e9;
        };
    }

    double weighRound() {
        return weigh(new Price(0, roundNanos(), parties * (parties - 1.0) * Channel.FRAME_HEADER));
    }

    private Sharing.Effort idle(Sharing sharing) {
        return sharing.effort(visitor -> {}, parties, tuning.options());
    }

    private static int rounds(Sharing sharing, Step step) {
        return step.kind() == Step.Kind.GATES || step.kind() == Step.Kind.MOVE
                ? 0
                : sharing.rounds(step.kind(), step.owner());
    }

    private long messageBytes(Sharing sharing, Step step) {
        long bytes = 0;
        for (int round = 0; round < rounds(sharing, step); round++) {
            for (int pair = 0; pair < parties * parties; pair++) {
                bytes += pair / parties == pair % parties
                        ? 0
                        : sharing.messageBytes(step, round, pair / parties, pair % parties);
            }
        }
        return bytes;
    }
}
