package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import java.util.List;

/**
 * The online phase of arithmetic sharing. An input starts as its owner's share with zeros elsewhere, which is safe
 * because no share leaves a party but under a fresh mask.
 */
final class RingEvaluator implements Sharing.Evaluator {
    private final Context context;
    private final Kernel kernel;
    private final BeaverProducts products;

    RingEvaluator(Context context) {
        this.context = context;
        this.kernel = context.options().kernel();
        this.products = new BeaverProducts(context);
    }

    @Override
    public void compute(Step step, Buffer material) {
        switch (step.kind()) {
            case MOVE -> step.moveLanes(context.wires());
            case EXPORT -> export(step);
            case IMPORT -> importShares(step);
            case CONSTANT -> fill(step, context.me() == 0 ? step.constant() : 0);
            case SCALE -> scale(step);
            case ADD -> add(step, 1);
            case SUBTRACT -> add(step, -1);
            default -> throw new IllegalArgumentException("arithmetic sharing has no local step " + step.kind());
        }
    }

    @Override
    public void send(Step step, int round, Buffer material, List<Buffer> messages) {
        if (step.kind() != Step.Kind.FROM_BITS) {
            products.send(new Products(step), material, messages);
            return;
        }
        int bits = RandomBits.bits(step);
        int lanes = lanes(step);
        try (Buffer masked = maskedBits(step, material)) {
            context.forEachPeer(false, peer -> {
                BitWriter writer = new BitWriter(messages.get(peer));
                for (int lane = 0; lane < lanes; lane++) {
                    writer.put(Words.get(masked, lane), bits);
                }
                writer.finish();
            });
        }
    }

    @Override
    public void receive(Step step, int round, Buffer material, List<Buffer> messages) {
        if (step.kind() == Step.Kind.FROM_BITS) {
            unmaskBits(step, material, messages);
        } else {
            products.receive(new Products(step), material, messages);
        }
    }

    private void fill(Step step, long value) {
        for (int wire = 0; wire < step.count(); wire++) {
            context.wires().fill(step.results().get(wire), step.lanes(), value);
        }
    }

    private void scale(Step step) {
        long factor = step.constant();
        Lanes x = row(step, 0);
        Lanes z = Lanes.results(context.wires(), step);
        for (int left = lanes(step); left > 0; left--) {
            z.put(x.get() * factor);
        }
    }

    private void add(Step step, long sign) {
        Lanes x = row(step, 0);
        Lanes y = row(step, 1);
        Lanes z = Lanes.results(context.wires(), step);
        for (int left = lanes(step); left > 0; left--) {
            z.put(x.get() + sign * y.get());
        }
    }

    /** This party's share of x ^ r, where r are the material's random bits. */
    private Buffer maskedBits(Step step, Buffer material) {
        int lanes = lanes(step);
        return fromRows(step).filledBy(bits -> {
            for (int lane = 0; lane < lanes; lane++) {
                Words.put(bits, lane, Words.get(bits, lane) ^ Words.get(material, lane));
            }
        });
    }

    /** With c = x ^ r opened, a bit of x is r where c is 0 and 1 - r where it is 1. */
    private void unmaskBits(Step step, Buffer material, List<Buffer> messages) {
        int bits = RandomBits.bits(step);
        int lanes = lanes(step);
        try (Buffer opened = maskedBits(step, material)) {
            context.forEachPeer(false, peer -> {
                BitReader reader = new BitReader(messages.get(peer));
                for (int lane = 0; lane < lanes; lane++) {
                    Words.put(opened, lane, Words.get(opened, lane) ^ reader.get(bits));
                }
            });
            Lanes z = Lanes.results(context.wires(), step);
            for (int lane = 0, at = lanes; lane < lanes; lane++) {
                long c = BitWriter.low(Words.get(opened, lane) ^ step.constant(), bits);
                long share = context.me() == 0 ? c : 0;
                for (int t = 0; t < bits; t++) {
                    share += (1 - 2 * (c >>> t & 1)) * Words.get(material, at++) << t;
                }
                z.put(share);
            }
        }
    }

    private void importShares(Step step) {
        if (step.owner() != Step.EVERYONE && step.owner() != context.me()) {
            fill(step, 0);
            return;
        }
        int bytes = step.lanes() * Long.BYTES;
        try (Buffer byLane = fromRows(step)) {
            for (int wire = 0; wire < step.count(); wire++) {
                context.wires().write(step.results().get(wire), byLane, wire * bytes, bytes);
            }
        }
    }

    /** Turns the step's rows of bit-sliced shares into one number per lane. */
    private Buffer fromRows(Step step) {
        int rows = step.operands().size() / step.count();
        int lanes = lanes(step);
        try (Buffer byBit = Buffer.allocateDirty(rows * Kernel.rowBytes(lanes))) {
            kernel.pack(context.shares(), step.operands(), rows, step.lanes(), byBit);
            return Buffer.allocate(Math.multiplyExact(lanes, Long.BYTES))
                    .filledBy(
                            byLane -> kernel.transpose(byBit, Kernel.rowBytes(lanes), rows, lanes, byLane, Long.BYTES));
        }
    }

    private void export(Step step) {
        int lanes = lanes(step);
        int bytes = step.lanes() * Long.BYTES;
        try (Buffer byLane = Buffer.allocateDirty(Math.multiplyExact(lanes, Long.BYTES));
                Buffer byBit = Buffer.allocateDirty(step.width() * Kernel.rowBytes(lanes))) {
            for (int wire = 0; wire < step.count(); wire++) {
                byLane.write(wire * bytes, context.wires(), step.operands().get(wire), bytes);
            }
            kernel.transpose(byLane, Long.BYTES, lanes, step.width(), byBit, Kernel.rowBytes(lanes));
            kernel.unpack(byBit, context.shares(), step.results(), step.width(), step.lanes());
        }
    }

    private Lanes row(Step step, int row) {
        return Lanes.operands(context.wires(), step, row, step.lanes());
    }

    private static int lanes(Step step) {
        return step.count() * step.lanes();
    }
}
