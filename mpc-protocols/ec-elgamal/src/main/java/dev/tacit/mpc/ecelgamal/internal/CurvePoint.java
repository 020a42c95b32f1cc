package dev.tacit.mpc.ecelgamal.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A point of P-256 in Jacobian coordinates, (x / z^2, y / z^3). Immutable. */
public final class CurvePoint {
    private static final long[] ONE = PrimeField.of(BigInteger.ONE);
    private static final long[] ZERO = PrimeField.of(BigInteger.ZERO);
    private static final long[] B =
            PrimeField.of(new BigInteger("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b", 16));
    private static final int WINDOW = 4;

    public static final CurvePoint INFINITY = new CurvePoint(ONE, ONE, ZERO);

    final long[] x;
    final long[] y;
    /** The array {@link #ONE} itself marks an affine point, and {@link #ZERO} the one at infinity. */
    final long[] z;

    CurvePoint(long[] x, long[] y, long[] z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    /** Refuses coordinates that are not on the curve. */
    public static CurvePoint of(BigInteger x, BigInteger y) {
        return checked(coordinate(x), coordinate(y));
    }

    /** Refuses an x that no point has. */
    static CurvePoint decompress(BigInteger x, boolean oddY) {
        long[] residue = coordinate(x);
        CurvePoint point = checked(residue, PrimeField.root(ySquared(residue)));
        return point.affineY().testBit(0) == oddY ? point : point.negate();
    }

    /** Returns the points in affine form, for one inversion in all (Montgomery's trick). */
    public static List<CurvePoint> normalize(List<CurvePoint> points) {
        CurvePoint[] all = points.toArray(CurvePoint[]::new);
        int[] open = IntStream.range(0, all.length)
                .filter(i -> !all[i].isAffine() && !all[i].isInfinity())
                .toArray();
        if (open.length == 0) {
            return points;
        }
        long[][] before = new long[open.length + 1][];
        before[0] = ONE;
        for (int i = 0; i < open.length; i++) {
            before[i + 1] = PrimeField.product(before[i], all[open[i]].z);
        }
        long[] inverse = PrimeField.inverse(before[open.length]);
        for (int i = open.length - 1; i >= 0; i--) {
            CurvePoint point = all[open[i]];
            long[] overZ = PrimeField.product(inverse, before[i]);
            PrimeField.multiply(inverse, point.z, inverse);
            long[] squared = PrimeField.product(overZ, overZ);
            all[open[i]] = new CurvePoint(
                    PrimeField.product(point.x, squared),
                    PrimeField.product(point.y, PrimeField.product(squared, overZ)),
                    ONE);
        }
        return List.of(all);
    }

    public CurvePoint normalize() {
        return isAffine() ? this : normalize(List.of(this)).get(0);
    }

    public boolean isInfinity() {
        return z == ZERO;
    }

    public BigInteger affineX() {
        return PrimeField.toBigInteger(normalize().x);
    }

    public BigInteger affineY() {
        return PrimeField.toBigInteger(normalize().y);
    }

    public CurvePoint add(CurvePoint other) {
        return new Accumulator().add(this).add(other).toPoint();
    }

    public CurvePoint subtract(CurvePoint other) {
        return add(other.negate());
    }

    /** Takes a scalar that is not negative. */
    public CurvePoint multiply(BigInteger scalar) {
        List<CurvePoint> multiples = multiples(1 << WINDOW);
        Accumulator sum = new Accumulator();
        for (byte digits : scalar.toByteArray()) {
            for (int shift = WINDOW; shift >= 0; shift -= WINDOW) {
                for (int i = 0; i < WINDOW; i++) {
                    sum.twice();
                }
                sum.add(multiples.get(digits >> shift & (multiples.size() - 1)));
            }
        }
        return sum.toPoint();
    }

    /** Returns this point times 0, 1, 2, ... */
    List<CurvePoint> multiples(int count) {
        List<CurvePoint> multiples = new ArrayList<>();
        for (Accumulator sum = new Accumulator(); multiples.size() < count; sum.add(this)) {
            multiples.add(sum.toPoint());
        }
        return multiples;
    }

    boolean isAffine() {
        return z == ONE;
    }

    private CurvePoint negate() {
        long[] negated = new long[PrimeField.LIMBS];
        PrimeField.combine(y, -1, ZERO, 0, negated);
        return new CurvePoint(x, negated, z);
    }

    private static long[] coordinate(BigInteger number) {
        checkArgument(number.signum() >= 0 && number.compareTo(PrimeField.P) < 0, "that is not a point of P-256");
        return PrimeField.of(number);
    }

    private static CurvePoint checked(long[] x, long[] y) {
        long[] difference = ySquared(x);
        PrimeField.combine(difference, 1, PrimeField.product(y, y), -1, difference);
        checkArgument(PrimeField.isZero(difference), "that is not a point of P-256");
        return new CurvePoint(x, y, ONE);
    }

    private static long[] ySquared(long[] x) {
        long[] result = PrimeField.product(x, x);
        PrimeField.combine(result, 1, ONE, -3, result);
        PrimeField.multiply(result, x, result);
        PrimeField.combine(result, 1, B, 1, result);
        return result;
    }
}
