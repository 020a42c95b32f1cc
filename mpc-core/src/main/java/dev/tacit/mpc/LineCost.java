package dev.tacit.mpc;

import java.time.Duration;
import java.util.List;

/**
 * What one line of source code takes in one sharing, with the conversions of its operands. Lines that run side by side
 * share their rounds, so rounds and times do not add up to those of the program. Immutable.
 *
 * @param andGates as {@link Cost#andGates} counts them
 * @param reads the other lines whose values it uses
 */
public record LineCost(
        Origin origin,
        String sharing,
        long andGates,
        long multiplications,
        long rounds,
        long bytes,
        Duration time,
        List<Origin> reads) {
    /** Copies the list. */
    public LineCost {
        reads = List.copyOf(reads);
    }
}
