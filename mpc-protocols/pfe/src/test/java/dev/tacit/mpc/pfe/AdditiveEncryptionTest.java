package dev.tacit.mpc.pfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.AdditiveEncryption.Ciphertext;
import dev.tacit.mpc.spi.AdditiveEncryption.DecryptionKey;
import dev.tacit.mpc.spi.AdditiveEncryption.EncryptionKey;
import dev.tacit.mpc.spi.Envelope;
import dev.tacit.mpc.spi.Plugins;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every scheme must do. It lies here because this module's tests have them all. */
class AdditiveEncryptionTest {
    private static final Map<String, DecryptionKey> KEYS = new HashMap<>();

    static Stream<String> schemes() {
        return Stream.of("paillier", "dgk", "ec-elgamal", "bfv");
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void sumsAndProductsDecryptAndWrap(String scheme) {
        DecryptionKey secret = key(scheme);
        EncryptionKey key = secret.publicKey();
        Ciphertext result = key.encrypt(40).multiply(-3).add(key.encrypt(-2)).rerandomize();
        assertThat(secret.decryptSigned(result)).isEqualTo(-122);
        assertThat(secret.decrypt(result)).isEqualTo(key.plaintextModulus().subtract(BigInteger.valueOf(122)));
        assertThat(secret.decrypt(key.encrypt(key.plaintextModulus().subtract(BigInteger.ONE))
                        .add(key.encrypt(3))))
                .isEqualTo(2);
        assertThat(secret.decrypt(key.readCiphertext(key.encrypt(5).multiply(0).toBytes())))
                .isZero();
        assertThatThrownBy(() -> key.encrypt(key.plaintextModulus())).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void noCiphertextRepeatsBeforeOrAfterTheTablesAreBuilt(String scheme) {
        DecryptionKey secret = key(scheme);
        List<Ciphertext> all =
                Stream.generate(() -> secret.publicKey().encrypt(7)).limit(70).toList();
        assertThat(Stream.concat(all.stream(), Stream.of(all.get(0).rerandomize()))
                        .map(each -> ByteBuffer.wrap(each.toBytes())))
                .doesNotHaveDuplicates();
        assertThat(secret.decrypt(all.stream().reduce(Ciphertext::add).orElseThrow()))
                .isEqualTo(490);
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void keysAndCiphertextsSurviveTheirEncodings(String scheme) {
        AdditiveEncryption plugin = Plugins.named(AdditiveEncryption.class, scheme);
        DecryptionKey secret = plugin.readSecretKey(key(scheme).toBytes());
        byte[] sent = plugin.readPublicKey(key(scheme).publicKey().toBytes())
                .encrypt(12_345)
                .toBytes();
        assertThat(secret.decrypt(secret.publicKey().readCiphertext(sent))).isEqualTo(12_345);
        assertThat(secret.toString()).matches("[\\w.]+@\\p{XDigit}+");
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void mixingKeysIsAnError(String scheme) {
        DecryptionKey secret = key(scheme);
        Ciphertext own = secret.publicKey().encrypt(1);
        for (DecryptionKey other : List.of(
                Plugins.named(AdditiveEncryption.class, scheme).generateKey(),
                key(scheme.equals("bfv") ? "ec-elgamal" : "bfv"))) {
            Ciphertext foreign = other.publicKey().encrypt(1);
            assertThatThrownBy(() -> own.add(foreign)).hasMessageContaining("another key");
            assertThatThrownBy(() -> secret.decrypt(foreign)).hasMessageContaining("another key");
            assertThatThrownBy(() -> secret.publicKey().readCiphertext(foreign.toBytes()))
                    .hasMessageMatching(".*(another key|not a ciphertext of).*");
        }
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void badEncodingsAreRefusedWithTheCause(String scheme) {
        AdditiveEncryption plugin = Plugins.named(AdditiveEncryption.class, scheme);
        byte[] good = key(scheme).publicKey().toBytes();
        byte[] later = good.clone();
        later[3] = 2;
        byte[] flipped = good.clone();
        flipped[good.length / 2] ^= 1;
        Map.of(
                        later,
                        "version 2",
                        flipped,
                        "damaged",
                        Arrays.copyOf(good, good.length - 1),
                        "cut off",
                        new byte[0],
                        "not a public key",
                        key(scheme).toBytes(),
                        "not a public key of " + scheme,
                        Envelope.PUBLIC_KEY.seal(scheme),
                        "lacks a field")
                .forEach((bytes, cause) -> assertThatThrownBy(() -> plugin.readPublicKey(bytes))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(cause));
    }

    @ParameterizedTest
    @CsvSource({"paillier, 2, 1", "dgk, 2, 1", "ec-elgamal, 2, 1", "bfv, 4, 1", "bfv, 4, 2", "bfv, 4, 3"})
    void aWellSealedFieldOutOfRangeIsRefused(String scheme, int count, int index) {
        EncryptionKey key = key(scheme).publicKey();
        byte[][] fields = Envelope.CIPHERTEXT
                .open(scheme, count, key.encrypt(1).toBytes())
                .toArray(byte[][]::new);
        Arrays.fill(fields[index], (byte) -1);
        assertThatThrownBy(() -> key.readCiphertext(Envelope.CIPHERTEXT.seal(scheme, fields)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static DecryptionKey key(String scheme) {
        return KEYS.computeIfAbsent(
                scheme, name -> Plugins.named(AdditiveEncryption.class, name).generateKey());
    }
}
