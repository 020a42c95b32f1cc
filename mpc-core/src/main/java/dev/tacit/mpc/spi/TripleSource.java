package dev.tacit.mpc.spi;

import dev.tacit.mpc.Options;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * A way to make the cross terms of arithmetic multiplication triples between two parties, found through
 * {@link ServiceLoader}. The <em>chooser</em> gets random scalars, the <em>offerer</em> gives a vector for each, and both get
 * additive shares of every scalar times its vector. Neither learns the other's factors. Threads may share a source.
 */
public interface TripleSource extends Plugin {
    /** Returns the source that the setting {@code triples} names, or else the default. */
    static TripleSource of(Options options) {
        List<TripleSource> all = Plugins.all(TripleSource.class);
        String name = options.settings().get("triples");
        return name != null
                ? Plugins.named(TripleSource.class, name)
                : Collections.max(
                        all, Comparator.comparing(TripleSource::isDefault).thenComparing(TripleSource::name));
    }

    /** Returns whether it serves when the options name none. */
    default boolean isDefault() {
        return false;
    }

    /**
     * Returns whether a sum of two products costs less than the two apart. If so, both cross terms of a triple are made
     * in one direction. If not, every request has one term.
     */
    default boolean sumsProducts() {
        return false;
    }

    /** Returns what both sides send for a demand, which says how often each request will be made. */
    long bytes(Map<Request, Long> demand, Options options);

    /** Starts the chooser's side for one run of a preparer. */
    Chooser chooser(Context context, int peer, Map<Request, Long> demand);

    /** Starts the offerer's side for one run of a preparer. */
    Offerer offerer(Context context, int peer, Map<Request, Long> demand);

    /**
     * So many sums of {@code terms} products, each of a scalar and a vector of a length, modulo 2^width. Higher bits of
     * any number are ignored.
     */
    record Request(int width, int count, int length, int terms) {
        /** Asks for single products. */
        public Request(int width, int count, int length) {
            this(width, count, length, 1);
        }
    }

    /** For one thread at a time. Each call meets the peer's {@link Offerer#offer} of the same request. */
    interface Chooser extends AutoCloseable {
        /** Fills {@code count * terms} uniformly random scalars, and {@code count * length} shares, vector by vector. */
        void choose(Request request, long[] scalars, long[] shares);

        @Override
        void close();
    }

    /** For one thread at a time. */
    interface Offerer extends AutoCloseable {
        /** Takes a vector for each scalar, one after the other, and fills {@code count * length} shares. */
        void offer(Request request, long[] vectors, long[] shares);

        @Override
        void close();
    }
}
