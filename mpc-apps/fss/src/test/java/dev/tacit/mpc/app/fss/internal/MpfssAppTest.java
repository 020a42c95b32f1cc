package dev.tacit.mpc.app.fss.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MpfssAppTest {
    @ParameterizedTest
    @ValueSource(strings = {"cuckoo", "naive"})
    void theSharesDifferAtThePoints(String method) throws IOException {
        assertThat(run(Optional.empty(), "--method " + method + " --domain 0100 --point 99=0XFF --point 0x10=010")
                        .result())
                .isEqualTo(Map.of("points", Map.of("99", "0xff", "16", "0xa")));
    }

    @Test
    void pointsMayComeFromAFile(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("points.csv"), "Value;Index\r\n0x2a;3\r\n\r\n7;0");
        assertThat(run(Optional.empty(), "--domain 4 --values " + file).result())
                .isEqualTo(Map.of("points", Map.of("3", "0x2a", "0", "0x7")));
    }

    @ParameterizedTest
    @CsvSource({
        "--domain 5 --point 5=1, number 1 lies outside the domain",
        "--domain 5 --point 1=1 --point 0x1=2, number 2 repeats an index",
        "--domain 5 --point 1, is not INDEX=VALUE",
        "--domain 5 --point 1=-1, decimal or 0x",
        "--domain 5 --point 1=0x100000000000000000000000000000000, more than 128 bits",
        "--domain 16777217 --point 1=1, 1 to 16777216",
        "--domain 5, --point is missing",
        "--point 1=1, --domain is missing",
        "--domain 5 --point 1=1 --out no/such/file, a directory that exists"
    })
    void wrongPointsAreRefused(String arguments, String complaint) {
        assertThatThrownBy(() -> run(Optional.empty(), arguments))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void eachRoleGivesOnlyItsOwnSharesAndSavesItsOwnVector(@TempDir Path directory) throws IOException {
        List<Identity> identities = List.of(Identity.generate("alice"), Identity.generate("bob"));
        Network network;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            network = Network.of(List.of(
                    Peer.of("alice", identities.get(0).certificate())
                            .at((InetSocketAddress) probe.getLocalSocketAddress()),
                    Peer.of("bob", identities.get(1).certificate())));
        }
        List<String> own = List.of("--point 7=12 --point 3=1", "--share 10 --share 2");
        List<Shares> saved = Loopback.runRoles(IntStream.range(0, 2)
                .<Supplier<Shares>>mapToObj(me -> () -> {
                    Path file = directory.resolve("party" + me);
                    try {
                        run(
                                Optional.of(new Launch.Seat(network, identities.get(me))),
                                own.get(me) + " --domain 9 --out " + file);
                        return Shares.read(file);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList());
        assertThat(Shares.combine(saved).toLongs()).containsExactly(0, 0, 0, 3, 0, 0, 0, 6, 0);
    }

    private static Report run(Optional<Launch.Seat> seat, String arguments) throws IOException {
        App app = new MpfssApp();
        new CommandLine(app).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments.split(" "));
        return app.run(new Launch(Options.defaults(), seat, notice -> {}));
    }
}
