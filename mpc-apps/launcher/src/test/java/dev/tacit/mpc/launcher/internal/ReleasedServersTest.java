package dev.tacit.mpc.launcher.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.testkit.Jvm;
import dev.tacit.mpc.testkit.Released;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts each server on what it stored in format version 1, and asks it as a user would. */
@Tag("long")
class ReleasedServersTest {
    private static final String NETWORK = " --network DIR/net/servers.yaml";

    @TempDir
    Path directory;

    private final List<Process> processes = new ArrayList<>();

    @BeforeEach
    void copyTheSamples() throws IOException {
        Released.copy("1", directory);
    }

    @AfterEach
    void stopProcesses() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void aDatabaseForRetrieval() throws IOException {
        serve(2, 2, place -> "pir server --database DIR/pir");
        cli("pir get poem.txt --out DIR/got --publisher DIR/net/publisher.crt");
        assertThat(directory.resolve("got/poem.txt")).hasContent("roses");
    }

    @ParameterizedTest
    @CsvSource({"two, 2", "oprf, 2", "three, 3", "four, 4"})
    void filesOfUsers(String form, int servers) throws IOException {
        serve(
                servers,
                servers,
                place -> "contacts server --users DIR/contacts/" + form + "/server" + (place + 1) + ".users");
        Files.writeString(directory.resolve("book"), "b@example.org\nc@example.org");
        assertThat(cli("contacts lookup DIR/book")).contains("\"values\":{\"b@example.org\":\"key-b\"}");
    }

    @Test
    void sharesOfAses() throws IOException {
        String link = freeAddress();
        serve(
                2,
                2,
                place -> "bgp server --topology DIR/bgp/links.txt --ases DIR/bgp/ases --link " + link
                        + " --dir DIR/bgp/" + nameOf(place));
        assertThat(cli("bgp route --dest 64502 --key DIR/bgp/ases/AS64500.key --relations DIR/bgp/AS64500.txt"))
                .contains("{\"64502\":64501}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"scan", "indexed"})
    void cohortsMasksAndBudgets(String engine) throws IOException {
        serve(
                4,
                2,
                place ->
                        "genome server --assembly GRCh37 --threshold 1 --provider clinic --client lab --budget-days 36500 --engine "
                                + engine + " --dir DIR/genome/" + engine + "/" + nameOf(place));
        assertThat(cli("genome query --party lab --variant 22:100:T:C --where age>=40"))
                .contains("\"count\":2");
        assertThat(cli("genome masks --party clinic")).contains("\"samples\":[\"2\",\"3\"]");
        assertThat(cli("genome list --party lab")).contains("\"queriesLeft\":98");
    }

    /** Lists so many parties of the sample network, and starts the first ones on free ports. */
    private void serve(int parties, int servers, IntFunction<String> command) throws IOException {
        List<Peer> peers = new ArrayList<>(
                Network.read(directory.resolve("net/network.yaml")).peers().subList(0, parties));
        for (int place = 0; place < servers; place++) {
            peers.set(place, peers.get(place).at(freeAddress()));
        }
        Network.of(peers).write(directory.resolve("net/servers.yaml"));
        for (int place = 0; place < servers; place++) {
            processes.add(Jvm.start(
                    List.of("-XX:TieredStopAtLevel=1"),
                    Main.class,
                    arguments(command.apply(place) + " --party " + nameOf(place))));
        }
        for (Process server : processes) {
            assertThat(server.inputReader().lines().anyMatch(line -> line.startsWith("Listening on ")))
                    .isTrue();
        }
    }

    private static String nameOf(int place) {
        return List.of("north", "south", "clinic", "lab").get(place);
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    private String cli(String command) {
        StringWriter out = new StringWriter();
        assertThat(new Main(new PrintWriter(out), new PrintWriter(out)).execute(arguments(command + " --json")))
                .as("%s", out)
                .isZero();
        return out.toString();
    }

    private String[] arguments(String command) {
        return Stream.of((command + NETWORK).split(" "))
                .map(word -> word.replace("DIR", directory.toString()))
                .toArray(String[]::new);
    }
}
