package dev.tacit.mpc.proximity.internal;

import com.google.common.primitives.Doubles;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.library.SecretFloat;
import java.util.Arrays;

/**
 * The distance in the plane of the first party's UTM zone. The second party gives its place in the nearest zone of each
 * {@linkplain Zone#kind kind}, and the circuit picks the right one, so neither learns the other's zone or whether it is
 * their own. If the first party's zone is none of the three, the places are not near.
 */
final class Utm implements Metric {
    /** Places this close are always in reach of each other's zones: half a zone is 35 km wide at 84 degrees north. */
    static final double REACH = 30_000;

    private static final Type NUMBER = Type.uint(6);
    private static final int KINDS = 3;
    /** A zone's number, x and y. */
    private static final int PER_ZONE = 3;

    @Override
    public String name() {
        return "utm";
    }

    /** The first party also scales the distance as its map does, which makes it one on the ground. */
    @Override
    public double[] terms(int party, Place place, double within) {
        if (party == 1) {
            return Zone.around(place).stream()
                    .flatMapToDouble(zone -> Arrays.stream(inZone(zone, place)))
                    .toArray();
        }
        Zone zone = Zone.of(place);
        return Doubles.concat(inZone(zone, place), new double[] {zone.kind(), Math.pow(within * zone.scale(place), 2)});
    }

    @Override
    public SecretInt near(Terms terms, double within) {
        SecretInt kind = terms.whole(0, PER_ZONE, Type.uint(2));
        SecretInt number = terms.whole(1, 0, NUMBER);
        SecretFloat x = terms.real(1, 1);
        SecretFloat y = terms.real(1, 2);
        for (int other = 1; other < KINDS; other++) {
            SecretInt chosen = kind.bit(other - 1);
            number = chosen.select(terms.whole(1, PER_ZONE * other, NUMBER), number);
            x = SecretFloat.select(chosen, terms.real(1, PER_ZONE * other + 1), x);
            y = SecretFloat.select(chosen, terms.real(1, PER_ZONE * other + 2), y);
        }
        SecretFloat squared = terms.real(0, 1)
                .subtract(x)
                .square()
                .add(terms.real(0, 2).subtract(y).square());
        return terms.whole(0, 0, NUMBER).equalTo(number).and(squared.lessThan(terms.real(0, PER_ZONE + 1)));
    }

    private static double[] inZone(Zone zone, Place place) {
        Zone.Point point = zone.project(place);
        return new double[] {zone.number(), point.x(), point.y()};
    }
}
