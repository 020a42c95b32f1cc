package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.kernel.Kernel;
import java.util.Locale;

/** What decides the routes. */
enum Algorithm {
    /** Gao and Rexford's rules. An AS shares a byte for each neighbour with its {@link Relation#bits}. */
    RELATIONS,
    /**
     * Each AS's own ranking. It shares a byte for each neighbour with its preference, and then its export matrix: a row of
     * bits for the routes from each neighbour, and one for its own.
     */
    PREFERENCES;

    int secretBytes(int degree) {
        return this == RELATIONS ? degree : rowAt(degree, degree + 1);
    }

    /** Where a row of the export matrix starts. */
    static int rowAt(int degree, int row) {
        long at = degree + (long) row * Kernel.rowBytes(degree);
        checkArgument(at <= 1 << 28, "an AS with %s neighbours has too large an export matrix", degree);
        return (int) at;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
