package com.example.auction;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.Workload;

/**
 * Boolean sharing among exactly three parties, with the multiplication of Bogdanov, Niitsoo, Toft and Willemson
 * ("High-performance secure multi-party computation for data mining applications", 2012).
 * It needs no OT, and an AND costs each party two bits.
 *
 * <p>One semi-honest party learns its outputs and nothing else. <em>No two may collude</em>: together they hold every operand.
 */
public final class Trio implements Sharing {
    static final int PARTIES = 3;

    @Override
    public String name() {
        return "trio";
    }

    @Override
    public Domain domain() {
        return Domain.BOOLEAN;
    }

    @Override
    public int minParties() {
        return PARTIES;
    }

    @Override
    public int maxParties() {
        return PARTIES;
    }

    @Override
    public int laneBits() {
        return 1;
    }

    @Override
    public int rounds(Step.Kind kind, int owner) {
        return kind == Step.Kind.AND ? 1 : 0;
    }

    @Override
    public int messageBytes(Step step, int round, int from, int to) {
        return to == next(from) ? operandBytes(step) : 0;
    }

    @Override
    public long setupBytes(Workload workload, int parties, Options options) {
        return 0;
    }

    @Override
    public Preparer preparer(Context context, Workload workload) {
        return new ZeroShares(context);
    }

    @Override
    public Evaluator evaluator(Context context) {
        return new TrioEvaluator(context);
    }

    static int next(int party) {
        return (party + 1) % PARTIES;
    }

    static int previous(int party) {
        return next(next(party));
    }

    /** One bit of every AND in a step, in every lane. */
    static int rowBytes(Step step) {
        return Kernel.rowBytes((long) step.count() * step.lanes());
    }

    /** The row x of selectors, and the rows y that it multiplies. */
    static int operandBytes(Step step) {
        return (1 + step.width()) * rowBytes(step);
    }
}
