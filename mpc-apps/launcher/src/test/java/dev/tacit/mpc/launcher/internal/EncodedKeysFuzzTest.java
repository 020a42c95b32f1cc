package dev.tacit.mpc.launcher.internal;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Keys and ciphertexts of every additive scheme, with a right checksum. */
@Tag("long")
class EncodedKeysFuzzTest extends FuzzTarget {
    private static final List<AdditiveEncryption> SCHEMES = Plugins.all(AdditiveEncryption.class);

    private final Map<AdditiveEncryption, AdditiveEncryption.DecryptionKey> keys = new HashMap<>();

    @Override
    protected List<byte[]> seeds() {
        return SCHEMES.stream()
                .map(this::key)
                .flatMap(key -> Stream.of(
                        key.toBytes(),
                        key.publicKey().toBytes(),
                        key.publicKey().encrypt(7).toBytes()))
                .map(bytes -> Arrays.copyOf(bytes, bytes.length - Integer.BYTES))
                .toList();
    }

    @Override
    protected void read(byte[] input) {
        byte[] encoded = Bytes.concat(
                input, Ints.toByteArray(Hashing.crc32().hashBytes(input).asInt()));
        String start = new String(input, 0, Math.min(input.length, 32), StandardCharsets.ISO_8859_1);
        AdditiveEncryption scheme = SCHEMES.stream()
                .filter(each -> start.contains(each.name()))
                .findFirst()
                .orElse(SCHEMES.get(0));
        if (start.startsWith("S", 4)) {
            scheme.readSecretKey(encoded);
        } else if (start.startsWith("P", 4)) {
            scheme.readPublicKey(encoded);
        } else {
            key(scheme).publicKey().readCiphertext(encoded);
        }
    }

    private AdditiveEncryption.DecryptionKey key(AdditiveEncryption scheme) {
        return keys.computeIfAbsent(scheme, unused -> {
            // A ciphertext names its key, so the fuzzer's JVM must have the one that made the seeds.
            Path saved = scratch().resolve(scheme.name());
            try {
                return scheme.readSecretKey(Files.readAllBytes(
                        Files.exists(saved)
                                ? saved
                                : Files.write(saved, scheme.generateKey().toBytes())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
