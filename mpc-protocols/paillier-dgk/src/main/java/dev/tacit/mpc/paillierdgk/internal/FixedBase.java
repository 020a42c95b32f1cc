package dev.tacit.mpc.paillierdgk.internal;

import com.google.common.base.Suppliers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Powers of one base, by a product per digit of the exponent and no squaring. Threads may share it. */
public final class FixedBase {
    private static final int WINDOW = 7;
    /** Building the table costs about as much as so many plain powers. */
    private static final int USES_WITHOUT_TABLE = 64;

    private final Modulus modulus;
    private final BigInteger base;
    private final int exponentBits;
    private final AtomicLong uses = new AtomicLong();
    private final Supplier<List<BigInteger[]>> table = Suppliers.memoize(this::build);

    public FixedBase(Modulus modulus, BigInteger base, int exponentBits) {
        this.modulus = modulus;
        this.base = base.mod(modulus.value());
        this.exponentBits = exponentBits;
    }

    /** Takes an exponent that is not negative and has at most the bits that were announced. */
    public BigInteger power(BigInteger exponent) {
        if (uses.incrementAndGet() <= USES_WITHOUT_TABLE) {
            return modulus.power(base, exponent);
        }
        List<BigInteger[]> rows = table.get();
        BigInteger result = BigInteger.ONE;
        for (int row = 0; row * WINDOW < exponent.bitLength(); row++) {
            int digit = 0;
            for (int bit = 0; bit < WINDOW; bit++) {
                digit |= (exponent.testBit(row * WINDOW + bit) ? 1 : 0) << bit;
            }
            result = modulus.multiply(result, rows.get(row)[digit]);
        }
        return result;
    }

    private List<BigInteger[]> build() {
        List<BigInteger[]> rows = new ArrayList<>();
        for (BigInteger unit = base; rows.size() * WINDOW < exponentBits; ) {
            BigInteger[] row = new BigInteger[1 << WINDOW];
            row[0] = BigInteger.ONE;
            for (int digit = 1; digit < row.length; digit++) {
                row[digit] = modulus.multiply(row[digit - 1], unit);
            }
            rows.add(row);
            unit = modulus.multiply(row[row.length - 1], unit);
        }
        return rows;
    }
}
