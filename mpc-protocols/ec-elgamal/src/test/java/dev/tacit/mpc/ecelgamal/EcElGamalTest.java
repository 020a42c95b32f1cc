package dev.tacit.mpc.ecelgamal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECPoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EcElGamalTest {
    private final ElGamalSecretKey secret = new EcElGamal().generateKey();
    private final ElGamalPublicKey key = secret.publicKey();

    @ParameterizedTest
    @ValueSource(longs = {0, 1, -1, 65_536, -65_536, 65_537, 131_072, -131_072, 20_000_003, 1L << 32, -(1L << 32)})
    void smallIntegersDecrypt(long plaintext) {
        assertThat(secret.decryptSigned(key.encrypt(plaintext))).isEqualTo(plaintext);
    }

    @Test
    void aLargerIntegerIsRefused() {
        assertThatThrownBy(() -> secret.decrypt(key.encrypt((1L << 32) + 1))).hasMessageContaining("-2^32 to 2^32");
    }

    @Test
    void pointsAndTablesAgreeWithTheJdksCurve() throws GeneralSecurityException {
        KeyPairGenerator jdk = KeyPairGenerator.getInstance("EC");
        jdk.initialize(new ECGenParameterSpec("secp256r1"));
        for (int i = 0; i < 80; i++) {
            KeyPair pair = jdk.generateKeyPair();
            BigInteger scalar = ((ECPrivateKey) pair.getPrivate()).getS();
            ECPoint point = ((ECPublicKey) pair.getPublic()).getW();
            assertThat(secret.decryptPoint(key.encrypt(scalar))).isEqualTo(point);
            assertThat(secret.decryptPoint(key.encryptPoint(point).add(key.encrypt(scalar.negate()))))
                    .isEqualTo(ECPoint.POINT_INFINITY);
        }
    }

    @Test
    void aPointOffTheCurveAndDegenerateKeysAreRefused() {
        assertThatThrownBy(() -> key.encryptPoint(new ECPoint(BigInteger.ONE, BigInteger.TWO)))
                .hasMessageContaining("not a point");
        assertThatThrownBy(() -> new EcElGamal().readPublicKey(Envelope.PUBLIC_KEY.seal("ec-elgamal", new byte[33])))
                .hasMessageContaining("infinity");
        assertThatThrownBy(() -> new EcElGamal().readSecretKey(Envelope.SECRET_KEY.seal("ec-elgamal", new byte[32])))
                .hasMessageContaining("out of range");
    }
}
