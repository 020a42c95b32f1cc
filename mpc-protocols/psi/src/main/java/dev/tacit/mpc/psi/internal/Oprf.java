package dev.tacit.mpc.psi.internal;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Chars;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.hash2curve.HashToCurveProfile;
import org.bouncycastle.crypto.hash2curve.HashToEllipticCurve;
import org.bouncycastle.math.ec.ECAlgorithms;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;

/** The OPRF of RFC 9497 in its base mode, with the suite P256-SHA256. Threads may share it. */
public final class Oprf {
    public static final int ELEMENT_BYTES = 33;
    public static final int SCALAR_BYTES = 32;

    private static final X9ECParameters P256 = CustomNamedCurves.getByName("P-256");
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final ThreadLocal<HashToEllipticCurve> TO_GROUP = ThreadLocal.withInitial(() ->
            HashToEllipticCurve.getInstance(HashToCurveProfile.P256_XMD_SHA_256, "HashToGroup-OPRFV1-\0-P256-SHA256"));

    private Oprf() {}

    /** A key or a blind. */
    public static BigInteger randomScalar() {
        return BigIntegers.createRandomInRange(BigInteger.ONE, P256.getN().subtract(BigInteger.ONE), RANDOM);
    }

    public static byte[] blind(byte[] input, BigInteger blind) {
        return times(TO_GROUP.get().hashToCurve(input), blind);
    }

    /** Refuses bytes that are not a point of the curve. */
    public static byte[] blindEvaluate(BigInteger key, byte[] blinded) {
        return times(P256.getCurve().decodePoint(blinded), key);
    }

    /** Refuses bytes that are not a point of the curve. */
    public static byte[] finish(byte[] input, BigInteger blind, byte[] evaluated) {
        return output(input, blindEvaluate(BigIntegers.modOddInverse(P256.getN(), blind), evaluated));
    }

    /** What the key's owner computes alone. */
    public static byte[] evaluate(BigInteger key, byte[] input) {
        return output(input, blind(input, key));
    }

    private static byte[] times(ECPoint point, BigInteger scalar) {
        return ECAlgorithms.multiplySecret(point, scalar).getEncoded(true);
    }

    private static byte[] output(byte[] input, byte[] element) {
        return Hashing.sha256()
                .hashBytes(Bytes.concat(
                        Chars.toByteArray(Chars.checkedCast(input.length)),
                        input,
                        Chars.toByteArray((char) element.length),
                        element,
                        "Finalize".getBytes(StandardCharsets.US_ASCII)))
                .asBytes();
    }
}
