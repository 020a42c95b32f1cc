package dev.tacit.mpc.gmw.internal;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.ot.RandomOts;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.Workload;

/** Describes GMW to the compiler and starts its two halves. */
public final class GmwSharing implements Sharing {
    // An OT in each direction; gathering, masking and scattering one wire; a local gate; starting to move one wire's
    // lanes.
    private static final int OT_NANOS = 36;
    private static final int MASK_NANOS = 25;
    private static final int GATE_NANOS = 2;
    private static final int MOVE_NANOS = 20;
    private static final int START_NANOS = 300_000;
    /** How far OT extension runs ahead of its use. */
    private static final int OTS_AHEAD = 8 * CorrelatedOts.CHUNK;

    @Override
    public String name() {
        return "gmw";
    }

    @Override
    public Domain domain() {
        return Domain.BOOLEAN;
    }

    @Override
    public int maxParties() {
        return Party.MAX_PARTIES;
    }

    @Override
    public boolean automatic() {
        return true;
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
        return Triples.maskBytes(step);
    }

    @Override
    public long setupBytes(Workload workload, int parties, Options options) {
        return parties * (parties - 1L) * RandomOts.bytes(TripleMaker.ots(workload), options);
    }

    @Override
    public Effort effort(Workload workload, int parties, Options options) {
        double ots = TripleMaker.ots(workload);
        double bits = workload.sum(
                step -> step.kind() == Step.Kind.AND ? (long) step.count() * step.lanes() * step.width() : 0);
        double masked =
                workload.sum(step -> step.kind() == Step.Kind.AND ? (long) step.count() * (step.width() + 1) : 0);
        double local = workload.sum(step -> step.kind() == Step.Kind.MOVE
                ? step.count() * (MOVE_NANOS + step.lanes() / 2L)
                : step.count() * (GATE_NANOS + step.lanes() / 256L));
        return new Effort(
                START_NANOS + (parties - 1) * (OT_NANOS * ots + bits / 2),
                local + (parties - 1) * MASK_NANOS * masked,
                1 + ots / OTS_AHEAD,
                1.0 / parties);
    }

    @Override
    public Preparer preparer(Context context, Workload workload) {
        return new TripleMaker(context, workload);
    }

    @Override
    public Evaluator evaluator(Context context) {
        return new GmwEvaluator(context);
    }
}
