package com.example.auction;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import java.util.List;

/** The online phase. A wire holds this party's XOR share, so everything but an AND is local. */
final class TrioEvaluator implements Sharing.Evaluator {
    private final Context context;
    private final Kernel kernel;

    TrioEvaluator(Context context) {
        this.context = context;
        this.kernel = context.options().kernel();
    }

    @Override
    public void compute(Step step, Buffer material) {
        Buffer wires = context.wires();
        switch (step.kind()) {
            case GATES -> kernel.xorGates(wires, step.operands(), step.lanes());
            case MOVE -> step.moveLanes(wires);
            case CONSTANT -> fill(step, context.me() == 0 ? -step.constant() : 0);
            case EXPORT -> copy(step, wires, context.shares());
            case IMPORT -> {
                if (step.owner() == Step.EVERYONE || step.owner() == context.me()) {
                    copy(step, context.shares(), wires);
                } else {
                    fill(step, 0);
                }
            }
            default -> throw new IllegalStateException(step.kind() + " is no local Boolean step");
        }
    }

    /** Masks this party's shares of x and y, keeps them in the material, and passes them to the next party. */
    @Override
    public void send(Step step, int round, Buffer material, List<Buffer> messages) {
        Buffer message = messages.get(Trio.next(context.me()));
        kernel.pack(context.wires(), step.selectors(), 1, step.lanes(), x(step, message));
        kernel.pack(context.wires(), step.operands(), step.width(), step.lanes(), y(step, message));
        kernel.xor(message, material, material);
        message.write(0, material);
    }

    /** With the previous party's x' and y', takes x y ^ x y' ^ x' y: three of the product's nine terms. */
    @Override
    public void receive(Step step, int round, Buffer own, List<Buffer> messages) {
        Buffer previous = messages.get(Trio.previous(context.me()));
        try (Buffer product = Buffer.allocate(y(step, own).length())) {
            kernel.addProducts(x(step, own), y(step, own), product);
            kernel.addProducts(x(step, own), y(step, previous), product);
            kernel.addProducts(x(step, previous), y(step, own), product);
            kernel.unpack(product, context.wires(), step.results(), step.width(), step.lanes());
        }
    }

    private static Buffer x(Step step, Buffer operands) {
        return operands.slice(0, Trio.rowBytes(step));
    }

    private static Buffer y(Step step, Buffer operands) {
        return operands.from(Trio.rowBytes(step));
    }

    private void fill(Step step, long word) {
        for (int i = 0; i < step.count(); i++) {
            context.wires().fill(step.results().get(i), Kernel.wireBytes(step.lanes()) / Long.BYTES, word);
        }
    }

    private static void copy(Step step, Buffer from, Buffer to) {
        for (int i = 0; i < step.count(); i++) {
            to.write(step.results().get(i), from, step.operands().get(i), Kernel.wireBytes(step.lanes()));
        }
    }
}
