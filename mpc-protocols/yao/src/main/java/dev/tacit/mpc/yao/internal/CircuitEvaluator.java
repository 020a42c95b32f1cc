package dev.tacit.mpc.yao.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.kernel.internal.HalfGates;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import java.util.List;
import java.util.stream.IntStream;

/** Party 1 online: holds one label of each wire, without knowing which. */
final class CircuitEvaluator implements Sharing.Evaluator {
    private final Context context;
    private final Kernel kernel;
    private final Tiles tiles;

    CircuitEvaluator(Context context) {
        this.context = context;
        this.tiles = new Tiles(context);
        this.kernel = context.options().kernel();
    }

    @Override
    public void compute(Step step, Buffer material) {
        Buffer wires = context.wires();
        switch (step.kind()) {
            case GATES -> {
                Buffer tables = material.keep();
                tiles.run(
                        step,
                        tables,
                        () -> HalfGates.evaluate(
                                kernel, Labels.tile(step, wires), step.operands(), step.runs(), step.lanes(), tables),
                        Buffer::close);
            }
            case MOVE -> step.moveLanes(wires);
            case CONSTANT ->
                IntStream.range(0, step.count())
                        .forEach(i -> Labels.result(step, i, wires).clear());
            case EXPORT ->
                IntStream.range(0, step.count())
                        .forEach(i -> Labels.colours(
                                kernel,
                                step,
                                i,
                                wires,
                                context.shares().from(step.results().get(i))));
            default -> throw new IllegalArgumentException("Yao has no local step " + step.kind());
        }
    }

    @Override
    public void send(Step step, int round, Buffer material, List<Buffer> messages) {
        if (!Labels.areSentIn(step, round)) {
            Buffer masked = messages.get(Labels.GARBLER);
            kernel.pack(context.shares(), step.operands(), 1, step.lanes(), masked);
            kernel.xor(masked, material.from(Labels.bytes(step)), masked);
        }
    }

    @Override
    public void receive(Step step, int round, Buffer material, List<Buffer> messages) {
        if (Labels.areSentIn(step, round)) {
            Buffer labels = messages.get(Labels.GARBLER);
            if (Labels.needOts(step)) {
                kernel.xor(labels, material.slice(0, labels.length()), labels);
            }
            Labels.store(step, labels, context.wires());
        }
    }

    @Override
    public void close() {
        tiles.close();
    }
}
