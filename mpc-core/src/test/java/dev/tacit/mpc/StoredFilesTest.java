package dev.tacit.mpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys, network files and shares on disk. */
class StoredFilesTest {
    @TempDir
    Path directory;

    private final Identity alice = Identity.generate("alice");

    @Test
    void anIdentityComesBackAndItsKeyIsNeverReplaced() throws IOException {
        Path key = directory.resolve("a.key");
        alice.write(key, directory.resolve("a.crt"));
        assertThatThrownBy(() -> Identity.generate("alice").write(key, directory.resolve("a.crt")))
                .isInstanceOf(FileAlreadyExistsException.class);
        assertThat(Identity.read(key, directory.resolve("a.crt")).certificate()).isEqualTo(alice.certificate());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
                .isEqualTo("rw-------");
        assertThatThrownBy(() -> Identity.read(key, Identity.generate("bob").certificate()))
                .hasMessageContainingAll("a.key", "does not belong to the certificate of bob");
    }

    @Test
    void aNetworkFileReadsTheSameAsPeopleTypeIt() throws IOException {
        alice.write(directory.resolve("alice.key"), directory.resolve("alice.crt"));
        Identity.generate("007").write(directory.resolve("007.key"), directory.resolve("007.crt"));
        Path file = Files.writeString(
                directory.resolve("network.yaml"),
                "\ufeff# ours\r\nVersion: 1\r\n\r\nPARTIES:\r\n- Name: alice\r\n  address: '[::1]:7001'\r\n  certificate: alice.crt\r\n- {name: 007, certificate: 007.crt}\r\n");
        Network.read(file).write(file);
        Network network = Network.read(file);
        assertThat(network.peers()).extracting(Peer::name).containsExactly("alice", "007");
        assertThat(network.peer("ALICE").address()).contains(InetSocketAddress.createUnresolved("::1", 7001));
        assertThat(network.indexOf(alice)).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{version: 2, parties: []}|version 2",
                "{version: 1, partys: []}|the key 'partys'",
                "{version: 1, parties: [{name: a}]}|entry 1 of 'parties' needs a value for 'certificate'",
                "{version: 1|network.yaml:1:",
                "# nothing|the file needs the keys",
                "version:|the file needs a value for 'version'"
            })
    void aBadNetworkFileNamesTheCause(String text, String cause) throws IOException {
        Path file = Files.writeString(directory.resolve("network.yaml"), text);
        assertThatThrownBy(() -> Network.read(file))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("network.yaml", cause);
    }

    @Test
    void sharesHaveAFixedFormatAndAnyDamageIsNoticed() throws IOException {
        Shares shares = new Shares(Shares.Form.ADDITIVE, Party.of(1), 3, Values.of(Type.sint(12), -2, 5));
        Path file = directory.resolve("x.shares");
        shares.write(file);
        byte[] bytes = Files.readAllBytes(file);
        assertThat(HexFormat.of().formatHex(bytes, 0, bytes.length - 32))
                .isEqualTo("5441434954534852" + "00000001" + "010103010000000c" + "fe0f0500");
        assertThat(Shares.read(file)).isEqualTo(shares);
        for (int i = 0; i < bytes.length; i++) {
            byte[] damaged = bytes.clone();
            damaged[i] ^= 1;
            for (byte[] contents : List.of(damaged, Arrays.copyOf(bytes, i))) {
                Files.write(file, contents);
                assertThatThrownBy(() -> Shares.read(file))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("x.shares");
            }
        }
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoDraft() throws IOException {
        Path file = Files.writeString(directory.resolve("out"), "old");
        assertThatThrownBy(() -> WholeFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .hasMessage("disk full");
        assertThat(file).hasContent("old");
        assertThat(directory.toFile().list()).containsExactly("out");
    }
}
