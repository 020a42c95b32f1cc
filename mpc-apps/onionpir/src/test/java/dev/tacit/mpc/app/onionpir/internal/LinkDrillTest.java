package dev.tacit.mpc.app.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.PirServer;
import dev.tacit.mpc.spi.Link;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.testkit.LinkDrill;
import dev.tacit.mpc.testkit.Relay;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The messenger's own exchanges over a damaged link. Its lookups are plain retrieval, which is drilled there. */
@Tag("long")
class LinkDrillTest {
    private static final int OFFSETS = 12;

    @TempDir
    Path directory;

    @Test
    void lettersAreWrittenAndRead() throws Exception {
        try (World world = new World(directory)) {
            Peer control = world.service.network().peers().get(0);
            Queue<byte[]> tokens = new ConcurrentLinkedQueue<>();
            for (int user = 0; user < 4; user++) {
                tokens.addAll(Calls.register(world, "user" + user + "@example.org", Calls.key(user), 60));
            }
            LinkDrill.run("OnionPIR letters", OFFSETS, PeerException.class, trial -> {
                byte[] token = tokens.remove();
                byte[] drop = Arrays.copyOf(token, 32);
                byte[] letter = Arrays.copyOf(token, Wire.LETTER_BYTES);
                try (Link link = OpenCalls.callAnonymously(
                        control.at(trial.through(world.service.control().address())),
                        Options.defaults().withTimeout(trial.timeout()),
                        Wire.TOPIC)) {
                    Wire.call(link.channel(OpenServer.STREAM), Wire.PUT, List.of(drop, token, letter));
                    assertThat(Wire.call(
                                    link.channel(OpenServer.STREAM), Wire.GET, List.of(drop, new byte[Long.BYTES])))
                            .containsExactly(Bytes.concat(new byte[Long.BYTES], letter));
                }
            });
        }
    }

    @Test
    void aMirrorFetchesTheDirectory() throws Exception {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        List<Identity> identities =
                Stream.of("control", "north", "south").map(Identity::generate).toList();
        List<Peer> peers =
                Lists.transform(identities, identity -> Peer.of(identity.toString(), identity.certificate()));
        Duration never = Duration.ofDays(1);
        try (ControlServer control = new ControlServer(
                new ControlServer.Settings(directory.resolve("control"), (address, code) -> {}, 2, 1, never),
                new Launch.Seat(Network.of(peers), identities.get(0)),
                anyPort,
                Options.defaults(),
                Clock.systemUTC())) {
            LinkDrill.run("OnionPIR mirror", OFFSETS, PeerException.class, trial -> {
                Path copy = Files.createTempDirectory(directory, "mirror");
                Network network = Network.of(
                        List.of(peers.get(0).at(trial.through(control.address())), peers.get(1), peers.get(2)));
                try {
                    new Mirror(
                                    copy,
                                    new Launch.Seat(network, identities.get(1)),
                                    anyPort,
                                    PirServer.DEFAULT_LIMITS,
                                    never,
                                    Options.defaults().withTimeout(trial.timeout()))
                            .close();
                } finally {
                    for (File file : copy.toFile().listFiles()) {
                        assertThat(file.toPath())
                                .hasSameBinaryContentAs(
                                        directory.resolve("control/directory").resolve(file.getName()));
                    }
                }
            });
        }
    }

    @Test
    void aConversationLosesAndRepeatsNothing() throws IOException {
        try (World world = new World(directory)) {
            world.introduce();
            world.patience = Duration.ofSeconds(2);
            world.open("alice");
            world.open("bob");
            Random random = new Random(1);
            List<String> sent = new ArrayList<>();
            for (int i = 0; i < 3 * Relay.Fault.values().length; i++) {
                try (Relay relay = new Relay(world.service.control().address())) {
                    relay.inject(Relay.Fault.values()[i / 3], random.nextInt(30_000));
                    world.behindTheProxy =
                            () -> relay.struck() ? world.service.control().address() : relay.address();
                    sent.add("message " + i);
                    world.clients.get("alice").send(World.address("bob"), sent.get(i));
                    world.runUntil(() -> relay.struck()
                            && world.texts("alice", Mailbox.Delivery.DELIVERED).equals(sent));
                }
            }
            assertThat(world.texts("bob", Mailbox.Delivery.RECEIVED)).isEqualTo(sent);
        }
    }
}
