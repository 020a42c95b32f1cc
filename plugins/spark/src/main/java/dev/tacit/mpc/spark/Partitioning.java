package dev.tacit.mpc.spark;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * How rows are aligned and divided. Both organisations must have the same numbers. Immutable.
 *
 * @param key this side's column of whole numbers or text. Both sides have the same keys, each once, in any order
 * @param partitions into how many parts the keys are hashed, at most 10,000. A part is one task, and the unit of a retry
 * @param batch how many rows a task puts into one run of the program, which bounds its memory
 */
public record Partitioning(String key, int partitions, int batch) {
    private static final int MAX_PARTITIONS = 10_000;

    /** Checks the numbers. */
    public Partitioning {
        checkArgument(partitions >= 1 && partitions <= MAX_PARTITIONS, "there are 1 to %s partitions", MAX_PARTITIONS);
        checkArgument(batch >= 1, "a batch has at least one row");
    }
}
