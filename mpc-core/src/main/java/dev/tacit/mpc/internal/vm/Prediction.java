package dev.tacit.mpc.internal.vm;

import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.internal.plan.Plan;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Step;
import java.util.function.IntBinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Adds up what a run of a plan will take, from the same lengths that the VM gives its messages. */
public final class Prediction {
    private Prediction() {}

    public static Cost of(Plan plan, Options options) {
        long[] rounds = {plan.opensOutputs() ? 2 : 1};
        long[] online = {allPairs(plan, (from, to) -> Agreement.BYTES)};
        online[0] += plan.opensOutputs() ? allPairs(plan, (from, to) -> plan.openingBytes(to)) : 0;
        plan.forEachExchange((exchange, times) -> {
            rounds[0] += times;
            online[0] += times * allPairs(plan, (from, to) -> plan.messageBytes(exchange, from, to));
        });
        long setup = IntStream.range(0, plan.sharings().size())
                .mapToLong(
                        arena -> plan.sharings().get(arena).setupBytes(plan.workload(arena), plan.parties(), options))
                .sum();
        return new Cost(
                sum(plan, Prediction::andGates),
                sum(plan, step -> step.kind() == Step.Kind.AND ? step.operands().size() : step.ands()),
                sum(plan, step -> step.kind() == Step.Kind.GATES ? step.count() - step.ands() : 0),
                sum(plan, Prediction::multiplications),
                rounds[0],
                setup,
                online[0]);
    }

    /** Returns the ANDs that a step pays for in each lane. */
    public static long andGates(Step step) {
        return step.kind() == Step.Kind.AND ? step.count() : step.ands();
    }

    /** Returns the products of a step in each lane. */
    public static long multiplications(Step step) {
        return switch (step.kind()) {
            case MULTIPLY, SQUARE -> step.count();
            case MATRIX -> (long) step.count() * step.shape().inner();
            default -> 0;
        };
    }

    private static long sum(Plan plan, ToLongFunction<Step> perLane) {
        return IntStream.range(0, plan.sharings().size())
                .mapToLong(arena -> plan.workload(arena).sum(step -> perLane.applyAsLong(step) * step.lanes()))
                .sum();
    }

    private static long allPairs(Plan plan, IntBinaryOperator length) {
        long bytes = 0;
        for (int from = 0; from < plan.parties(); from++) {
            for (int to = 0; to < plan.parties(); to++) {
                bytes += from == to ? 0 : Channel.countedBytes(length.applyAsInt(from, to));
            }
        }
        return bytes;
    }
}
