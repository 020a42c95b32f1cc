package dev.tacit.mpc.arithmetic;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.arithmetic.internal.ArithmeticSharing;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.TripleSource;

/**
 * Additive sharing modulo 2^width, for widths up to 64 and 2 to 32 parties: Demmler, Schneider and Zohner, "ABY",
 * sections III-A and IV-E, with Beaver's triples (1991) from Gilboa's OT multiplication (1999).
 *
 * <p>Sums, differences, products with a constant and narrowing casts are free. A layer of products takes one round, and
 * a dot or matrix product opens each operand once. The compiler converts to a Boolean sharing for everything else. The
 * {@linkplain Options#withSetting setting} {@code triples} names another {@link TripleSource}. Semi-honest parties
 * learn their outputs and nothing else: one honest party's inputs stay secret from the rest together.
 *
 * <p>Threads may share it.
 */
public final class Arithmetic {
    /** The sharing, for {@link SecretInt#in}. */
    public static final Sharing SHARING = new ArithmeticSharing();

    private Arithmetic() {}
}
