package dev.tacit.mpc.arithmetic.internal;

import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Context;
import dev.tacit.mpc.spi.Step;
import dev.tacit.mpc.spi.TripleSource;
import dev.tacit.mpc.spi.Workload;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One side of the cross terms in one direction with one peer. Single products are made in batches that span steps, so
 * that a long chain of them does not wait for a message at each link.
 */
abstract class CrossTerms implements AutoCloseable {
    private static final int BATCH = 8192;

    /** What sets one kind of single product apart: its width, and how many cross terms are summed in it. */
    private record Kind(int width, int terms) {
        TripleSource.Request request(int count) {
            return new TripleSource.Request(width, count, 1, terms);
        }
    }

    /** The single products of one kind: how many are still to be made, and the batch in use. */
    private static final class Stock {
        long unmade;
        long[] factors = {};
        long[] shares = {};
        int used;
    }

    private final Map<Kind, Stock> stocks = new HashMap<>();

    private CrossTerms(TripleSource source, Workload workload, boolean forward) {

        singles(source, workload, forward)
                .forEach((kind, count) -> stocks.computeIfAbsent(kind, unused -> new Stock()).unmade = count);
    }

    /** Returns how many of a product's cross terms are made in a direction. Forward, the earlier party chooses. */
    static int terms(TripleSource source, Step.Kind kind, boolean forward) {
        return switch (kind) {
            case SQUARE -> forward ? 1 : 0;
            case MULTIPLY -> !source.sumsProducts() ? 1 : forward ? 2 : 0;
            case MATRIX -> 1;
            default -> 0;
        };
    }

    /** All requests of one direction. */
    static Map<TripleSource.Request, Long> demand(TripleSource source, Workload workload, boolean forward) {
        Map<TripleSource.Request, Long> demand = new LinkedHashMap<>();
        singles(source, workload, forward).forEach((kind, count) -> {
            demand.put(kind.request(BATCH), count / BATCH);
            demand.put(kind.request((int) (count % BATCH)), 1L);
        });
        workload.forEach((step, times) -> {
            if (step.kind() == Step.Kind.MATRIX) {
                new MatrixTerms(new Products(step))
                        .forEachRequest((request, first) -> demand.merge(request, times, Long::sum));
            }
        });
        demand.entrySet().removeIf(entry -> entry.getKey().count() == 0 || entry.getValue() == 0);
        return demand;
    }

    /**
     * Writes this side's masks for a step, one for each term, and adds its shares of the products to c.
     *
     * @param c is locked for that, since the sides towards all peers add to it at once
     */
    final void next(Products products, List<Buffer> masks, Buffer c) {
        int results = products.results();
        if (products.step().kind() == Step.Kind.MATRIX) {
            long[] shares = new long[results];
            Words.write(masks.get(0), 0, matrixMask(new MatrixTerms(products), shares));
            add(shares, 0, c, 0, results);
            return;
        }
        int terms = masks.size();
        Kind kind = new Kind(products.step().width(), terms);
        Stock stock = requireNonNull(stocks.get(kind));
        for (int done = 0; done < results; ) {
            if (stock.used == stock.shares.length) {
                refill(stock, kind);
            }
            int count = Math.min(results - done, stock.shares.length - stock.used);
            for (int term = 0; term < terms; term++) {
                Buffer mask = masks.get(term);
                for (int i = 0; i < count; i++) {
                    Words.put(mask, done + i, stock.factors[(stock.used + i) * terms + term]);
                }
            }
            add(stock.shares, stock.used, c, done, count);
            stock.used += count;
            done += count;
        }
    }

    private void refill(Stock stock, Kind kind) {
        int count = (int) Math.min(BATCH, stock.unmade);
        if (count != stock.shares.length) {
            stock.factors = new long[count * kind.terms()];
            stock.shares = new long[count];
        }
        Arrays.fill(stock.factors, 0);
        Arrays.fill(stock.shares, 0);
        batch(kind.request(count), stock.factors, stock.shares);
        stock.unmade -= count;
        stock.used = 0;
    }

    private static void add(long[] shares, int from, Buffer c, int to, int count) {
        synchronized (c) {
            for (int i = 0; i < count; i++) {
                Words.put(c, to + i, Words.get(c, to + i) + shares[from + i]);
            }
        }
    }

    /** Overwrites the arrays with fresh factors and their shares. */
    abstract void batch(TripleSource.Request request, long[] factors, long[] shares);

    abstract long[] matrixMask(MatrixTerms terms, long[] c);

    @Override
    public abstract void close();

    private static Map<Kind, Long> singles(TripleSource source, Workload workload, boolean forward) {
        Map<Kind, Long> counts = new LinkedHashMap<>();
        workload.forEach((step, times) -> {
            int terms = terms(source, step.kind(), forward);
            if (terms > 0 && step.kind() != Step.Kind.MATRIX) {
                counts.merge(new Kind(step.width(), terms), times * step.count() * step.lanes(), Long::sum);
            }
        });
        return counts;
    }

    private static void accumulate(
            MatrixTerms terms, TripleSource.Request request, int first, long[] shares, long[] c) {
        for (int i = 0; i < shares.length; i++) {
            c[terms.resultIndex(first + i / request.length(), i % request.length())] += shares[i];
        }
    }

    /** The side whose mask is the scalars. */
    static final class Choosing extends CrossTerms {
        private final TripleSource.Chooser source;

        Choosing(TripleSource source, Context context, int peer, Workload workload) {
            super(source, workload, context.me() < peer);
            this.source = source.chooser(context, peer, demand(source, workload, context.me() < peer));
        }

        @Override
        void batch(TripleSource.Request request, long[] factors, long[] shares) {
            source.choose(request, factors, shares);
        }

        @Override
        long[] matrixMask(MatrixTerms terms, long[] c) {
            long[] mask = new long
                    [terms.scalarsAreLeft()
                            ? terms.products().left()
                            : terms.products().right()];
            terms.forEachRequest((request, first) -> {
                long[] shares = new long[request.count() * request.length()];
                long[] scalars = new long[request.count()];
                batch(request, scalars, shares);
                System.arraycopy(scalars, 0, mask, first, request.count());
                accumulate(terms, request, first, shares, c);
            });
            return mask;
        }

        @Override
        public void close() {
            source.close();
        }
    }

    /** The side whose mask is the vectors. */
    static final class Offering extends CrossTerms {
        private final TripleSource.Offerer source;
        private final AesCtr random;

        Offering(TripleSource source, Context context, int peer, Workload workload) {
            super(source, workload, peer < context.me());
            this.source = source.offerer(context, peer, demand(source, workload, peer < context.me()));
            this.random = AesCtr.random(context.options().kernel());
        }

        @Override
        void batch(TripleSource.Request request, long[] factors, long[] shares) {
            source.offer(request, Words.random(random, factors), shares);
        }

        @Override
        long[] matrixMask(MatrixTerms terms, long[] c) {
            long[] mask = Words.random(
                    random,
                    new long
                            [terms.scalarsAreLeft()
                                    ? terms.products().right()
                                    : terms.products().left()]);
            terms.forEachRequest((request, first) -> {
                long[] vectors = new long[request.count() * request.length()];
                Arrays.setAll(
                        vectors, i -> mask[terms.vectorIndex(first + i / request.length(), i % request.length())]);
                long[] shares = new long[vectors.length];
                source.offer(request, vectors, shares);
                accumulate(terms, request, first, shares, c);
            });
            return mask;
        }

        @Override
        public void close() {
            source.close();
        }
    }
}
