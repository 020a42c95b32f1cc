package dev.tacit.mpc.paillierdgk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.paillierdgk.internal.Numbers;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Envelope;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DgkTest {
    @ParameterizedTest
    @ValueSource(ints = {8, 64, 256})
    void everyPlaintextDecryptsInFullAndNoJacobiSymbolShowsItsLowBit(int bits) {
        AdditiveEncryption.DecryptionKey secret = new Dgk().generateKey(2048, bits);
        Random random = new Random(bits);
        BigInteger top = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
        Stream.concat(
                        Stream.of(BigInteger.ZERO, top),
                        Stream.generate(() -> new BigInteger(bits, random)).limit(70))
                .forEach(m -> assertThat(secret.decrypt(secret.publicKey().encrypt(m)))
                        .isEqualTo(m));

        List<byte[]> fields = Envelope.SECRET_KEY.open("dgk", 5, secret.toBytes());
        BigInteger g =
                Numbers.decode(Envelope.PUBLIC_KEY.open("dgk", 4, fields.get(0)).get(1));
        for (BigInteger prime : List.of(Numbers.decode(fields.get(1)), Numbers.decode(fields.get(3)))) {
            assertThat(g.modPow(prime.shiftRight(1), prime)).isEqualTo(prime.subtract(BigInteger.ONE));
        }
        byte[] swapped = Envelope.SECRET_KEY.seal(
                "dgk", fields.get(0), fields.get(1), fields.get(4), fields.get(3), fields.get(2));
        assertThatThrownBy(() -> new Dgk().readSecretKey(swapped)).hasMessageContaining("does not match");

        byte[] fingerprint = Envelope.fingerprint(fields.get(0));
        AdditiveEncryption.Ciphertext outside =
                secret.publicKey().readCiphertext(Envelope.CIPHERTEXT.seal("dgk", fingerprint, new byte[] {2}));
        assertThatThrownBy(() -> secret.decrypt(outside)).hasMessageContaining("not a ciphertext");
    }

    @Test
    void weakParametersAreRefused() {
        assertThatThrownBy(() -> new Dgk().generateKey(1024, 64)).hasMessageContaining("2048");
        assertThatThrownBy(() -> new Dgk().generateKey(2048, 512)).hasMessageContaining("256");
    }
}
