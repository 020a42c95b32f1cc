package dev.tacit.mpc.sixpack.internal.service;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.sixpack.internal.policy.PolicyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReloadedTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|it needs at least the line version: 1",
                "rules: []|needs the line version: 1",
                "{version: 1, Version: 1}|has the key version twice",
                "{version: 1, rules: [{as-path: *_secret_, rank: 1}]}|quote a value that starts with a symbol",
                "{version: 1, rules: [secret}|check the indentation and the brackets",
                "{version: 1, secret: 1}|is none of [version,",
                "{version: 1, rules: [{neighbour: 1.secret, rank: 1}]}|address"
            })
    void aBadPolicyGetsAdviceThatQuotesNothingOfIt(String policy, String advice) throws IOException {
        Path file = Files.writeString(directory.resolve("policy.yaml"), policy);
        assertThatThrownBy(() -> new Reloaded<>("the policy", onFile -> PolicyFile.read(file, onFile), line -> {}))
                .hasMessageStartingWith(file + ":1: ")
                .hasMessageContaining(advice)
                .hasMessageNotContaining("secret");
    }
}
