package dev.tacit.mpc.fss.internal;

import dev.tacit.mpc.fss.CuckooHash;

/** How often cuckoo hashing with three distinct cells per item fails. Strict arithmetic gives all parties one answer. */
public final class CuckooBounds {
    private static final int SECURITY = 40;
    private static final int LARGEST_SUBSET = 64;

    private CuckooBounds() {}

    /** The least size that meets the fitted formula, grown until small subsets are as unlikely to be stuck. */
    public static int cellsFor(int items) {
        if (items <= CuckooHash.WAYS) {
            return CuckooHash.WAYS;
        }
        int cells = (int) Math.ceil(items * (SECURITY - intercept(items)) / slope(items));
        while (subsetBound(items, cells) > Math.scalb(1.0, -SECURITY)) {
            cells += 1 + cells / 1000;
        }
        return cells;
    }

    /**
     * The fit of Demmler, Rindal, Rosulek and Trieu, "PIR-PSI" (2018), to their experiments. The normal distributions take
     * log2 of the number of items, as in the authors' code.
     */
    public static double fittedFailure(int items, int cells) {
        return StrictMath.pow(2, -(slope(items) * cells / items + intercept(items)));
    }

    /** A union bound on some s of the items, for s up to 64, having all their candidates among s - 1 cells. */
    public static double subsetBound(int items, int cells) {
        double bound = 0;
        for (int s = CuckooHash.WAYS + 1; s <= Math.min(items, LARGEST_SUBSET); s++) {
            double inside = logChoose(s - 1, CuckooHash.WAYS) - logChoose(cells, CuckooHash.WAYS);
            bound += StrictMath.exp(logChoose(items, s) + logChoose(cells, s - 1) + s * inside);
        }
        return bound;
    }

    private static double slope(int items) {
        return 123.5 * normal((log2(items) - 6.3) / 2.3);
    }

    private static double intercept(int items) {
        return -130 * normal((log2(items) - 6.45) / 2.18) - log2(items);
    }

    /** The standard normal distribution function, by its Taylor series. */
    private static double normal(double x) {
        double sum = 0;
        double term = x;
        for (int odd = 3; sum + term != sum; odd += 2) {
            sum += term;
            term *= x * x / odd;
        }
        return 0.5 + sum * StrictMath.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
    }

    private static double logChoose(int n, int k) {
        double sum = 0;
        for (int i = 0; i < k; i++) {
            sum += StrictMath.log((n - i) / (i + 1.0));
        }
        return sum;
    }

    private static double log2(int x) {
        return StrictMath.log(x) / StrictMath.log(2);
    }
}
