package dev.tacit.mpc.ecelgamal.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.junit.jupiter.api.Test;

/** Holds the field to {@link BigInteger} and the curve to Bouncy Castle. */
class CurvePointTest {
    private static final X9ECParameters REFERENCE = CustomNamedCurves.getByName("secp256r1");
    private static final BigInteger P = PrimeField.P;

    private final Random random = new Random(1);

    @Test
    void productsOfTheLargestSumsAreRightAtTheEdges() {
        BigInteger overRadix = BigInteger.ONE.shiftLeft(260).modInverse(P);
        // The second of each pair has the edge in its limbs.
        List<BigInteger> edges = Stream.of(0, 1, 52, 96, 104, 192, 208, 224, 255, 256)
                .map(BigInteger.ONE::shiftLeft)
                .flatMap(x -> Stream.of(x, x.subtract(BigInteger.ONE), x.negate(), new BigInteger(256, random)))
                .flatMap(x -> Stream.of(x.mod(P), x.multiply(overRadix).mod(P)))
                .toList();
        for (BigInteger a : edges) {
            for (BigInteger b : edges) {
                for (int k : new int[] {1, -1, 15, -15}) {
                    long[] sum = new long[PrimeField.LIMBS];
                    PrimeField.combine(PrimeField.of(a), k, PrimeField.of(b), 1, sum);
                    BigInteger expected =
                            a.multiply(BigInteger.valueOf(k)).add(b).mod(P);
                    assertThat(PrimeField.isZero(sum)).isEqualTo(expected.signum() == 0);
                    assertThat(PrimeField.toBigInteger(PrimeField.product(sum, sum)))
                            .isEqualTo(expected.pow(2).mod(P));
                    PrimeField.square(sum, sum);
                    assertThat(PrimeField.toBigInteger(sum))
                            .isEqualTo(expected.pow(2).mod(P));
                }
            }
        }
    }

    @Test
    void multiplesSumsAndEncodingsAgree() {
        assertThat(P256.ORDER).isEqualTo(REFERENCE.getN());
        Stream.concat(
                        Stream.generate(() -> new BigInteger(255, random)).limit(200),
                        IntStream.rangeClosed(-20, 20)
                                .mapToObj(i -> BigInteger.valueOf(i).mod(P256.ORDER)))
                .forEach(scalar -> {
                    ECPoint expected = REFERENCE.getG().multiply(scalar);
                    CurvePoint point = P256.point(scalar);
                    assertSame(point, expected);
                    assertSame(P256.decode(P256.encode(point), 1).get(0), expected);
                    assertSame(point.multiply(scalar), expected.multiply(scalar));
                    assertSame(point.add(point), expected.twice());
                    assertSame(point.add(point.normalize()), expected.twice());
                    assertThat(point.subtract(point).isInfinity()).isTrue();
                });
    }

    @Test
    void bytesThatAreNoPointAreRefused() {
        // No point has the x 1.
        Stream.of("02" + "00".repeat(31) + "01", "04" + "00".repeat(32), "00".repeat(32) + "05", "02" + P.toString(16))
                .map(HexFormat.of()::parseHex)
                .forEach(
                        bytes -> assertThatThrownBy(() -> P256.decode(bytes, 1)).hasMessageContaining("not a point"));
    }

    private static void assertSame(CurvePoint point, ECPoint expected) {
        assertThat(P256.encode(point)).isEqualTo(Arrays.copyOf(expected.getEncoded(true), P256.POINT_BYTES));
    }
}
