package dev.tacit.mpc.proximity.internal;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.library.SecretFloat;

/**
 * The great-circle distance. The thesis multiplies the two squares of the formula out into six products, which cancel
 * for close places and so lose half their digits. Here the differences are taken first.
 */
final class Haversine implements Metric {
    @Override
    public String name() {
        return "haversine";
    }

    /** The root of the latitude's cosine goes with the longitude, where squaring restores it. */
    @Override
    public double[] terms(int party, Place place, double within) {
        double weight = Math.sqrt(Math.cos(place.phi()));
        return new double[] {
            Math.sin(place.phi() / 2),
            Math.cos(place.phi() / 2),
            weight * Math.sin(place.lambda() / 2),
            weight * Math.cos(place.lambda() / 2)
        };
    }

    @Override
    public SecretInt near(Terms terms, double within) {
        return Metric.below(
                sineOfDifference(terms, 0)
                        .square()
                        .add(sineOfDifference(terms, 2).square()),
                Metric.haversine(within));
    }

    private static SecretFloat sineOfDifference(Terms terms, int sine) {
        return terms.real(0, sine)
                .multiply(terms.real(1, sine + 1))
                .subtract(terms.real(0, sine + 1).multiply(terms.real(1, sine)));
    }
}
