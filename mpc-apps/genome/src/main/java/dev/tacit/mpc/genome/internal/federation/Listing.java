package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.engine.Shape;
import dev.tacit.mpc.genome.internal.engine.Tally;
import java.util.List;

/** All that the servers know about a cohort. */
public record Listing(String provider, String name, Shape shape, List<String> attributes) {
    /** The most bytes that a server holds for a cohort. */
    static final int MAX_BYTES = 2000 << 20;

    /** Checks the names, which end up in those of files. */
    public Listing {
        checkName(provider);
        checkName(name);
        checkArgument(
                attributes.size() <= Cohort.MAX_ATTRIBUTES
                        && attributes.stream().allMatch(Announcements::isName),
                "the attributes' names are out of bounds");
    }

    /** Refuses what cannot name a cohort. */
    public static void checkName(String name) {
        checkArgument(
                name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,62}"),
                "a cohort's name has up to 63 letters, digits, dots, dashes and underscores");
    }

    /** A server holds the engine's bytes, and then its shares of each attribute in turn. */
    int bytes(Engine engine) {
        long bytes = engine.bytes(shape) + (long) attributes.size() * attributeBytes();
        checkArgument(
                bytes <= MAX_BYTES,
                "the cohort needs %s MiB, over the limit of %s; split its samples into several cohorts",
                bytes >> 20,
                MAX_BYTES >> 20);
        return (int) bytes;
    }

    int attributeBytes() {
        return shape.patients() * Tally.ATTRIBUTE.bytes();
    }
}
