package dev.tacit.mpc;

import java.time.Duration;

/**
 * How long a run of a program should take under its {@link Profile}, on a warm JVM and without connecting. Immutable.
 *
 * @param setup the part that can be {@linkplain Session#prepare done ahead}
 */
public record Forecast(Duration setup, Duration online) {
    /** Returns the time of both phases. */
    public Duration total() {
        return setup.plus(online);
    }
}
