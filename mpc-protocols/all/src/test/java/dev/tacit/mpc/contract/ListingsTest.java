package dev.tacit.mpc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Options;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles and runs the listings of the README and the tutorial, and compares what they say they print. */
class ListingsTest {
    private static final Pattern LISTING = Pattern.compile("```java\n(.*?public class (\\w+).*?)```", Pattern.DOTALL);

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"README.md, 1", "docs/tutorial.md, 4", "docs/encryption.md, 1", "docs/pfe.md, 1"})
    void listingsPrintWhatTheySay(String page, int count) throws Exception {
        String text = Files.readString(Path.of(System.getProperty("tacit.root"), page));
        assertThat(LISTING.matcher(text).results()).hasSize(count);
        for (Matcher listing = LISTING.matcher(text); listing.find(); ) {
            String name = listing.group(2);
            Path source = Files.writeString(directory.resolve(name + ".java"), listing.group(1));
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(null, null, null, "-cp", System.getProperty("java.class.path"), source.toString()))
                    .isZero();
            List<String[]> commands = matches("java -cp mpc-cli.jar " + name + ".java net (.*)", text).stream()
                    .map(arguments -> (directory + " " + arguments).split(" "))
                    .toList();
            if (commands.isEmpty()) {
                assertThat(printed(name, List.<String[]>of(new String[0])))
                        .isNotEmpty()
                        .isEqualTo(matches("// prints (.*)", listing.group(1)));
            } else {
                writeNetwork(commands.stream().map(command -> command[1]).toList());
                assertThat(printed(name, commands))
                        .isEqualTo(Collections.nCopies(
                                2, matches("Both print `(.*)`", text).get(0)));
            }
        }
    }

    private List<String> printed(String name, List<String[]> commands) throws IOException {
        PrintStream console = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
            Loopback.runRoles(commands.stream()
                    .<Supplier<Object>>map(arguments -> () -> assertDoesNotThrow(() -> loader.loadClass(name)
                            .getMethod("main", String[].class)
                            .invoke(null, (Object) arguments)))
                    .toList());
        } finally {
            System.setOut(console);
        }
        return out.toString(StandardCharsets.UTF_8).lines().toList();
    }

    private void writeNetwork(List<String> names) throws IOException {
        List<Identity> identities = names.stream().map(Identity::generate).toList();
        try (Deployment freePorts = new Deployment(identities, party -> Options.defaults(), List.of())) {
            freePorts.network.write(directory.resolve("network.yaml"));
        }
        for (Identity identity : identities) {
            identity.write(directory.resolve(identity + ".key"), directory.resolve(identity + ".crt"));
        }
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
