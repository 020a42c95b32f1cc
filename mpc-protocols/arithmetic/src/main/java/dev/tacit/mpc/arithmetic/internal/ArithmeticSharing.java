package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.TripleSource;
import dev.tacit.mpc.spi.Workload;

/** Describes arithmetic sharing to the compiler and starts its two halves. */
public final class ArithmeticSharing implements Sharing {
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
    public Preparer preparer(Context context, Workload workload) {
        return new TripleMaker(context, workload);
    }

    @Override
    public Evaluator evaluator(Context context) {
        return new RingEvaluator(context);
    }
}
