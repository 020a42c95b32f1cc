package dev.tacit.mpc.app.onionpir.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.testkit.Released;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Carries on a conversation from the accounts and the server's database of format version 1. */
class ReleasedAccountsTest {
    @Test
    void aLetterInADropArrivesAndIsAnswered(@TempDir Path directory) throws IOException {
        Released.copy("1/onionpir", directory);
        try (World world = new World(directory)) {
            world.pass(Duration.ofDays(1));
            world.open("bob");
            world.runUntil(
                    () -> world.texts("bob", Mailbox.Delivery.RECEIVED).equals(List.of("read", "waiting in a drop")));
            world.open("alice");
            world.clients.get("bob").send(World.address("alice"), "an answer");
            world.runUntil(() -> world.texts("alice", Mailbox.Delivery.RECEIVED).equals(List.of("an answer")));
            assertThat(world.texts("alice", Mailbox.Delivery.DELIVERED)).startsWith("read");
            assertThat(world.clients.values())
                    .allMatch(client -> client.view().problems().isEmpty());
        }
    }
}
