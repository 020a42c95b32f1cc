package dev.tacit.mpc.arithmetic.internal;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.TripleSource;
import dev.tacit.mpc.spi.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The setup of arithmetic sharing: the material that {@link Products} and {@link RandomBits} describe. */
final class TripleMaker implements Sharing.Preparer {
    private static final int WORTH_A_THREAD = 256;

    private final Context context;
    private final TripleSource source;
    private final Map<Integer, CrossTerms> choosing = new HashMap<>();
    private final Map<Integer, CrossTerms> offering = new HashMap<>();
    private final RandomBits randomBits;

    TripleMaker(Context context, Workload workload) {
        this.context = context;
        this.randomBits = new RandomBits(context, workload);
        this.source = TripleSource.of(context.options());
        context.forEachPeer(false, peer -> {
            choosing.put(peer, new CrossTerms.Choosing(source, context, peer, workload));
            offering.put(peer, new CrossTerms.Offering(source, context, peer, workload));
        });
    }

    @Override
    public Buffer prepare(Step step) {
        if (!Products.isProduct(step.kind())) {
            return step.kind() == Step.Kind.FROM_BITS ? randomBits.next(step) : Buffer.EMPTY;
        }
        Products products = new Products(step);
        int cAt = products.cAt(context.parties());
        return Buffer.allocateDirty(Math.multiplyExact(cAt + products.results(), Long.BYTES))
                .filledBy(material -> {
                    Buffer c = material.from(cAt * Long.BYTES);
                    c.clear();
                    context.forEachPeer(
                            products.masks() > WORTH_A_THREAD, peer -> makeWith(peer, products, material, c));
                });
    }

    @Override
    public void close() {
        choosing.values().forEach(CrossTerms::close);
        offering.values().forEach(CrossTerms::close);
        randomBits.close();
    }

    /** Writes the masks for one peer and adds that pair's part to c. The earlier party chooses first. */
    private void makeWith(int peer, Products products, Buffer material, Buffer c) {
        Buffer left = material.from(products.masksAt(context.me(), peer) * Long.BYTES);
        Buffer right = left.from(products.left() * Long.BYTES);
        boolean chooses = context.me() < peer;
        for (int direction = 0; direction < 2; direction++, chooses = !chooses) {
            int terms = CrossTerms.terms(source, products.step().kind(), direction == 0);
            if (terms > 0) {
                boolean masksLeft = products.isSquare() || chooses == new MatrixTerms(products).scalarsAreLeft();
                List<Buffer> masks = masksLeft ? List.of(left, right) : List.of(right, left);
                requireNonNull((chooses ? choosing : offering).get(peer)).next(products, masks.subList(0, terms), c);
            }
        }
    }
}
