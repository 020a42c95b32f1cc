package dev.tacit.mpc.testkit;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * A parser that must read any bytes or refuse them with its own error, soon and in a 256 MB heap. Every build replays its
 * seeds and what the fuzzer once found, which is kept in {@code src/test/resources/fuzz/CLASS}. With
 * {@code -Dtacit.fuzz=SECONDS}, Jazzer looks for more.
 */
public abstract class FuzzTarget {
    private static final int MAX_INPUT_BYTES = 8192;
    private static final int SECONDS_PER_INPUT = 20;

    private static final String DETECTORS =
            "BigDecimal ClojureLangHooks TemplateInjection XmlParserSsrfGuidance Deserialization ExpressionLanguageInjection FilePathTraversal LdapInjection NamingContextLookup OsCommandInjection ReflectiveCall RegexInjection RegexRoadblocks ScriptEngineInjection ServerSideRequestForgery SqlInjection UnsafeSanitizer XPathInjection";

    private Path scratch = Path.of("");

    /** Returns inputs that the parser accepts. */
    protected abstract List<byte[]> seeds() throws Exception;

    /** Reads an input, and asserts what must hold of the result. */
    protected abstract void read(byte[] input) throws Exception;

    /** Returns whether a failure is the parser's refusal, and not an accident. */
    protected boolean isRefusal(Exception failure) {
        // Not the subclasses, such as NumberFormatException, whose messages do not say where the fault is.
        return (failure instanceof IOException || failure.getClass() == IllegalArgumentException.class)
                && failure.getMessage() != null;
    }

    /** Returns the fuzzer's heap. Jazzer scans the whole class path, and needs more for a very long one. */
    protected int heapMegabytes() {
        return 256;
    }

    /** Returns a directory of its own. */
    protected final Path scratch() {
        return scratch;
    }

    /** Returns a file with these bytes, for a parser that takes a path. */
    protected final Path file(String name, byte[] contents) throws IOException {
        // Some file systems flush a file that is overwritten, which would take most of the fuzzer's time.
        Files.deleteIfExists(scratch.resolve(name));
        return Files.write(scratch.resolve(name), contents);
    }

    /** Returns texts as seeds. */
    protected static List<byte[]> texts(String... texts) {
        return Stream.of(texts)
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toList();
    }

    @BeforeEach
    final void useScratch(@TempDir Path directory) {
        scratch = directory;
    }

    @Test
    final void seedsAreReadAndPastFindingsAreReadOrRefused() throws Exception {
        for (byte[] seed : seeds()) {
            read(seed);
        }
        if (Files.isDirectory(findings())) {
            try (Stream<Path> files = Files.list(findings())) {
                for (Path file : files.toList()) {
                    Assertions.assertDoesNotThrow(() -> readOrRefuse(Files.readAllBytes(file)), file.toString());
                }
            }
        }
    }

    @TestFactory
    final Stream<DynamicTest> jazzerFindsNothing() {
        return Stream.ofNullable(Integer.getInteger("tacit.fuzz"))
                .map(seconds -> DynamicTest.dynamicTest(seconds + " s", () -> fuzz(seconds)));
    }

    private void fuzz(int seconds) throws Exception {
        Path corpus =
                Files.createDirectories(Path.of("target", "corpus", getClass().getSimpleName()));
        List<byte[]> seeds = seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed" + i), seeds.get(i));
        }
        Jvm run = Jvm.run(
                List.of(
                        "-Xmx" + heapMegabytes() + "m",
                        "-XX:+UseSerialGC",
                        "-XX:-OmitStackTraceInFastThrow",
                        "-XX:+EnableDynamicAgentLoading"),
                Class.forName("com.code_intelligence.jazzer.Jazzer"),
                "--target_class=" + JazzerEntry.class.getName(),
                "--target_args=" + getClass().getName() + " " + scratch,
                "--instrumentation_includes=dev.tacit.**",
                // Its detectors of injection rewrite much of the JDK, and stop Netty from loading.
                "--disabled_hooks="
                        + Stream.of(DETECTORS.split(" "))
                                .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
                                .collect(Collectors.joining(File.pathSeparator)),
                "--reproducer_path=" + scratch,
                "-artifact_prefix=" + Files.createDirectories(findings()) + "/",
                "-max_total_time=" + seconds,
                "-max_len="
                        + Math.max(
                                MAX_INPUT_BYTES,
                                seeds.stream()
                                        .mapToInt(seed -> seed.length)
                                        .max()
                                        .orElseThrow()),
                "-timeout=" + SECONDS_PER_INPUT,
                "-report_slow_units=" + SECONDS_PER_INPUT,
                "-rss_limit_mb=0",
                corpus.toString());
        Assertions.assertEquals(
                0,
                run.status(),
                run.output()
                        .lines()
                        .filter(line -> !line.matches("(#\\d|INFO).*"))
                        .collect(Collectors.joining("\n")));
        run.output()
                .lines()
                .filter(line -> line.startsWith("Done "))
                .forEach(line -> System.out.println("Fuzzing, " + getClass().getSimpleName() + ": " + line));
    }

    final void readOrRefuse(byte[] input) throws Exception {
        try {
            read(input);
        } catch (Exception e) {
            if (!isRefusal(e)) {
                throw e;
            }
        }
    }

    private Path findings() {
        return Path.of("src", "test", "resources", "fuzz", getClass().getSimpleName());
    }
}
