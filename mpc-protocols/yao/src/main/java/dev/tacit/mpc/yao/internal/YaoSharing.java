package dev.tacit.mpc.yao.internal;

import static dev.tacit.mpc.yao.internal.Labels.EVALUATOR;
import static dev.tacit.mpc.yao.internal.Labels.GARBLER;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.ot.RandomOts;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.Workload;

/** Describes Yao sharing to the compiler and starts each party's two halves. */
public final class YaoSharing implements Sharing {
    // Garbling an AND, and more if it has no other lanes beside it; writing any label; bringing in a bit.
    private static final int AND_NANOS = 11;
    private static final int NARROW_NANOS = 6;
    private static final int LABEL_NANOS = 1;
    private static final int IMPORT_NANOS = 45;
    private static final int START_NANOS = 300_000;
    /** How far OT extension runs ahead of its use. */
    private static final int OTS_AHEAD = 8 * CorrelatedOts.CHUNK;

    @Override
    public String name() {
        return "yao";
    }

    @Override
    public Domain domain() {
        return Domain.BOOLEAN;
    }

    @Override
    public int maxParties() {
        return 2;
    }

    @Override
    public boolean automatic() {
        return true;
    }

    @Override
    public int laneBits() {
        return 8 * Labels.BYTES;
    }

    @Override
    public int rounds(Step.Kind kind, int owner) {
        if (kind != Step.Kind.IMPORT) {
            return 0;
        }
        return owner == GARBLER ? 1 : 2;
    }

    @Override
    public int messageBytes(Step step, int round, int from, int to) {
        if (Labels.areSentIn(step, round)) {
            return from == GARBLER ? Labels.bytes(step) : 0;
        }
        return from == EVALUATOR ? Labels.rowBytes(step) : 0;
    }

    @Override
    public long setupBytes(Workload workload, int parties, Options options) {
        return RandomOts.bytes(Labels.ots(workload), options)
                + workload.sum(step -> step.ands() > 0 ? Channel.countedBytes(Labels.tableBytes(step)) : 0)
                + workload.sum(step -> Labels.needOts(step) ? Channel.countedBytes(Labels.bytes(step)) : 0);
    }

    @Override
    public Effort effort(Workload workload, int parties, Options options) {
        double ands = workload.sum(step -> (long) step.ands() * step.lanes());
        double labels = workload.sum(step -> (long) step.count() * step.lanes());
        double wires = workload.sum(Step::count);
        double imports = workload.sum(step -> step.kind() == Step.Kind.IMPORT ? (long) step.count() * step.lanes() : 0);
        double narrow = workload.sum(step -> step.ands());
        // The garbler's setup and the evaluator's online phase overlap unless setup is prepared, so each counts half.
        double walk = (AND_NANOS * ands + NARROW_NANOS * narrow + LABEL_NANOS * labels + wires) / 2;
        double otSteps = workload.sum(
                step -> Labels.needOts(step) ? Math.min(1, (long) step.count() * step.lanes() / OTS_AHEAD) : 0);
        return new Effort(
                START_NANOS + walk + IMPORT_NANOS * imports, walk + IMPORT_NANOS * imports / 2, 1 + 2 * otSteps, 0.95);
    }

    @Override
    public Preparer preparer(Context context, Workload workload) {
        return context.me() == GARBLER ? new Garbler(context, workload) : new TableReceiver(context, workload);
    }

    @Override
    public Evaluator evaluator(Context context) {
        return context.me() == GARBLER ? new LabelSender(context) : new CircuitEvaluator(context);
    }
}
