package dev.tacit.mpc.paillierdgk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the package {@code phe}, through its own {@code pheutil} and the Python that runs that. */
class PythonPaillierTest {
    private static final PaillierSecretKey OURS = new Paillier().generateKey(2048);
    private static final String SCRIPT = """
            import json, phe
            from phe.command_line import load_public_key, load_encrypted_number
            key = json.load(open('secret.json'))
            public = load_public_key(json.load(open('public.json')))
            secret = phe.PaillierPrivateKey(public, *(phe.util.base64_to_int(key[name]) for name in 'pq'))
            ours = load_encrypted_number(open('number.json'), public)
            assert secret.decrypt(ours) == -1234
            result = ours * 3 + public.encrypt(2**100)
            print(json.dumps({'v': str(result.ciphertext()), 'e': result.exponent}))
            """;

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keysAndIntegersPassBothWays(boolean ourKey) throws Exception {
        Path pheutil = Prerequisites.program("pheutil");
        PaillierSecretKey secret = OURS;
        if (!ourKey) {
            run(pheutil.toString(), "genpkey", "made.json");
            secret = PythonPaillier.readSecretKey(Files.readString(directory.resolve("made.json")));
        }
        Files.writeString(directory.resolve("secret.json"), PythonPaillier.write(secret));
        run(pheutil.toString(), "extract", "secret.json", "public.json");
        PaillierPublicKey key = PythonPaillier.readPublicKey(Files.readString(directory.resolve("public.json")));
        Files.writeString(directory.resolve("number.json"), PythonPaillier.write(key.encrypt(-1234)));
        assertThat(run(pheutil.toString(), "decrypt", "secret.json", "number.json"))
                .isEqualTo("-1234");

        String python = Files.readAllLines(pheutil).get(0).substring("#!".length());
        assertThat(secret.decryptSigned(PythonPaillier.readCiphertext(key, run(python, "-c", SCRIPT))))
                .isEqualTo(BigInteger.ONE.shiftLeft(100).subtract(BigInteger.valueOf(3702)));
        String fixedPoint = run(pheutil.toString(), "encrypt", "public.json", "1.5");
        assertThatThrownBy(() -> PythonPaillier.readCiphertext(key, fixedPoint)).hasMessageContaining("16^-32");
    }

    @Test
    void jsonIsReadHoweverItIsLaidOut() {
        String json = PythonPaillier.write(OURS);
        for (String text : List.of(
                json.replace(" ", ""),
                json.replace(", ", ",\r\n\t"),
                "\ufeff" + json + "\n\n",
                json.replace("\": ", "\" : "))) {
            assertThat(PythonPaillier.readSecretKey(text).toBytes()).isEqualTo(OURS.toBytes());
            assertThat(PythonPaillier.readPublicKey(text).toBytes())
                    .isEqualTo(OURS.publicKey().toBytes());
        }
    }

    @Test
    void badJsonIsRefusedWithoutBeingQuoted() {
        String json = PythonPaillier.write(OURS);
        Map.of(
                        json.substring(0, 200),
                        "not valid JSON",
                        "",
                        "not a JSON object",
                        PythonPaillier.write(OURS.publicKey()),
                        "not a private key",
                        json.replace("PAI-GN1", "RSA"),
                        "not a Paillier key",
                        json.replace("\"q\"", "\"r\""),
                        "needs \"q\"",
                        json.replace("\"p\": \"", "\"p\": \"AAAB"),
                        "two primes")
                .forEach((text, cause) -> assertThatThrownBy(() -> PythonPaillier.readSecretKey(text))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(cause)
                        .hasNoCause());
    }

    private String run(String... command) throws IOException, InterruptedException {
        Path errors = directory.resolve("errors.txt");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(errors.toFile())
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        return output.strip();
    }
}
