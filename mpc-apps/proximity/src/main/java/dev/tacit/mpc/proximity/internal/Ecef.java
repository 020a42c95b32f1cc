package dev.tacit.mpc.proximity.internal;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.library.SecretFloat;
import java.util.stream.IntStream;

/** The chord between Earth-centred, Earth-fixed coordinates, held against the chord of the given arc. */
final class Ecef implements Metric {
    @Override
    public String name() {
        return "ecef";
    }

    @Override
    public double[] terms(int party, Place place, double within) {
        double fromAxis = RADIUS * Math.cos(place.phi());
        return new double[] {
            fromAxis * Math.cos(place.lambda()), fromAxis * Math.sin(place.lambda()), RADIUS * Math.sin(place.phi())
        };
    }

    @Override
    public SecretInt near(Terms terms, double within) {
        SecretFloat squaredChord = IntStream.range(0, 3)
                .mapToObj(axis ->
                        terms.real(0, axis).subtract(terms.real(1, axis)).square())
                .reduce(SecretFloat::add)
                .orElseThrow();
        return Metric.below(squaredChord, 4 * RADIUS * RADIUS * Metric.haversine(within));
    }
}
