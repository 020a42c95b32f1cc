package dev.tacit.mpc.testkit;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;

/**
 * Lets a child JVM write to a store without a pause, and sends it SIGKILL at a seeded one of the changes that it makes to
 * its files. The next child must start from what is left, hold all that was acknowledged, and write on.
 */
public final class KillDrill {
    private static final String ACKNOWLEDGED = "acknowledged ";
    private static final String READY = "ready";
    private static final int MAX_CHANGES = 24;

    private KillDrill() {}

    /** Kills so many times, and prints the counts. */
    public static void run(String name, Class<? extends DrilledStore> store, Path directory, int kills)
            throws Exception {
        Random random = new Random(name.hashCode());
        Acknowledgements known = new Acknowledgements();
        for (int life = 0; life <= kills; life++) {
            List<String> arguments =
                    new ArrayList<>(List.of(store.getName(), directory.toString(), "" + known.attempted));
            known.numbers.forEach(number -> arguments.add(number.toString()));
            Process child = Jvm.start(DrillChild.OPTIONS, KillDrill.class, arguments.toArray(String[]::new));
            List<String> output = new ArrayList<>();
            try (BufferedReader lines = child.inputReader(StandardCharsets.UTF_8)) {
                while (!output.contains(READY)) {
                    String line = lines.readLine();
                    Assertions.assertNotNull(line, "after " + life + " kills: " + String.join("\n", output));
                    output.add(line);
                }
                if (life < kills) {
                    awaitChanges(child, directory, 1 + random.nextInt(MAX_CHANGES));
                }
                boolean alive = child.isAlive();
                // By its handle, which leaves what it has printed readable.
                child.toHandle().destroyForcibly();
                lines.lines().forEach(output::add);
                Assertions.assertTrue(alive, String.join("\n", output));
            } finally {
                child.destroyForcibly().waitFor();
            }
            output.stream()
                    .filter(line -> line.startsWith(ACKNOWLEDGED))
                    .forEach(line -> known.numbers.add(Integer.valueOf(line.substring(ACKNOWLEDGED.length()))));
            known.attempted = known.numbers.get(known.numbers.size() - 1) + 1;
        }
        System.out.println(
                "Kill drill, " + name + ": " + kills + " kills, " + known.numbers.size() + " acknowledged writes kept");
    }

    /** The child. Its arguments are the store's class, its directory, the writes attempted, and those acknowledged. */
    public static void main(String[] arguments) {
        DrillChild.runAndHalt(arguments[0], type -> {
            DrilledStore store = type.getConstructor().newInstance();
            Acknowledgements known = new Acknowledgements();
            known.attempted = Integer.parseInt(arguments[2]);
            Stream.of(arguments).skip(3).map(Integer::valueOf).forEach(known.numbers::add);
            store.open(Path.of(arguments[1]));
            known.verify(store);
            // Printing fails once the parent is gone.
            for (boolean first = true; !System.out.checkError(); first = false) {
                known.write(store);
                System.out.println(ACKNOWLEDGED + known.attempted);
                if (first) {
                    known.verify(store);
                    System.out.println(READY);
                    if (System.in.read() < 0) {
                        break;
                    }
                }
            }
        });
    }

    private static void awaitChanges(Process child, Path directory, int count)
            throws IOException, InterruptedException {
        try (WatchService changes = directory.getFileSystem().newWatchService();
                Stream<Path> all = Files.walk(directory)) {
            for (Path each : all.filter(Files::isDirectory).toList()) {
                each.register(changes, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE);
            }
            child.getOutputStream().write('\n');
            child.getOutputStream().flush();
            for (int seen = 0; seen < count && child.isAlive(); ) {
                WatchKey key = changes.poll(1, TimeUnit.SECONDS);
                if (key != null) {
                    seen += key.pollEvents().size();
                    key.reset();
                }
            }
        }
    }
}
