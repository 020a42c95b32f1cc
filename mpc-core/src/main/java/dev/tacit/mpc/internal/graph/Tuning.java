package dev.tacit.mpc.internal.graph;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.spi.Sharing;
import java.util.List;

/**
 * What the choice of sharings goes by.
 *
 * @param options for the settings that the sharings' costs depend on
 * @param candidates the sharings to choose from, or empty for all that allow it
 */
public record Tuning(Profile profile, Program.Objective objective, Options options, List<Sharing> candidates) {
    public static final Tuning DEFAULT =
            new Tuning(Profile.LAN, Program.Objective.TOTAL_TIME, Options.defaults(), List.of());
}
