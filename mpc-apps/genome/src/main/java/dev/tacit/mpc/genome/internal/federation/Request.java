package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.engine.Engine;
import java.util.List;
import java.util.UUID;

/** The public part of a call, which goes to both servers alike. Its fresh id tells them that they have the same call. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Request.Look.class),
    @JsonSubTypes.Type(Request.Upload.class),
    @JsonSubTypes.Type(Request.Remove.class),
    @JsonSubTypes.Type(Request.Query.class),
    @JsonSubTypes.Type(Request.Masks.class)
})
sealed interface Request {
    UUID id();

    /** Answered by an {@link Overview}. */
    record Look(UUID id) implements Request {}

    /** Once the servers have accepted it, the cohort's bytes follow. */
    record Upload(UUID id, Listing cohort, Assembly assembly, Engine.Kind engine, boolean replace) implements Request {}

    record Remove(UUID id, String name) implements Request {}

    /** Followed by shares of the conditions, then the engine's message, and answered by a share of the count. */
    record Query(UUID id, long changes, int variants, List<String> attributes, boolean masks) implements Request {
        static final int MAX_VARIANTS = 32;
        static final int MAX_CONDITIONS = 16;

        public Query {
            checkSize(variants, attributes.size());
        }

        static void checkSize(int variants, int conditions) {
            checkArgument(variants >= 1 && variants <= MAX_VARIANTS, "a query has 1 to %s variants", MAX_VARIANTS);
            checkArgument(conditions <= MAX_CONDITIONS, "a query has at most %s conditions", MAX_CONDITIONS);
        }
    }

    /** Answered by shares of the caller's {@link Mask}s. */
    record Masks(UUID id) implements Request {}
}
