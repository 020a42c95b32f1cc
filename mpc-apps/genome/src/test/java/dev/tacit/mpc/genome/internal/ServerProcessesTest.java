package dev.tacit.mpc.genome.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.internal.ListenOption;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.federation.Budget;
import dev.tacit.mpc.genome.internal.federation.GenomeServer;
import dev.tacit.mpc.genome.internal.federation.Rules;
import dev.tacit.mpc.testkit.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Servers on the ports of a network file, used through the commands. */
@Tag("long")
class ServerProcessesTest {
    private final Commands commands = new Commands(Options.defaults());
    private final Map<String, Process> running = new HashMap<>();

    @TempDir
    Path directory;

    private Path network;

    @AfterEach
    void stop() throws InterruptedException {
        for (Process server : running.values()) {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void cohortsBudgetsAndMasksSurviveKillsAndAnUploadHappensAtBothServersOrAtNeither() throws Exception {
        network = Nets.write(directory, "clinic", "lab");
        start("east");
        start("west");
        Path three = Vcfs.carriers(directory.resolve("three.vcf"), 8, 3);
        as("clinic", "upload", "--vcf", three);
        Object id = as("lab", "query", "--variant", "1:100:A:G", "--send-masks").get("query");

        long stored = 3;
        for (String victim : List.of("east", "west")) {
            int carriers = (int) stored + 1;
            Path next = Vcfs.carriers(directory.resolve("next.vcf"), 8, carriers);
            boolean acknowledged = replaceAndKill(next, victim);
            start(victim);
            long count = (Long) as("lab", "query", "--variant", "1:100:A:G").get("count");
            assertThat(count).isIn(acknowledged ? List.of((long) carriers) : List.of(stored, (long) carriers));
            stored = count;
        }

        assertThat(as("lab", "list").get("queriesLeft")).isEqualTo(1);
        assertThat((List<?>) as("clinic", "masks").get("masks"))
                .extracting("query", "samples")
                .containsExactly(Tuple.tuple(id, List.of("1", "2", "3")));
        as("clinic", "masks", "--vcf", three);
        Path renamed = Files.writeString(
                directory.resolve("renamed.vcf"), Files.readString(three).replace("s1\ts2", "s2\ts1"));
        assertThatThrownBy(() -> as("clinic", "masks", "--vcf", renamed)).hasMessageContaining("not the files");
        assertThatThrownBy(() -> as("clinic", "upload", "--vcf", three)).hasMessageContaining("give --replace");
        as("clinic", "upload", "--remove");
        assertThat(as("lab", "query", "--variant", "1:100:A:G").get("count")).isEqualTo(0L);
        assertThatThrownBy(() -> as("lab", "query", "--variant", "1:100:A:G"))
                .hasMessageContaining("used up its budget of 4");
        assertThat(directory.resolve("east")).isDirectoryNotContaining("glob:**.{cohort,part}");
        assertThat(directory.resolve("west")).isDirectoryNotContaining("glob:**.{cohort,part}");
    }

    /** Sends SIGKILL as soon as the upload's file appears at the victim, which is just before the commit. */
    private boolean replaceAndKill(Path vcf, String victim) throws Exception {
        ExecutorService provider = Executors.newSingleThreadExecutor();
        try (WatchService changes = directory.getFileSystem().newWatchService()) {
            directory.resolve(victim).register(changes, StandardWatchEventKinds.ENTRY_CREATE);
            Future<?> upload = provider.submit(() -> as("clinic", "upload", "--replace", "--vcf", vcf));
            for (boolean staged = false; !staged; ) {
                WatchKey key = changes.poll(1, TimeUnit.MINUTES);
                staged = key.pollEvents().stream()
                        .anyMatch(event -> event.context().toString().endsWith(".cohort"));
                key.reset();
            }
            running.remove(victim).destroyForcibly().waitFor();
            upload.get();
            return true;
        } catch (ExecutionException e) {
            assertThat(e).hasCauseInstanceOf(PeerException.class);
            return false;
        } finally {
            provider.shutdownNow();
        }
    }

    private void start(String name) {
        running.put(
                name,
                Jvm.start(
                        List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
                        Commands.class,
                        "server",
                        "--network",
                        network.toString(),
                        "--party",
                        name,
                        "--dir",
                        directory.resolve(name).toString(),
                        "--assembly",
                        "GRCh37",
                        "--threshold",
                        "1",
                        "--engine",
                        "scan",
                        "--budget",
                        "4",
                        "--provider",
                        "clinic",
                        "--client",
                        "lab"));
    }

    private Map<String, ?> as(String party, String verb, Object... arguments) throws IOException {
        return commands.verb(verb, "--network", network, "--party", party, List.of(arguments));
    }

    @Test
    void serversThatDisagreeTellTheirCallersWhy() throws Exception {
        CountDownLatch warned = new CountDownLatch(2);
        network = Nets.write(directory, "lab");
        GenomeServer east = inProcess("east", 1, warned);
        GenomeServer west = inProcess("west", 2, warned);
        try (east;
                west) {
            assertThat(warned.await(1, TimeUnit.MINUTES)).isTrue();
            assertThatThrownBy(() -> new Commands(Options.defaults().withTimeout(Duration.ofSeconds(2)))
                            .verb("list", "--network", network, "--party", "lab"))
                    .isInstanceOf(PeerException.class)
                    .hasMessageContaining("disagrees on the setting threshold");
        }
    }

    private GenomeServer inProcess(String name, int threshold, CountDownLatch warned) throws IOException {
        Launch.Seat seat = Nets.seat(network, name);
        Rules rules = new Rules(Assembly.GRCH37, Engine.Kind.INDEXED, threshold);
        return new GenomeServer(
                new GenomeServer.Settings(
                        directory.resolve(name), rules, new Budget(1, Duration.ofDays(1)), Set.of(), Set.of("lab")),
                seat,
                new ListenOption().address(seat),
                Options.defaults(),
                line -> warned.countDown());
    }
}
