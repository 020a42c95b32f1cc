package dev.tacit.mpc.proximity.internal;

import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.internal.shared.Choices;
import dev.tacit.mpc.library.SecretFloat;
import java.util.List;

/**
 * A way to decide whether two places are near, after section 4.6 of Demmler's thesis. Each party turns its own place
 * into a few numbers in the clear, so that the circuit needs no trigonometry.
 */
interface Metric {
    /** The mean radius of the Earth in metres, for the metrics that take it for a sphere. */
    double RADIUS = 6_371_000;

    /** Gives a number of party 0 or 1 by its position among that party's {@link #terms}. */
    interface Terms {
        SecretFloat real(int party, int index);

        SecretInt whole(int party, int index, Type type);
    }

    static Metric named(String name) {
        return Choices.named(List.of(new Haversine(), new Ecef(), new Utm()), Metric::name, "metric", name);
    }

    /**
     * Returns the haversine of the angle that a distance spans: the thesis's a. Past the antipode it is a number that no
     * haversine reaches. It shapes the circuit, so it is the same on every JVM.
     */
    static double haversine(double metres) {
        double half = StrictMath.sin(metres / (2 * RADIUS));
        return metres > Math.PI * RADIUS ? 2 : half * half;
    }

    static SecretInt below(SecretFloat value, double bound) {
        return value.lessThan(SecretFloat.constant(value.raw().builder(), value.type(), bound));
    }

    String name();

    /** Returns a party's secret numbers for one place. */
    double[] terms(int party, Place place, double within);

    /** Returns the bit that says whether the places are less than so many metres apart. */
    SecretInt near(Terms terms, double within);
}
