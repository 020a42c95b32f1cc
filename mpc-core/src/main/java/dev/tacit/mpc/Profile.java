package dev.tacit.mpc;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import dev.tacit.mpc.internal.ProfileFormat;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * What the link and the machines of a deployment take, for choosing sharings and predicting time. All parties must use
 * the same profile, or their plans may differ, which a run refuses. Immutable.
 *
 * @param roundTripMillis the time for a message and its answer
 * @param megabitsPerSecond in each direction
 * @param slowdowns by a sharing's name, how many times longer it took than it predicts; 1 if absent
 */
public record Profile(double roundTripMillis, double megabitsPerSecond, Map<String, Double> slowdowns) {
    /** Within a data centre: 0.05 ms and 10 Gbit/s. */
    public static final Profile LAN = new Profile(0.05, 10_000, Map.of());
    /** Between continents: 100 ms and 100 Mbit/s. */
    public static final Profile WAN = new Profile(100, 100, Map.of());

    /** Checks that the figures are positive and plausible. */
    public Profile {
        checkArgument(
                roundTripMillis > 0 && roundTripMillis <= 1e6, "a round trip lies above 0 and up to 1,000,000 ms");
        checkArgument(
                megabitsPerSecond >= 1e-3 && megabitsPerSecond <= 1e7,
                "a bandwidth lies between 0.001 and 10,000,000 Mbit/s");
        checkArgument(
                slowdowns.values().stream().allMatch(factor -> factor >= 1e-3 && factor <= 1e3),
                "a slowdown lies between 0.001 and 1,000");
        slowdowns = ImmutableSortedMap.copyOf(slowdowns);
    }

    /** Measures a session's links and sharings, in some seconds. All parties call it, and all get the same profile. */
    public static Profile probe(Session session) {
        return new Probe(session).measure();
    }

    /** Reads what {@link #write} wrote. */
    public static Profile read(Path file) throws IOException {
        return ProfileFormat.read(file);
    }

    /** Saves it as text. */
    public void write(Path file) throws IOException {
        WholeFile.write(file, out -> out.write(ProfileFormat.encode(this)));
    }
}
