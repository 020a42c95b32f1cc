package dev.tacit.mpc.launcher.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Listener;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.fss.DpfKeys;
import dev.tacit.mpc.gmw.Gmw;
import dev.tacit.mpc.kernel.Kernel;
import dev.tacit.mpc.spi.AdditiveEncryption;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.testkit.Released;
import dev.tacit.mpc.yao.Yao;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens what the library stored in format version 1, through exported types alone. */
class ReleasedFilesTest {
    private static final Kernel KERNEL = Kernel.fastest();
    private static final byte[] PAYLOAD = "a payload of 24 bytes...".getBytes(StandardCharsets.US_ASCII);

    @ParameterizedTest
    @ValueSource(strings = {"xor", "additive"})
    void shares(String form) throws IOException {
        assertThat(Shares.combine(List.of(
                        Shares.read(Released.sample("1/shares/" + form + 0)),
                        Shares.read(Released.sample("1/shares/" + form + 1)))))
                .isEqualTo(Values.of(Type.sint(13), -4096, 0, 4095));
    }

    @Test
    void keysOfPointFunctions() throws IOException {
        for (long point : new long[] {0, 710, 711, 999}) {
            byte[] payload = point == 711 ? PAYLOAD : new byte[PAYLOAD.length];
            assertThat(combine("bits", point, (a, b) -> a ^ b)).containsExactly(point == 711 ? 1 : 0);
            assertThat(combine("xor", point, (a, b) -> a ^ b)).isEqualTo(words(payload));
            assertThat(combine("additive", point, Long::sum)).isEqualTo(words(payload));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"paillier", "dgk", "ec-elgamal", "bfv"})
    void keysAndCiphertexts(String name) throws IOException {
        AdditiveEncryption scheme = Plugins.named(AdditiveEncryption.class, name);
        AdditiveEncryption.EncryptionKey key = scheme.readPublicKey(bytes("encryption/" + name + ".public"));
        AdditiveEncryption.Ciphertext stored = key.readCiphertext(bytes("encryption/" + name + ".ciphertext"));
        assertThat(scheme.readSecretKey(bytes("encryption/" + name + ".secret"))
                        .decryptSigned(stored.add(key.encrypt(11))))
                .isEqualTo(4211);
    }

    @Test
    void aProfile() throws IOException {
        assertThat(Profile.read(Released.sample("1/link.profile")))
                .isEqualTo(new Profile(12.5, 940, Map.of("yao", 1.25)));
    }

    @Test
    void aSavedCircuit() {
        StringWriter out = new StringWriter();
        new Main(new PrintWriter(out), new PrintWriter(out))
                .execute(
                        "run",
                        "--app",
                        "circuit",
                        "--file",
                        Released.sample("1/larger.tacit").toString(),
                        "--input",
                        "ask=-8",
                        "--input",
                        "bid=-3",
                        "--json");
        assertThat(out.toString()).contains("\"most\":\"0xd\"");
    }

    @Test
    void aNetworkItsKeysAndPreparedSetup(@TempDir Path stores) throws IOException {
        Network stored = Network.read(Released.sample("1/net/network.yaml"));
        assertThat(stored.peers()).extracting(Peer::name).containsExactly("north", "south", "clinic", "lab");
        assertThat(stored.peer("south").address().orElseThrow().getPort()).isEqualTo(7002);

        Released.copy("1/setup", stores);
        Program program = Program.build(p -> {
            SecretInt x = p.input("north", Party.of(0), Type.uint(4));
            SecretInt product = x.in(Arithmetic.SHARING).multiply(p.input("south", Party.of(1), Type.uint(4)));
            p.output("y", product.in(Yao.SHARING).add(x).in(Gmw.SHARING).and(x));
        });
        List<Peer> servers = stored.peers().subList(0, 2);
        try (Listener north = listen(servers, 0, stores);
                Listener south = listen(servers, 1, stores)) {
            Network network = Network.of(
                    List.of(servers.get(0).at(north.address()), servers.get(1).at(south.address())));
            List<Outputs> outputs = Loopback.runRoles(List.of(
                    () -> run(north.join(network), program, Inputs.of("north", 7)),
                    () -> run(south.join(network), program, Inputs.of("south", 2))));
            assertThat(outputs).allMatch(each -> each.getLong("y") == (7 * 2 + 7 & 7));
            assertThat(outputs.get(0).stats().bytes() + outputs.get(1).stats().bytes())
                    .as("no fresh setup")
                    .isEqualTo(program.cost(2).onlineBytes());
        }
    }

    private static Listener listen(List<Peer> servers, int place, Path stores) throws IOException {
        Peer peer = servers.get(place);
        return Listener.bind(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Identity.read(Released.sample("1/net/" + peer.name() + ".key"), peer.certificate()),
                servers,
                Options.defaults().withSetupDirectory(stores.resolve(peer.name())));
    }

    private static Outputs run(Session session, Program program, Inputs inputs) {
        try (session) {
            return session.run(program, inputs);
        }
    }

    private static long[] combine(String kind, long point, LongBinaryOperator operation) throws IOException {
        long[] first =
                words(DpfKeys.fromBytes(bytes("point-functions/" + kind + 0)).evaluate(KERNEL, 0, point));
        long[] second =
                words(DpfKeys.fromBytes(bytes("point-functions/" + kind + 1)).evaluate(KERNEL, 0, point));
        return IntStream.range(0, first.length)
                .mapToLong(i -> operation.applyAsLong(first[i], second[i]))
                .toArray();
    }

    private static long[] words(byte[] bytes) {
        return Values.ofBytes(Type.sint(64), Arrays.copyOf(bytes, Math.max(bytes.length, Long.BYTES)))
                .toLongs();
    }

    private static byte[] bytes(String sample) throws IOException {
        return Files.readAllBytes(Released.sample("1/" + sample));
    }
}
