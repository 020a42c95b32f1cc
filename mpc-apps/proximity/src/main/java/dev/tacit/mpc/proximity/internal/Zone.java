package dev.tacit.mpc.proximity.internal;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A map of the WGS 84 ellipsoid: UTM zone 1 to 60, or a polar stereographic cap. Coordinates have no false origin, so a
 * zone runs on across the equator, and the zones of Norway and Svalbard have the usual width.
 */
record Zone(int number) {
    private static final int STRIPS = 60;
    private static final int NORTH = 61;
    private static final int SOUTH = 62;
    private static final double AXIS = 6_378_137;
    private static final double FLATTENING = 1 / 298.257223563;
    private static final double E = Math.sqrt(FLATTENING * (2 - FLATTENING));
    private static final double N = FLATTENING / (2 - FLATTENING);
    /** Krueger's series, to the third order in the third flattening. */
    private static final double[] KRUEGER = {
        N / 2 - 2 * N * N / 3 + 5 * N * N * N / 16, 13 * N * N / 48 - 3 * N * N * N / 5, 61 * N * N * N / 240
    };

    /** Metres east and north on the map. */
    record Point(double x, double y) {}

    static Zone of(Place place) {
        return place.latitude() > 84 || place.latitude() < -80 ? cap(place) : strip(place.longitude());
    }

    /** Returns the nearest zone of each kind, in the order of the kinds. */
    static List<Zone> around(Place place) {
        Zone west = strip(place.longitude() - 3);
        return Stream.of(west, new Zone(west.number % STRIPS + 1), cap(place))
                .sorted(Comparator.comparingInt(Zone::kind))
                .toList();
    }

    /** Returns 0 for an even zone, 1 for an odd one and 2 for a cap. */
    int kind() {
        return number > STRIPS ? 2 : number % 2;
    }

    Point project(Place place) {
        if (number > STRIPS) {
            double phi = number == NORTH ? place.phi() : -place.phi();
            double radius = 0.994
                    * 2
                    * AXIS
                    / Math.sqrt(1 - E * E)
                    * Math.tan(Math.PI / 4 - phi / 2)
                    * Math.exp(E * (artanh(E * Math.sin(phi)) - artanh(E)));
            return new Point(
                    radius * Math.sin(place.lambda()), radius * Math.cos(place.lambda()) * (number == NORTH ? -1 : 1));
        }
        double lambda = Math.toRadians(place.longitude() - (6 * number - 183));
        double sigma = Math.sinh(E * artanh(E * Math.sin(place.phi())));
        double conformal = Math.tan(place.phi()) * Math.hypot(1, sigma) - sigma / Math.cos(place.phi());
        double xi = Math.atan2(conformal, Math.cos(lambda));
        double eta = artanh(Math.sin(lambda) / Math.hypot(1, conformal));
        double x = eta;
        double y = xi;
        for (int j = 1; j <= KRUEGER.length; j++) {
            x += KRUEGER[j - 1] * Math.cos(2 * j * xi) * Math.sinh(2 * j * eta);
            y += KRUEGER[j - 1] * Math.sin(2 * j * xi) * Math.cosh(2 * j * eta);
        }
        double radius = 0.9996 * AXIS / (1 + N) * (1 + N * N / 4);
        return new Point(radius * x, radius * y);
    }

    /** Returns the length on the map of a metre on the ground, which is the same in all directions. */
    double scale(Place place) {
        double step = 1e-4;
        Point south = project(new Place(place.latitude() - step, place.longitude()));
        Point north = project(new Place(place.latitude() + step, place.longitude()));
        double meridianRadius = AXIS * (1 - E * E) / Math.pow(1 - Math.pow(E * Math.sin(place.phi()), 2), 1.5);
        return Math.hypot(north.x - south.x, north.y - south.y) / (meridianRadius * Math.toRadians(2 * step));
    }

    private static Zone strip(double longitude) {
        return new Zone(Math.floorMod((int) Math.floor((longitude + 180) / 6), STRIPS) + 1);
    }

    private static Zone cap(Place place) {
        return new Zone(place.latitude() > 0 ? NORTH : SOUTH);
    }

    private static double artanh(double x) {
        return Math.log((1 + x) / (1 - x)) / 2;
    }
}
