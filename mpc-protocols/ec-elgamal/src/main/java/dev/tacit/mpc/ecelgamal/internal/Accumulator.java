package dev.tacit.mpc.ecelgamal.internal;

import static dev.tacit.mpc.ecelgamal.internal.PrimeField.combine;
import static dev.tacit.mpc.ecelgamal.internal.PrimeField.isZero;
import static dev.tacit.mpc.ecelgamal.internal.PrimeField.multiply;
import static dev.tacit.mpc.ecelgamal.internal.PrimeField.shrink;
import static dev.tacit.mpc.ecelgamal.internal.PrimeField.square;

/** A running sum of points in Jacobian coordinates, which starts at infinity and works in place. For one thread. */
final class Accumulator {
    private final long[] x = new long[PrimeField.LIMBS];
    private final long[] y = new long[PrimeField.LIMBS];
    private final long[] z = new long[PrimeField.LIMBS];
    private final long[] a = new long[PrimeField.LIMBS];
    private final long[] b = new long[PrimeField.LIMBS];
    private final long[] c = new long[PrimeField.LIMBS];
    private final long[] d = new long[PrimeField.LIMBS];
    private boolean infinite = true;

    CurvePoint toPoint() {
        return infinite ? CurvePoint.INFINITY : new CurvePoint(x.clone(), y.clone(), z.clone());
    }

    /** The curve's coefficient -3 turns 3 x^2 - 3 z^4 into one product. Its order is odd, so y is never 0. */
    void twice() {
        square(z, a);
        combine(x, 3, a, -3, b);
        combine(x, 1, a, 1, a);
        multiply(a, b, a);
        combine(y, 1, y, 1, b);
        multiply(z, b, z);
        square(b, b);
        multiply(x, b, c);
        square(a, x);
        combine(x, 1, c, -2, x);
        combine(c, 1, x, -1, c);
        multiply(a, c, c);
        square(y, y);
        multiply(y, b, y);
        combine(c, 1, y, -2, y);
    }

    Accumulator add(CurvePoint other) {
        if (other.isInfinity()) {
            return this;
        }
        if (infinite) {
            System.arraycopy(other.x, 0, x, 0, x.length);
            System.arraycopy(other.y, 0, y, 0, y.length);
            System.arraycopy(other.z, 0, z, 0, z.length);
            infinite = false;
            return this;
        }
        square(z, a);
        multiply(a, z, b);
        multiply(a, other.x, a);
        multiply(b, other.y, b);
        if (!other.isAffine()) {
            // The same point, scaled to the denominator that both now share.
            square(other.z, c);
            multiply(x, c, x);
            multiply(c, other.z, c);
            multiply(y, c, y);
            multiply(z, other.z, z);
        }
        combine(a, 1, x, -1, a);
        combine(b, 1, y, -1, b);
        if (!isZero(a)) {
            addChord();
        } else if (isZero(b)) {
            twice();
        } else {
            infinite = true;
        }
        return this;
    }

    /** Finishes a sum whose differences in x and y are in a and b. */
    private void addChord() {
        multiply(z, a, z);
        square(a, c);
        multiply(c, a, d);
        multiply(c, x, c);
        square(b, x);
        combine(x, 1, d, -1, x);
        combine(x, 1, c, -2, x);
        shrink(x);
        combine(c, 1, x, -1, c);
        multiply(c, b, c);
        multiply(d, y, d);
        combine(c, 1, d, -1, y);
    }
}
