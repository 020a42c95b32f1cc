package dev.tacit.mpc.ecelgamal.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.IntStream;
import org.bouncycastle.util.BigIntegers;

/** The curve's group, its secret scalars, and its points in SEC 1's compressed form, with zeros for the point at infinity. */
public final class P256 {
    public static final int SCALAR_BYTES = 32;
    public static final int POINT_BYTES = 1 + SCALAR_BYTES;
    public static final BigInteger ORDER =
            new BigInteger("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551", 16);
    static final CurvePoint GENERATOR = CurvePoint.decompress(
            new BigInteger("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296", 16), true);

    private static final int EVEN_Y = 2;
    private static final Multiples OF_GENERATOR = new Multiples(GENERATOR);
    private static final SecureRandom RANDOM = new SecureRandom();

    private P256() {}

    public static BigInteger randomScalar() {
        return BigIntegers.createRandomInRange(BigInteger.ONE, ORDER.subtract(BigInteger.ONE), RANDOM);
    }

    /** Multiplies the generator by a scalar below the order. */
    public static CurvePoint point(BigInteger scalar) {
        return OF_GENERATOR.times(scalar);
    }

    /** Encodes points side by side. */
    public static byte[] encode(CurvePoint... points) {
        byte[] out = new byte[points.length * POINT_BYTES];
        int at = 0;
        for (CurvePoint point : CurvePoint.normalize(List.of(points))) {
            if (!point.isInfinity()) {
                out[at] = (byte) (EVEN_Y | point.affineY().intValue() & 1);
                BigIntegers.asUnsignedByteArray(point.affineX(), out, at + 1, SCALAR_BYTES);
            }
            at += POINT_BYTES;
        }
        return out;
    }

    /** Undoes {@link #encode} of so many points, and refuses any that is not on the curve. */
    public static List<CurvePoint> decode(byte[] bytes, int count) {
        checkArgument(bytes.length == count * POINT_BYTES, "%s bytes are not %s points", bytes.length, count);
        return IntStream.range(0, count)
                .mapToObj(i ->
                        decodeOne(bytes[i * POINT_BYTES], new BigInteger(1, bytes, i * POINT_BYTES + 1, SCALAR_BYTES)))
                .toList();
    }

    /** Returns both coordinates of a finite point, which spares the reader a square root. */
    static byte[] encodeUncompressed(CurvePoint point) {
        byte[] out = new byte[2 * SCALAR_BYTES];
        BigIntegers.asUnsignedByteArray(point.affineX(), out, 0, SCALAR_BYTES);
        BigIntegers.asUnsignedByteArray(point.affineY(), out, SCALAR_BYTES, SCALAR_BYTES);
        return out;
    }

    static CurvePoint decodeUncompressed(byte[] bytes) {
        return CurvePoint.of(
                new BigInteger(1, bytes, 0, SCALAR_BYTES), new BigInteger(1, bytes, SCALAR_BYTES, SCALAR_BYTES));
    }

    private static CurvePoint decodeOne(int tag, BigInteger x) {
        if (tag == 0 && x.signum() == 0) {
            return CurvePoint.INFINITY;
        }
        checkArgument((tag & ~1) == EVEN_Y, "that is not a point of P-256");
        return CurvePoint.decompress(x, tag != EVEN_Y);
    }
}
