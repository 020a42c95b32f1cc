package dev.tacit.mpc.spark.internal;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Optional;

/**
 * What one attempt at a partition left in the store. Both of its files start with the attempt's id, which the two tasks
 * drew together. Shares fit only those that the other side keeps under the same id.
 */
public record Checkpoint(Store store, String name, long rows, String attempt) implements Serializable {
    /** For each batch: the number of rows, the keys, and each output that was opened to this side. */
    static final String OPENED = ".opened";

    /** For each batch, each output that stayed shared. It is written last, so it marks the attempt as complete. */
    static final String SHARES = ".shares";

    static Optional<Checkpoint> find(Store store, String name, long rows) {
        return store.has(name + SHARES)
                ? Optional.of(new Checkpoint(store, name, rows, store.read(name + SHARES, Checkpoint::attempt)))
                : Optional.empty();
    }

    /** Reads the first block of either file. */
    static String attempt(Iterator<byte[]> blocks) {
        return HexFormat.of().formatHex(blocks.next());
    }
}
