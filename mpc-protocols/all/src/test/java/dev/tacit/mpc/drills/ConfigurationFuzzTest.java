package dev.tacit.mpc.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Network files, keys, certificates and profiles. */
class ConfigurationFuzzTest extends FuzzTarget {
    private static final Identity NORTH = Identity.generate("north");

    @Override
    protected List<byte[]> seeds() throws IOException {
        writeKeys();
        return texts(
                "Nversion: 1\nparties:\n  - name: north\n    address: '[::1]:7000'\n    certificate: north.crt\n  - {name: south, certificate: south.crt}\n",
                "Ptacit-profile = 1\nround-trip-millis = 0.25\nmegabits-per-second: 1e3 # a LAN\nslowdown.yao = 2\n",
                "K" + Files.readString(scratch().resolve("north.key")),
                "C" + Files.readString(scratch().resolve("north.crt")));
    }

    /** The first byte picks the parser. */
    @Override
    protected void read(byte[] input) throws IOException {
        writeKeys();
        Path file = file("input", Arrays.copyOfRange(input, Math.min(1, input.length), input.length));
        switch (input.length == 0 ? 'N' : input[0]) {
            case 'P' -> Profile.read(file);
            case 'K' -> Identity.read(file, NORTH.certificate());
            case 'C' -> Peer.read("north", file);
            default -> assertThat(Network.read(file).peers()).hasSizeGreaterThan(1);
        }
    }

    private void writeKeys() throws IOException {
        if (!Files.exists(scratch().resolve("north.key"))) {
            for (Identity each : List.of(NORTH, Identity.generate("south"))) {
                each.write(scratch().resolve(each + ".key"), scratch().resolve(each + ".crt"));
            }
        }
    }
}
