package dev.tacit.mpc.launcher.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.testkit.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the servers and the clients of {@code pir} and {@code contacts} as processes, and kills a server under them. */
@Tag("long")
class RetrievalProcessesTest {
    private static final int PROCESSES = 2;
    private static final int CLIENTS_EACH = 25;

    @TempDir
    Path directory;

    private final List<Process> processes = new ArrayList<>();

    /** Each client repeats a command until it fails. It prints its first result, and then its failure. */
    static final class Clients {
        public static void main(String[] command) {
            Loopback.runRoles(Collections.<Supplier<Integer>>nCopies(CLIENTS_EACH, () -> {
                String first = null;
                while (true) {
                    StringWriter out = new StringWriter();
                    int status = new Main(new PrintWriter(out), new PrintWriter(out)).execute(command);
                    if (!out.toString().equals(first)) {
                        first = out.toString();
                        System.out.println(status + " " + first.strip());
                    }
                    if (status != 0) {
                        return status;
                    }
                }
            }));
        }
    }

    @BeforeEach
    void makeTheNetwork() throws IOException {
        try (ServerSocket north = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket south = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            cli("init --party north=127.0.0.1:" + north.getLocalPort() + " --party south=127.0.0.1:"
                    + south.getLocalPort() + " --out DIR");
        }
    }

    @AfterEach
    void stopProcesses() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void fiftyClientsFetchAFileUntilAServerIsKilled() throws IOException {
        Path file = Files.writeString(
                Files.createDirectory(directory.resolve("files")).resolve("poem.txt"), "roses\n".repeat(2000));
        cli("keygen --party publisher --out DIR");
        cli("pir build DIR/files --publisher DIR/publisher.key --out DIR/db");
        String client = " --network DIR/network.yaml --publisher DIR/publisher.crt --json";
        killUnderClients(
                place -> "pir server --database DIR/db",
                "pir get poem.txt --out DIR/got" + client,
                "{\"files\":1,\"bytes\":12000,\"queries\":24}");
        assertThat(directory.resolve("got/poem.txt")).hasSameBinaryContentAs(file);
        assertThat(cli("pir list" + client)).contains("\"name\":\"poem.txt\"");
    }

    @Test
    void fiftyClientsLookUpContactsUntilAServerIsKilled() throws IOException {
        Files.writeString(directory.resolve("users"), "a@example.org\nb@example.org");
        Files.writeString(directory.resolve("joined"), "c@example.org");
        Files.writeString(directory.resolve("book"), "B@example.org\nc@example.org\nd@example.org");
        cli("contacts build DIR/users --out DIR/v1");
        cli("contacts update DIR/v1 --add DIR/joined --out DIR/v2");
        String version = HexFormat.of().formatHex(Files.readAllBytes(directory.resolve("v1/server1.users")), 12, 20);
        String lookup = "contacts lookup DIR/book --network DIR/network.yaml --json";
        killUnderClients(
                place -> "contacts server --users DIR/v2/server" + place + ".users",
                lookup,
                "{\"matches\":[\"B@example.org\",\"c@example.org\"],\"values\":{},\"skipped\":0,");
        assertThat(cli(lookup + " --since " + version)).contains("\"matches\":[\"c@example.org\"]");
    }

    /** Every client gets the right answer and nothing else, and then an error that names the server, which starts again. */
    private void killUnderClients(IntFunction<String> serve, String command, String answer) throws IOException {
        String seat = " --max-per-address 100 --network DIR/network.yaml --party ";
        Process north = start(Main.class, serve.apply(1) + seat + "north");
        Process south = start(Main.class, serve.apply(2) + seat + "south");
        awaitListening(north);
        awaitListening(south);
        List<BufferedReader> clients = Stream.generate(
                        () -> start(Clients.class, command).inputReader())
                .limit(PROCESSES)
                .toList();
        for (BufferedReader lines : clients) {
            assertThat(linesOf(lines).limit(CLIENTS_EACH).toList())
                    .hasSize(CLIENTS_EACH)
                    .allMatch(line -> line.startsWith("0 " + answer));
        }
        north.destroyForcibly().onExit().join();
        for (BufferedReader lines : clients) {
            assertThat(linesOf(lines).toList())
                    .hasSize(CLIENTS_EACH)
                    .allMatch(line -> line.startsWith("3 error: north "));
        }
        assertThat(south.isAlive()).isTrue();
        awaitListening(start(Main.class, serve.apply(1) + seat + "north"));
    }

    private static void awaitListening(Process server) {
        assertThat(linesOf(server.inputReader()).findFirst().orElseThrow()).startsWith("Listening on 127.0.0.1:");
    }

    /** Without the greeting of the logging facade that the tests' own libraries bring. */
    private static Stream<String> linesOf(BufferedReader output) {
        return output.lines().filter(line -> !line.startsWith("SLF4J"));
    }

    private Process start(Class<?> main, String command) {
        Process process = Jvm.start(
                List.of("-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED"), main, arguments(command));
        processes.add(process);
        return process;
    }

    private String cli(String command) {
        StringWriter out = new StringWriter();
        assertThat(new Main(new PrintWriter(out), new PrintWriter(out)).execute(arguments(command)))
                .as("%s", out)
                .isZero();
        return out.toString();
    }

    private String[] arguments(String command) {
        return Stream.of(command.split(" "))
                .map(word -> word.replace("DIR", directory.toString()))
                .toArray(String[]::new);
    }
}
