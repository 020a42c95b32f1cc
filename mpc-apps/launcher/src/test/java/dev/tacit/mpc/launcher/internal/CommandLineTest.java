package dev.tacit.mpc.launcher.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Verb;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.testkit.Jvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Option;

class CommandLineTest {
    @TempDir
    Path directory;

    private final ClassLoader loaderBefore = Thread.currentThread().getContextClassLoader();

    private record Run(int status, String out, String err) {
        JsonNode json() throws IOException {
            assertThat(status).as(err).isZero();
            return new ObjectMapper().readTree(out);
        }
    }

    /** Becomes an app only through the jar that {@link #plugins} writes. */
    public static class SumApp implements App {
        @Option(names = "--value")
        private long value;

        @Override
        public String name() {
            return "sum";
        }

        @Override
        public String summary() {
            return "Adds two numbers.";
        }

        @Override
        public List<String> examples() {
            return List.of("run --app sum --value 2");
        }

        @Override
        public Report run(Launch launch) {
            Program sum = Program.build(p -> p.output(
                            "sum",
                            p.input("x0", Party.of(0), Type.uint(8)).add(p.input("x1", Party.of(1), Type.uint(8)))))
                    .in(Plugins.named(Sharing.class, "yao"));
            Launch.Outcome<Outputs> outcome = launch.run(sum, 2, party -> Inputs.of("x" + party, value));
            return Report.of(
                    Map.of("sum", outcome.byParty().values().iterator().next().getLong("sum")),
                    List.of(),
                    outcome.stats());
        }
    }

    @AfterEach
    void forgetPlugins() {
        Thread.currentThread().setContextClassLoader(loaderBefore);
    }

    @Test
    void anAppFromAPluginDirectoryIsListedAndRuns() throws IOException {
        String plugins = plugins();
        assertThat(cli("info --json --plugin-dir " + plugins)
                        .json()
                        .get("plugins")
                        .findValuesAsText("name"))
                .contains(
                        "gmw",
                        "yao",
                        "arithmetic",
                        "iknp",
                        "paillier",
                        "dgk",
                        "ec-elgamal",
                        "bfv",
                        "djn",
                        "pfe",
                        "sum");
        JsonNode report = cli("run --app sum --value 21 --json --kernel java --plugin-dir " + plugins)
                .json();
        assertThat(report.at("/result/sum").asInt()).isEqualTo(42);
        assertThat(report.at("/stats/kernel").asText()).isEqualTo("java");
        assertThat(report.at("/stats/andGates").asInt()).isEqualTo(7);
        assertThat(cli("run --app sum --help --plugin-dir " + plugins).out())
                .contains("--value", "--network", "--timeout", "run --app sum --value 2");
    }

    @Test
    void twoPartiesSetUpWithKeygenAndInitAndRunApart() throws Exception {
        assertThat(cli("keygen --party bob --out " + directory).status()).isZero();
        Path bobsKey = Files.move(directory.resolve("bob.key"), directory.resolve("private.key"));
        int port;
        try (ServerSocket probe = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
            assertThat(cli("init --json --party alice=127.0.0.1:" + port + " --party bob --out " + directory)
                            .json()
                            .get("newKeys")
                            .toString())
                    .isEqualTo("[\"alice\"]");
            assertThat(cli(asParty("alice")))
                    .matches(run -> run.status() == 3 && run.err().contains("cannot listen on 127.0.0.1:" + port));
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve("alice.key"))))
                .isEqualTo("rw-------");
        assertThat(cli(asParty("bob") + " --timeout 1 --key " + bobsKey))
                .matches(run -> run.status() == 3 && run.err().startsWith("error: alice could not be reached"));
        assertThat(cli(asParty("bob") + " --key " + directory.resolve("alice.key")))
                .matches(run -> run.status() == 2 && run.err().contains("does not belong"));
        List<String> commands =
                List.of(asParty("alice") + " --value 40", asParty("bob") + " --value 2 --key " + bobsKey);
        for (Run run : Loopback.runRoles(commands.stream()
                .<Supplier<Run>>map(command -> () -> cli(command))
                .toList())) {
            assertThat(run.json().at("/result/sum").asInt()).isEqualTo(42);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "run --app nothing, there is no app named nothing",
        "run, --app",
        "frobnicate, frobnicate",
        "bench nothing, ot-iknp",
        "bench gmw --scale 17, from 1 to 16",
        "bench connect --scale 2, one size only",
        "info --timeout 0, a timeout lies between",
        "info --kernel gpu, --kernel",
        "run --app biometric --setting triples=dealer, no triple source named dealer",
        "run --app biometric --triples dgk --setting triples.bits=1024, a modulus has 2048",
        "init --party a=host --party b --out DIR, HOST:PORT",
        "init --party ../a=h:1 --party b --out DIR, cannot be a party's name",
        "init --party a=h:1 --party A --out DIR, two parties are named"
    })
    void badUsageIsStatusTwoAndAShortMessage(String command, String cause) {
        Run run = cli(command.replace("DIR", directory.toString()));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(cause).doesNotContain("\tat ");
        assertThat(run.err().lines()).hasSizeBetween(1, 2);
        assertThat(run.out()).isEmpty();
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "--base 4 4711, belongs to no option",
        "--base 4 -4711, belongs to no option",
        "--bass 4711, no option --bass",
        "--base4711, no option --base",
        "--base:4711, no option --base",
        "--base --exponent=4711, --base needs a value",
        "--bass=4711, no option --bass"
    })
    void aUsageErrorQuotesNoStrayValue(String options, String cause) {
        assertThat(cli("run --app modexp " + options).err()).contains(cause).doesNotContain("4711");
    }

    @Test
    void everyCommandAndAppHasHelpWithAnExample() {
        Stream.of(
                        Stream.of("run", "init", "keygen", "info", "bench"),
                        PluginKind.COMMAND.installed().stream()
                                .map(CommandLine::new)
                                .flatMap(verb -> Stream.concat(
                                        Stream.of(verb.getCommandName()),
                                        verb.getSubcommands().values().stream()
                                                .map(sub -> verb.getCommandName() + " " + sub.getCommandName()))),
                        PluginKind.APP.installed().stream().map(app -> "run --app " + app.name()))
                .flatMap(Function.identity())
                .forEach(command -> assertThat(cli(command + " --help").out())
                        .contains("Example", Main.JAR + command + " ", "--json"));
    }

    @Test
    void helpLoadsNoHeavyLibrary() throws Exception {
        Jvm jvm = Jvm.run(List.of("-Xlog:class+load"), Main.class, "--help");
        assertThat(jvm.output()).contains("Exit status", "] picocli.CommandLine ");
        assertThat(jvm.output().lines())
                .noneMatch(Pattern.compile(
                                "] (io.netty|org.bouncycastle|com.sun.jna|htsjdk|org.sqlite|org.antlr|com.fasterxml|io.micrometer|jakarta|com.google.i18n)")
                        .asPredicate());
    }

    /** Fails as it is made. */
    public static final class Throwing extends SumApp {
        public Throwing() {
            throw new IllegalStateException("no licence");
        }
    }

    /** Takes a name that is in use. */
    public static final class Impostor extends SumApp {
        @Override
        public String name() {
            return "PSI";
        }
    }

    /** Takes an option that {@code run} has. */
    public static final class Clashing extends SumApp {
        @Option(names = "--network")
        String network;
    }

    /** Has no {@code @Command}. */
    public static final class Nameless implements Verb {}

    @ParameterizedTest
    @CsvSource({
        "App, $Absent, $Absent not found",
        "App, $Throwing, no licence",
        "App, $Impostor, the app psi is built in",
        "App, $Clashing, --network",
        "App, $Nameless, not a subtype",
        "Verb, $Nameless, has no @Command"
    })
    void aJarWithABrokenPluginIsNamedAndTheOthersRun(String service, String provider, String cause) throws IOException {
        register(
                Path.of(plugins(), "broken.jar"),
                "dev.tacit.mpc.app." + service,
                getClass().getName() + provider);
        assertOnlyThisIsLeftOut("broken.jar", cause);
    }

    @Test
    void aFileThatIsNoJarIsNamedAndTheOthersRun() throws IOException {
        Files.writeString(Path.of(plugins(), "broken.jar"), "<html>404</html>");
        assertOnlyThisIsLeftOut("broken.jar", "cannot be read as a jar");
    }

    @Test
    void ofTwoJarsWithOnePluginTheLaterIsLeftOut() throws IOException {
        register(Path.of(plugins(), "sum2.jar"), App.class.getName(), SumApp.class.getName());
        assertOnlyThisIsLeftOut("sum2.jar", "an earlier jar has the app sum");
    }

    private void assertOnlyThisIsLeftOut(String jar, String cause) throws IOException {
        Run run = cli("run --app sum --value 4 --json --plugin-dir " + plugins());
        assertThat(run.json().at("/result/sum").asInt()).isEqualTo(8);
        assertThat(run.err().lines()).singleElement().asString().contains(jar + " is left out", cause);
    }

    private String asParty(String name) throws IOException {
        return "run --app sum --json --plugin-dir " + plugins() + " --network " + directory.resolve("network.yaml")
                + " --party " + name;
    }

    private String plugins() throws IOException {
        Path plugins = Files.createDirectories(directory.resolve("plugins"));
        register(plugins.resolve("sum.jar"), App.class.getName(), SumApp.class.getName());
        return plugins.toString();
    }

    private static void register(Path file, String service, String provider) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
            jar.putNextEntry(new JarEntry("META-INF/services/" + service));
            jar.write(provider.getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Run cli(String command) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Main(new PrintWriter(out), new PrintWriter(err)).execute(command.split(" "));
        return new Run(status, out.toString(), err.toString());
    }
}
