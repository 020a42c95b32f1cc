package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.engine.Engine;

/** What both servers are set to, and tell their callers. An answer is zero unless it is above the threshold. */
public record Rules(Assembly assembly, Engine.Kind engine, int threshold) {
    /** Checks the threshold. */
    public Rules {
        checkArgument(threshold >= 0, "the threshold cannot be negative");
    }
}
