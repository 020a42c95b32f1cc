package dev.tacit.mpc.gmw.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.ot.RandomOts;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.CorrelatedOts;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.Workload;
import java.util.function.IntConsumer;

/**
 * Makes {@link Triples} from one random OT in each direction. As receiver, a party takes its choice for a and gets
 * m[a]; as sender it takes b = m[0] ^ m[1]. Then m[a] ^ m[0] = a b, so each adds its message to c.
 */
final class TripleMaker implements Sharing.Preparer {
    private static final int WORTH_TWO_THREADS = 8 * CorrelatedOts.CHUNK;

    private final Context context;
    private final Kernel kernel;
    private final RandomOts.Sender[] senders;
    private final RandomOts.Receiver[] receivers;

    TripleMaker(Context context, Workload workload) {
        this.context = context;
        this.kernel = context.options().kernel();
        this.senders = new RandomOts.Sender[context.parties()];
        this.receivers = new RandomOts.Receiver[context.parties()];
        long total = ots(workload);
        context.forEachPeer(false, peer -> {
            senders[peer] = new RandomOts.Sender(context, peer, "triples", total);
            receivers[peer] = new RandomOts.Receiver(context, peer, "triples", total);
        });
    }

    /** The OTs from one party to one other. */
    static long ots(Workload workload) {
        return workload.sum(
                step -> step.kind() == Step.Kind.AND ? RandomOts.used((long) step.count() * step.lanes()) : 0);
    }

    @Override
    public Buffer prepare(Step step) {
        if (step.kind() != Step.Kind.AND) {
            return Buffer.EMPTY;
        }
        return Buffer.allocateDirty(Triples.bytes(step, context.parties())).filledBy(material -> {
            Triples triples = new Triples(step, material, context.me());
            triples.c().clear();
            context.forEachPeer(false, peer -> {
                receivers[peer].start();
                senders[peer].start();
            });
            context.forEachPeer(
                    step.count() * step.lanes() > CorrelatedOts.CHUNK, peer -> makeWith(peer, step, triples));
        });
    }

    @Override
    public void close() {
        context.forEachPeer(false, peer -> {
            senders[peer].close();
            receivers[peer].close();
        });
    }

    private void makeWith(int peer, Step step, Triples triples) {
        int count = step.count() * step.lanes();
        int stride = Triples.rowBytes(step);
        Buffer a = triples.a(peer);
        Buffer b = triples.b(peer);
        try (Buffer chosen = Buffer.allocateDirty(b.length());
                Buffer zeros = Buffer.allocateDirty(b.length())) {
            IntConsumer receive = done -> receivers[peer].nextRows(
                    Math.min(CorrelatedOts.CHUNK, count - done),
                    step.width(),
                    a.from(done / 8),
                    chosen.from(done / 8),
                    stride);
            IntConsumer send = done -> senders[peer].nextRows(
                    Math.min(CorrelatedOts.CHUNK, count - done),
                    step.width(),
                    zeros.from(done / 8),
                    b.from(done / 8),
                    stride);
            if (count >= WORTH_TWO_THREADS && context.cores() >= 2 * (context.parties() - 1)) {
                context.sideBySide(() -> byChunks(count, receive), () -> byChunks(count, send));
            } else {
                // The directions alternate by the chunk, so that both parties work at once.
                byChunks(count, receive.andThen(send));
            }
            kernel.xor(b, zeros, b);
            kernel.xor(chosen, zeros, chosen);
            synchronized (this) {
                kernel.xor(triples.c(), chosen, triples.c());
            }
        }
    }

    private static void byChunks(int count, IntConsumer chunk) {
        for (int done = 0; done < count; done += CorrelatedOts.CHUNK) {
            chunk.accept(done);
        }
    }
}
