package dev.tacit.mpc.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.testkit.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs src/test/c/check.c against the libraries that go into the jar, and against one built with sanitizers. */
@Tag("long")
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class InstructionSetsTest {
    private static final String X86 = "classes/linux-x86-64/libtacit.so";

    @TempDir
    Path directory;

    private byte[] expected;

    @BeforeEach
    void runTheOldestInstructionSet() throws Exception {
        expected = run(link("cc", Path.of("target", X86)), "1");
        assertThat(expected).hasSizeGreaterThan(10_000_000);
    }

    @Test
    void armv8GivesTheSameBytes() throws Exception {
        String check = link("aarch64-linux-gnu-gcc", Path.of("target/classes/linux-aarch64/libtacit.so"));
        String qemu = Prerequisites.program("qemu-aarch64").toString();
        assertThat(run(qemu, "-L", "/usr/aarch64-linux-gnu", check)).asString().isEqualTo("1\n");
        assertThat(Arrays.mismatch(run(qemu, "-L", "/usr/aarch64-linux-gnu", check, "1"), expected))
                .isNegative();
    }

    @Test
    void everyLevelGivesTheSameBytesWithNoFindingOfASanitizer() throws Exception {
        String[] sanitizers = {"-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"};
        run(
                "env",
                "CROSS_CC=none",
                "CFLAGS=" + String.join(" ", sanitizers),
                "sh",
                "src/main/c/build.sh",
                directory.toString());
        String check = link("cc", directory.resolve(X86), sanitizers);
        for (int level = 1; level < Kernel.available().size(); level++) {
            assertThat(Arrays.mismatch(run(check, "" + level), expected))
                    .as("level %s", level)
                    .isNegative();
        }
    }

    private String link(String compiler, Path library, String... options) throws Exception {
        String check = directory.resolve("check").toString();
        run(Stream.concat(
                        Stream.of(
                                Prerequisites.program(compiler).toString(),
                                "src/test/c/check.c",
                                library.toAbsolutePath().toString(),
                                "-o",
                                check),
                        Stream.of(options))
                .toArray(String[]::new));
        return check;
    }

    private byte[] run(String... command) throws Exception {
        Path errors = directory.resolve("errors");
        Process process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        byte[] output = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
        return output;
    }
}
