package dev.tacit.mpc.internal.graph;

import dev.tacit.mpc.Program;
import dev.tacit.mpc.spi.Sharing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a plan is compiled from, but for the number of parties. The body's parameters are the inputs. */
public record Source(
        Body body,
        List<Program.Input> inputs,
        List<Program.Output> outputs,
        @Nullable Sharing sharing,
        Program.@Nullable Goal goal,
        Tuning tuning) {}
