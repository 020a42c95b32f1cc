package dev.tacit.mpc.arithmetic.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Step;
import java.util.Arrays;
import java.util.List;

/** Multiplies in one round with the material of {@link Products}. Each operand's entries are sent once. */
final class BeaverProducts {
    private final Context context;

    BeaverProducts(Context context) {
        this.context = context;
    }

    /** Sends each peer d = x - a and e = y - b. */
    void send(Products products, Buffer material, List<Buffer> messages) {
        int width = products.step().width();
        int left = products.left();
        int all = products.masks();
        context.forEachPeer(false, peer -> {
            BitWriter writer = new BitWriter(messages.get(peer));
            int masks = products.masksAt(context.me(), peer);
            Lanes x = left(products);
            Lanes y = right(products);
            for (int i = 0; i < all; i++) {
                writer.put((i < left ? x : y).get() - Words.get(material, masks + i), width);
            }
            writer.finish();
        });
    }

    /** Sets the results to c + x y, plus x e + d b for each peer's d and e. */
    void receive(Products products, Buffer material, List<Buffer> messages) {
        switch (products.step().kind()) {
            case MATRIX -> multiplyMatrices(products, material, messages);
            case SQUARE -> square(products, material, messages);
            default -> multiply(products, material, messages);
        }
    }

    private void multiply(Products products, Buffer material, List<Buffer> messages) {
        int width = products.step().width();
        int count = products.results();
        ownTerms(products, right(products), 1, material);
        context.forEachPeer(false, peer -> {
            BitReader reader = new BitReader(messages.get(peer));
            int b = products.masksAt(context.me(), peer) + count;
            Lanes z = results(products);
            for (int i = 0; i < count; i++) {
                z.add(reader.get(width) * Words.get(material, b + i));
            }
            Lanes x = left(products);
            z = results(products);
            for (int i = 0; i < count; i++) {
                z.add(x.get() * reader.get(width));
            }
        });
    }

    /** A pair's one cross term counts twice, and has the earlier party's share on the left. */
    private void square(Products products, Buffer material, List<Buffer> messages) {
        int width = products.step().width();
        int count = products.results();
        ownTerms(products, left(products), 2, material);
        context.forEachPeer(false, peer -> {
            BitReader reader = new BitReader(messages.get(peer));
            int masks = products.masksAt(context.me(), peer);
            boolean earlier = context.me() < peer;
            Lanes x = left(products);
            Lanes z = results(products);
            for (int i = 0; i < count; i++) {
                z.add(2 * reader.get(width) * (earlier ? x.get() : Words.get(material, masks + i)));
            }
        });
    }

    /** Sets the results to x y, plus a multiple of c. */
    private void ownTerms(Products products, Lanes y, int multiple, Buffer material) {
        int c = products.cAt(context.parties());
        int count = products.results();
        Lanes x = left(products);
        Lanes z = results(products);
        for (int i = 0; i < count; i++) {
            z.put(x.get() * y.get() + multiple * Words.get(material, c + i));
        }
    }

    private void multiplyMatrices(Products products, Buffer material, List<Buffer> messages) {
        int width = products.step().width();
        long[] x = left(products).get(products.left());
        long[] y = right(products).get(products.right());
        long[] z = Words.read(material, products.cAt(context.parties()), products.results());
        context.forEachPeer(false, peer -> {
            BitReader reader = new BitReader(messages.get(peer));
            long[] b = Words.read(material, products.masksAt(context.me(), peer) + x.length, y.length);
            products.addProducts(reader.get(x.length, width), b, z);
            Arrays.setAll(y, i -> y[i] + reader.get(width));
        });
        products.addProducts(x, y, z);
        Arrays.stream(z).forEachOrdered(results(products)::put);
    }

    private Lanes left(Products products) {
        Step step = products.step();
        return Lanes.operands(context.wires(), step, 0, products.left() / step.count());
    }

    private Lanes right(Products products) {
        Step step = products.step();
        return Lanes.operands(context.wires(), step, 1, products.right() / step.count());
    }

    private Lanes results(Products products) {
        return Lanes.results(context.wires(), products.step());
    }
}
