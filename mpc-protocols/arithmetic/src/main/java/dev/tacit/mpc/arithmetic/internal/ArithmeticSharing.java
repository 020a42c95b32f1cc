package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.TripleSource;
import dev.tacit.mpc.spi.Workload;

/** Describes arithmetic sharing to the compiler and starts its two halves. */
public final class ArithmeticSharing implements Sharing {
    // An OT; one number that it carries; a local operation on one lane; starting on a wire.
    private static final int OT_NANOS = 30;
    private static final int TERM_NANOS = 14;
    private static final int WORD_NANOS = 4;
    private static final int OPERATION_NANOS = 20;
    private static final int START_NANOS = 300_000;
    /** How far OT extension runs ahead of its use. */
    private static final int OTS_AHEAD = 8 * CorrelatedOts.CHUNK;

    @Override
    public String name() {
        return "arithmetic";
    }

    @Override
    public Domain domain() {
        return Domain.RING;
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
        return Long.SIZE;
    }

    @Override
    public int rounds(Step.Kind kind, int owner) {
        return Products.isProduct(kind) || kind == Step.Kind.FROM_BITS ? 1 : 0;
    }

    @Override
    public int messageBytes(Step step, int round, int from, int to) {
        return Kernel.rowBytes(
                step.kind() == Step.Kind.FROM_BITS
                        ? (long) step.operands().size() * step.lanes()
                        : (long) new Products(step).masks() * step.width());
    }

    @Override
    public long setupBytes(Workload workload, int parties, Options options) {
        TripleSource source = TripleSource.of(options);
        long perPair = source.bytes(CrossTerms.demand(source, workload, true), options)
                + source.bytes(CrossTerms.demand(source, workload, false), options);
        return parties * (parties - 1L) / 2 * perPair + RandomBits.bytes(workload, parties, options);
    }

    @Override
    public Effort effort(Workload workload, int parties, Options options) {
        double ots = workload.sum(ArithmeticSharing::ots);
        double terms = workload.sum(step -> ots(step)
                * (step.kind() == Step.Kind.MATRIX
                        ? Math.max(step.shape().rows(), step.shape().columns())
                        : 1));
        double words = workload.sum(step -> (long) step.count()
                * step.lanes()
                * (step.kind() == Step.Kind.IMPORT || step.kind() == Step.Kind.EXPORT ? step.width() / 4 + 1 : 1));
        double direct =
                workload.sum(step -> step.kind() == Step.Kind.MATRIX ? 2 : step.kind() == Step.Kind.FROM_BITS ? 1 : 0);
        double operations = workload.sum(Step::count);
        return new Effort(
                START_NANOS + (parties - 1) * (OT_NANOS * ots + TERM_NANOS * terms),
                WORD_NANOS * words + OPERATION_NANOS * operations + terms / 8,
                3 + direct + 2 * Math.max(ots, terms / 8) / OTS_AHEAD,
                1);
    }

    /** Returns the OTs between two parties if triples come from OTs. */
    private static long ots(Step step) {
        long lanes = (long) step.count() * step.lanes();
        return switch (step.kind()) {
            case MULTIPLY -> 2 * lanes * step.width();
            case SQUARE -> lanes * step.width();
            case MATRIX ->
                2L
                        * step.count()
                        * step.shape().inner()
                        * Math.min(step.shape().rows(), step.shape().columns())
                        * step.width();
            case FROM_BITS -> lanes * RandomBits.bits(step);
            default -> 0;
        };
    }

    @Override
    public Preparer preparer(Context context, Workload workload) {
        return new TripleMaker(context, workload);
    }

    @Override
    public Evaluator evaluator(Context context) {
        return new RingEvaluator(context);
    }
}
