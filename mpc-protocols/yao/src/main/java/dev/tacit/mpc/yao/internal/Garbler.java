package dev.tacit.mpc.yao.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.HalfGates;
import dev.tacit.mpc.ot.RandomOts;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.Workload;

/** Party 0's setup: picks a fresh delta and every wire's label of zero, and sends the garbled tables. */
final class Garbler implements Sharing.Preparer {
    private final Context context;
    private final Kernel kernel;
    private final Channel channel;
    private final RandomOts.Sender ots;
    private final Tiles tiles;
    private final Buffer delta;

    Garbler(Context context, Workload workload) {
        this.context = context;
        this.kernel = context.options().kernel();
        this.channel = context.channel(Labels.EVALUATOR, "tables");
        this.tiles = new Tiles(context);
        this.ots = new RandomOts.Sender(context, Labels.EVALUATOR, "labels", Labels.ots(workload));
        this.delta = Buffer.allocate(Labels.BYTES).filledBy(context.random()::fill);
        delta.putByte(0, (byte) (delta.getByte(0) | 1));
    }

    @Override
    public Buffer prepare(Step step) {
        switch (step.kind()) {
            case GATES -> garble(step);
            case MOVE -> step.moveLanes(context.wires());
            case CONSTANT -> constant(step);
            case IMPORT -> {
                return Buffer.allocateDirty(Labels.BYTES + Labels.bytes(step))
                        .filledBy(material -> freshLabels(step, material));
            }
            case EXPORT -> {
                return colours(step);
            }
            default -> throw new IllegalArgumentException("Yao has no step " + step.kind());
        }
        return Buffer.EMPTY;
    }

    @Override
    public void close() {
        tiles.close();
        ots.close();
        delta.close();
    }

    private void garble(Step step) {
        Buffer tables = Buffer.allocateDirty(Labels.tableBytes(step));
        context.random().fill(tables.slice(0, Labels.BYTES));
        Buffer wires = Labels.tile(step, context.wires());
        tiles.run(
                step,
                tables,
                () -> HalfGates.garble(kernel, wires, step.operands(), step.runs(), step.lanes(), delta, tables),
                step.ands() > 0 ? channel::send : Buffer::close);
    }

    /** The evaluator's label of a public bit is all zeros, which tells it nothing about the other label. */
    private void constant(Step step) {
        for (int i = 0; i < step.count(); i++) {
            Buffer labels = Labels.result(step, i, context.wires());
            for (int at = 0; at < labels.length(); at += Long.BYTES) {
                labels.putLong(at, -step.constant() & delta.getLong(at % Labels.BYTES));
            }
        }
    }

    /**
     * The material is delta and the labels of zero. For the evaluator's bits they are padded with m[0] of a random OT,
     * which is corrected here so that the evaluator holds m[0] ^ r delta for its choice r.
     */
    private void freshLabels(Step step, Buffer material) {
        Buffer labels = material.from(Labels.BYTES);
        material.write(0, delta);
        context.random().fill(labels);
        Labels.store(step, labels, context.wires());
        if (Labels.needOts(step)) {
            try (Buffer zeros = Buffer.allocateDirty(labels.length())) {
                channel.send(Buffer.allocateDirty(labels.length()).filledBy(correction -> {
                    ots.nextBlocks(Labels.count(step), zeros, correction);
                    kernel.xor(correction, zeros, correction);
                    for (int at = 0; at < correction.length(); at += Long.BYTES) {
                        correction.putLong(at, correction.getLong(at) ^ delta.getLong(at % Labels.BYTES));
                    }
                }));
                kernel.xor(labels, zeros, labels);
            }
        }
    }

    private Buffer colours(Step step) {
        int rowBytes = Kernel.rowBytes(step.lanes());
        Buffer rows = Buffer.allocateDirty(step.count() * rowBytes);
        for (int i = 0; i < step.count(); i++) {
            Labels.colours(kernel, step, i, context.wires(), rows.from(i * rowBytes));
        }
        return rows;
    }
}
