package dev.tacit.mpc.ecelgamal.internal;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds m from m G for magnitudes up to 2^32, by baby steps and giant steps. The table is built on first use. */
public final class SmallLogarithm {
    private static final long LIMIT = 1L << 32;
    /** A point and its negative share their x, so these steps cover twice as many numbers. */
    private static final int BABY_STEPS = 1 << 16;

    private static final long STRIDE = 2L * BABY_STEPS;
    private static final int BATCH = 256;
    private static final Map<Long, Integer> BY_X = babySteps();

    private SmallLogarithm() {}

    /** Searches outwards from zero, so the time grows with the magnitude. */
    public static long of(CurvePoint point) {
        CurvePoint stride = P256.point(BigInteger.valueOf(STRIDE)).normalize();
        CurvePoint below = point;
        CurvePoint above = point;
        for (long offset = 0; offset <= LIMIT; ) {
            long first = offset;
            List<CurvePoint> batch = new ArrayList<>();
            for (; batch.size() < BATCH && offset <= LIMIT; offset += STRIDE) {
                batch.add(below);
                batch.add(above);
                below = below.subtract(stride);
                above = above.add(stride);
            }
            List<CurvePoint> steps = CurvePoint.normalize(batch);
            for (int i = 0; i < steps.size(); i++) {
                Integer rest = steps.get(i).isInfinity() ? Integer.valueOf(0) : BY_X.get(x(steps.get(i)));
                if (rest != null) {
                    long giant = (first + i / 2 * STRIDE) * (i % 2 == 0 ? 1 : -1);
                    for (long candidate : new long[] {giant + rest, giant - rest}) {
                        if (Math.abs(candidate) <= LIMIT
                                && P256.point(BigInteger.valueOf(candidate).mod(P256.ORDER))
                                        .subtract(point)
                                        .isInfinity()) {
                            return candidate;
                        }
                    }
                }
            }
        }
        throw new IllegalArgumentException("the plaintext is not an integer from -2^32 to 2^32");
    }

    private static Map<Long, Integer> babySteps() {
        Map<Long, Integer> byX = new HashMap<>();
        CurvePoint.normalize(Stream.iterate(P256.GENERATOR, P256.GENERATOR::add)
                        .limit(BABY_STEPS)
                        .toList())
                .forEach(point -> byX.put(x(point), byX.size() + 1));
        return byX;
    }

    private static long x(CurvePoint affine) {
        return affine.affineX().longValue();
    }
}
