package dev.tacit.mpc.launcher.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.testkit.Prerequisites;
import dev.tacit.mpc.testkit.Resaved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every file that people save or type reads the same with a byte-order mark, CRLF, blank lines or another letter case. */
@Tag("long")
class SavedFilesTest {
    @TempDir
    Path directory;

    static List<UserFile> files() {
        return UserFile.ALL;
    }

    @ParameterizedTest
    @MethodSource("files")
    void aCommandGivesTheSameResult(UserFile file) throws IOException {
        if (file.name().endsWith(".v")) {
            Prerequisites.program("yosys");
        }
        UserFile.writeSamples(directory);
        UserFile.Outcome clean = UserFile.run(file.command(), directory);
        assertThat(clean.status()).as(clean.text()).isZero();
        for (String saved : Resaved.forms(file.sample(), file.caseCounts())) {
            Files.writeString(directory.resolve(file.name()), saved);
            assertThat(UserFile.run(file.command(), directory).text()).as(saved).isEqualToIgnoringCase(clean.text());
        }
    }

    @Test
    void keysCertificatesAndNetworkFilesReadTheSame() throws IOException {
        Identity identity = Identity.generate("1");
        Path key = directory.resolve("key");
        Path certificate = directory.resolve("1");
        identity.write(key, certificate);
        Identity.generate("2").write(directory.resolve("other"), directory.resolve("2"));
        for (String saved : Resaved.forms(Files.readString(key), true)) {
            assertThat(Identity.read(Files.writeString(key, saved), identity.certificate())
                            .certificate())
                    .isEqualTo(identity.certificate());
        }
        for (String saved : Resaved.forms(Files.readString(certificate), true)) {
            assertThat(Peer.read("north", Files.writeString(certificate, saved)).certificate())
                    .isEqualTo(identity.certificate());
        }
        for (String saved : Resaved.forms(
                "version: 1\nparties:\n- name: north\n  address: localhost:7000\n  certificate: 1\n- name: south\n  certificate: 2\n",
                false)) {
            Peer north = Network.read(Files.writeString(directory.resolve("network.yaml"), saved))
                    .peer("north");
            assertThat(north.certificate()).isEqualTo(identity.certificate());
            assertThat(north.address().orElseThrow().getPort()).isEqualTo(7000);
        }
    }
}
