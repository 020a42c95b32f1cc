package dev.tacit.mpc.ecelgamal.internal;

import java.math.BigInteger;
import java.util.List;

/** The ElGamal ciphertext (r G, M + r A) of a point M under the key A = a G. */
public record PointPair(CurvePoint ephemeral, CurvePoint masked) {
    public static PointPair encrypt(Multiples key, CurvePoint message) {
        BigInteger r = P256.randomScalar();
        return new PointPair(P256.point(r), key.times(r).add(message));
    }

    public static PointPair decode(byte[] bytes) {
        List<CurvePoint> points = P256.decode(bytes, 2);
        return new PointPair(points.get(0), points.get(1));
    }

    public PointPair add(PointPair other) {
        return new PointPair(ephemeral.add(other.ephemeral), masked.add(other.masked));
    }

    public CurvePoint decrypt(BigInteger secret) {
        return masked.subtract(ephemeral.multiply(secret));
    }

    public byte[] encode() {
        return P256.encode(ephemeral, masked);
    }
}
