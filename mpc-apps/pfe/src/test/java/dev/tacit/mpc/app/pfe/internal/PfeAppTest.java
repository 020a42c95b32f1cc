package dev.tacit.mpc.app.pfe.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class PfeAppTest {
    /** Inputs in0 and in1 of 2 bits and in2 of 1; the output is in0 XOR in1, and in2 AND the low bit of in0. */
    private static final String CIRCUIT = "3 8\n3 2 2 1\n2 2 1\n\n2 1 0 2 5 XOR\n2 1 1 3 6 XOR\n2 1 0 4 7 AND\n";

    @TempDir
    Path directory;

    private final List<String> notices = new CopyOnWriteArrayList<>();

    @BeforeEach
    void writeCircuit() throws IOException {
        Files.writeString(directory.resolve("f.txt"), CIRCUIT);
    }

    @ParameterizedTest
    @CsvSource({
        "'', 0x1",
        "--input income=67, 0x1",
        "--input income=66, 0x0",
        "--input age=17, 0x0",
        "--input cutoff=46, 0x0",
        "--input income=0, 0x0"
    })
    void theSampleAppliesItsCreditRule(String arguments, String approved) throws IOException {
        assertThat(run(new PfeApp(), arguments, Optional.empty()).result()).isEqualTo(Map.of("approved", approved));
        assertThat(notices).singleElement().asString().contains("built-in sample");
    }

    @Test
    void aFileRunsPaddedWithValuesFromJson() throws IOException {
        Files.writeString(directory.resolve("in.json"), "\ufeff{\"in0\": 3,\r\n \"in1\": \"0X1\"}");
        Report report = run(
                new PfeApp(),
                "--file DIR/f.txt --scheme BFV --pad-to 50 --inputs DIR/in.json --input in2=1",
                Optional.empty());
        assertThat(report.result()).isEqualTo(Map.of("out0", "0x2", "out1", "0x1"));
        assertThat(report.stats().orElseThrow().andGates()).isEqualTo(50);
    }

    @Test
    void apartOnlyTheDataOwnerGetsOutputsAndItNeedsNoFile() throws IOException {
        assertThat(apart("--file DIR/f.txt --assign in2=1 --input in0=1", "--input in2=1 --input in1=2"))
                .isEqualTo(List.of(Map.of(), Map.of("out0", "0x3", "out1", "0x1")));
    }

    @ParameterizedTest
    @CsvSource({
        "--input in1=4, in1: the value does not fit 2 bits",
        "--input in0=1, give in1 (2 bits)",
        "--input in1=1 --file DIR/f.txt, --file is the secret"
    })
    void apartTheDataOwnerIsToldWhatToGive(String arguments, String cause) {
        assertThatThrownBy(() -> apart("--file DIR/f.txt --input in0=1 --input in2=0", arguments))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "--input age=128, age: the value does not fit uint7",
        "--input age=x, whole number",
        "--input age=1 --input age=2, given twice",
        "--input height=1, no input height",
        "--file DIR/f.txt --input in0=1, in1 is missing",
        "--file DIR/f.txt --assign z=1, no input z",
        "--assign age=0, need --file",
        "--scheme rsa, djn-original",
        "--pad-to 10, not to 10",
        "--max-gates 100, over the cap of 100"
    })
    void badUsageNamesItsCause(String arguments, String cause) {
        assertThatThrownBy(() -> run(new PfeApp(), arguments, Optional.empty())).hasMessageContaining(cause);
    }

    @Test
    void theTripleTableShowsThreeCiphertextsForDgk() throws IOException {
        Report table =
                run(new TripleTable(), "--source dgk --width 8 --modulus-bits 2048 --millis 1", Optional.empty());
        assertThat(table.lines().get(1)).matches("dgk +2048 +8 +256 +77\\d .*");
    }

    private List<Map<String, ?>> apart(String... arguments) throws IOException {
        List<Identity> identities = List.of(Identity.generate("lender"), Identity.generate("applicant"));
        InetSocketAddress free;
        try (ServerSocket probe = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            free = (InetSocketAddress) probe.getLocalSocketAddress();
        }
        Network network = Network.of(List.of(
                Peer.of("lender", identities.get(0).certificate()).at(free),
                Peer.of("applicant", identities.get(1).certificate())));
        return Loopback.runRoles(IntStream.range(0, 2)
                .<Supplier<Map<String, ?>>>mapToObj(i -> () -> {
                    try {
                        return run(new PfeApp(), arguments[i], Optional.of(new Launch.Seat(network, identities.get(i))))
                                .result();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList());
    }

    private Report run(Task task, String arguments, Optional<Launch.Seat> seat) throws IOException {
        new CommandLine(task)
                .parseArgs(Splitter.on(' ')
                        .omitEmptyStrings()
                        .splitToStream(arguments)
                        .map(each -> each.replace("DIR", directory.toString()))
                        .toArray(String[]::new));
        return task.run(new Launch(Options.defaults(), seat, notices::add));
    }
}
