package dev.tacit.mpc.bfv.internal;

/** Worst-case bounds on any coefficient of c0 + c1 s - (q/t) m. No bound here holds only with some probability. */
public final class Noise {
    /** The largest error. */
    public static final int ERROR = 21;

    /** A secret-key encryption has one error, and less than 1 from rounding q/t. */
    public static final double SYMMETRIC = ERROR + 1;

    /** A public-key encryption also has two products of an error and a ternary polynomial. */
    public static final double PUBLIC = SYMMETRIC + 2.0 * ERROR * Polynomial.DEGREE;

    public static final int FLOOD_BITS = 90;

    /** The most noise that a flood hides, summed over a run: a shift by e moves a coefficient's distribution by e / 2^91. */
    public static final double HIDDEN = Math.scalb(1.0, FLOOD_BITS + 1 - 40) / Polynomial.DEGREE;

    /** The same after every flood, so that the bound tells nothing either. */
    public static final double FLOODED = Math.scalb(1.0, FLOOD_BITS) + HIDDEN;

    /** A little under q / 2t, which leaves room for decryption's floating point. */
    public static final double DECRYPTABLE = 0x1.fp90;

    private Noise() {}
}
