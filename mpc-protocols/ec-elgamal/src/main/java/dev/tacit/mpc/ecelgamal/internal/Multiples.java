package dev.tacit.mpc.ecelgamal.internal;

import com.google.common.base.Suppliers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Multiples of one point by 26 additions and no doubling, from a table of 4 MB. Threads may share it. */
public final class Multiples {
    private static final int WINDOW = 10;
    private static final int SCALAR_BITS = 256;
    /** Building the table costs about as much as so many plain multiplications. */
    private static final int USES_WITHOUT_TABLE = 64;

    private final CurvePoint base;
    private final AtomicLong uses = new AtomicLong();
    private final Supplier<List<List<CurvePoint>>> table = Suppliers.memoize(this::build);

    public Multiples(CurvePoint base) {
        this.base = base;
    }

    /** Takes a scalar below the order. */
    public CurvePoint times(BigInteger scalar) {
        if (uses.get() < USES_WITHOUT_TABLE) {
            uses.incrementAndGet();
            return base.multiply(scalar);
        }
        Accumulator sum = new Accumulator();
        int lowest = 0;
        for (List<CurvePoint> row : table.get()) {
            sum.add(row.get(scalar.shiftRight(lowest).intValue() & (row.size() - 1)));
            lowest += WINDOW;
        }
        return sum.toPoint();
    }

    private List<List<CurvePoint>> build() {
        List<List<CurvePoint>> rows = new ArrayList<>();
        for (CurvePoint unit = base; rows.size() * WINDOW < SCALAR_BITS; ) {
            List<CurvePoint> row = CurvePoint.normalize(unit.multiples(1 << WINDOW));
            rows.add(row);
            unit = unit.add(row.get(row.size() - 1)).normalize();
        }
        return rows;
    }
}
