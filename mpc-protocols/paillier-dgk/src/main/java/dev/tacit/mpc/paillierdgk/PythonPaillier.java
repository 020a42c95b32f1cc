package dev.tacit.mpc.paillierdgk;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.paillierdgk.internal.Numbers;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Reads and writes the JSON of python-paillier's {@code pheutil}. Negative integers agree with
 * {@link PaillierSecretKey#decryptSigned}. Text at fault is refused with an {@link IllegalArgumentException} that quotes none of it.
 *
 * <p>Threads may share it.
 */
public final class PythonPaillier {
    private static final int MAX_BRACKETS = 32;
    private static final int MAX_CHARS = 1 << 15;

    private PythonPaillier() {}

    /** Reads a public key, or the public part of a private one. */
    public static PaillierPublicKey readPublicKey(String json) {
        Map<?, ?> key = parse(json);
        return publicKey(key.get("pub") instanceof Map<?, ?> inner ? inner : key);
    }

    /** Reads a private key. */
    public static PaillierSecretKey readSecretKey(String json) {
        Map<?, ?> key = parse(json);
        if (!(key.get("pub") instanceof Map<?, ?> inner)) {
            throw new IllegalArgumentException("the JSON is not a private key: it has no \"pub\"");
        }
        return new PaillierSecretKey(publicKey(inner), number(key, "p"), number(key, "q"));
    }

    /** Reads an encrypted integer, which has the exponent 0. The JSON does not say which key it is under. */
    public static PaillierCiphertext readCiphertext(PaillierPublicKey key, String json) {
        Map<?, ?> number = parse(json);
        String value = String.valueOf(number.get("v"));
        checkArgument(
                value.matches("[0-9]+") && number.get("e") instanceof Integer,
                "the JSON is not a ciphertext: it needs the whole numbers \"v\" and \"e\"");
        checkArgument(
                Objects.equals(number.get("e"), 0),
                "the ciphertext holds a fixed-point number, scaled by 16^%s; encrypt a Python int, or pass \"v\" to"
                        + " PaillierPublicKey.ciphertext and scale the plaintext",
                number.get("e"));
        return key.ciphertext(new BigInteger(value));
    }

    /** Writes a public key. Its fixed base goes in a member "h", which python-paillier ignores. */
    public static String write(PaillierPublicKey key) {
        return "{\"kty\": \"DAJ\", \"alg\": \"PAI-GN1\", \"key_ops\": [\"encrypt\"], "
                + member("n", key.plaintextModulus())
                + (key.base().signum() == 0 ? "" : ", " + member("h", key.base())) + "}";
    }

    /** Writes a private key, unprotected. */
    public static String write(PaillierSecretKey key) {
        return "{\"kty\": \"DAJ\", \"key_ops\": [\"decrypt\"], "
                + member("p", key.primes().get(0)) + ", "
                + member("q", key.primes().get(1)) + ", \"pub\": " + write(key.publicKey()) + "}";
    }

    /** Writes an encrypted integer. */
    public static String write(PaillierCiphertext ciphertext) {
        return "{\"v\": \"" + ciphertext.toBigInteger() + "\", \"e\": 0}";
    }

    private static PaillierPublicKey publicKey(Map<?, ?> key) {
        checkArgument(
                "DAJ".equals(key.get("kty")) && "PAI-GN1".equals(key.get("alg")),
                "the JSON is not a Paillier key: it needs \"kty\": \"DAJ\" and \"alg\": \"PAI-GN1\"");
        return new PaillierPublicKey(number(key, "n"), key.containsKey("h") ? number(key, "h") : BigInteger.ZERO);
    }

    private static BigInteger number(Map<?, ?> key, String name) {
        if (key.get(name) instanceof String text && text.matches("[A-Za-z0-9_-]+={0,2}")) {
            return Numbers.decode(Base64.getUrlDecoder().decode(text));
        }
        throw new IllegalArgumentException("the key needs \"" + name + "\" in base64url");
    }

    private static String member(String name, BigInteger value) {
        return "\"" + name + "\": \"" + Base64.getUrlEncoder().withoutPadding().encodeToString(Numbers.encode(value))
                + "\"";
    }

    @SuppressWarnings("UnusedException") // The parser's message would quote a secret key.
    private static Map<?, ?> parse(String json) {
        checkArgument(json.length() <= MAX_CHARS, "the JSON is over the limit of %s characters", MAX_CHARS);
        checkArgument(
                json.replace("\ufeff", "").strip().startsWith("{")
                        && json.chars().filter(c -> c == '{' || c == '[').count() <= MAX_BRACKETS,
                "the text is not a JSON object of a few levels");
        try { // JSON is YAML 1.2, whose parser the core already has, except that it may be indented with tabs.
            if (new Load(LoadSettings.builder().setMaxAliasesForCollections(0).build())
                            .loadFromString(json.replace('\t', ' '))
                    instanceof Map<?, ?> object) {
                return object;
            }
        } catch (YamlEngineException e) {
            throw new IllegalArgumentException("the text is not valid JSON, or repeats a name");
        }
        throw new IllegalArgumentException("the text is not a JSON object");
    }
}
