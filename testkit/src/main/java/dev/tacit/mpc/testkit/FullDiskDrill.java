package dev.tacit.mpc.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;

/**
 * Lets a store write to a disk that has a few pages left, or none. A write must be acknowledged or refused with a typed
 * error; once there is room the store must hold all that it acknowledged and write on, with or without a restart. The disk
 * is a small tmpfs that exists only in a child's own mount namespace, which needs no root.
 */
public final class FullDiskDrill {
    private static final int DISK_BYTES = 16 << 20;
    private static final int PAGE = 4096;
    private static final int WRITES_WHILE_FULL = 2;

    private FullDiskDrill() {}

    /** Fills the disk once for each number of pages that is to stay free, and prints the counts. */
    public static void run(String name, Class<? extends DrilledStore> store, Path directory, int... freePages)
            throws Exception {
        Prerequisites.need(onSmallDisk(directory, List.of("true")).status() == 0, "unshare may not mount a tmpfs here");
        Jvm child = onSmallDisk(
                directory,
                Jvm.command(
                        DrillChild.OPTIONS,
                        FullDiskDrill.class,
                        Stream.concat(
                                        Stream.of(store.getName(), directory.toString()),
                                        IntStream.of(freePages).mapToObj(Integer::toString))
                                .toArray(String[]::new)));
        Assertions.assertEquals(0, child.status(), child.output());
        child.output()
                .lines()
                .filter(line -> line.contains(" fillings, "))
                .forEach(line -> System.out.println("Full-disk drill, " + name + ": " + line));
    }

    /** The child. Its arguments are the store's class, the small disk, and the numbers of free pages. */
    public static void main(String[] arguments) {
        DrillChild.runAndHalt(
                arguments[0],
                type -> drill(
                        type,
                        Path.of(arguments[1]),
                        Stream.of(arguments).skip(2).map(Integer::valueOf).toList()));
    }

    private static void drill(Class<? extends DrilledStore> type, Path disk, List<Integer> freePages) throws Exception {
        Assertions.assertEquals(
                DISK_BYTES, Files.getFileStore(disk).getTotalSpace(), "only the small disk may be filled");
        Path directory = Files.createDirectory(disk.resolve("store"));
        Path filler = disk.resolve("filler");
        Acknowledgements known = new Acknowledgements();
        List<String> refusals = new ArrayList<>();
        DrilledStore store = type.getConstructor().newInstance();
        store.open(directory);
        known.write(store);
        for (int round = 0; round < freePages.size(); round++) {
            Files.write(
                    filler,
                    new byte
                            [(int) Math.max(
                                    0,
                                    Files.getFileStore(disk).getUsableSpace() - (long) freePages.get(round) * PAGE)]);
            for (int i = 0; i < WRITES_WHILE_FULL; i++) {
                try {
                    known.write(store);
                } catch (Exception e) {
                    if (!store.isRefusal(e)) {
                        throw e;
                    }
                    refusals.add(e.toString());
                }
            }
            boolean restarts = round % 2 == 1;
            if (restarts) {
                store.close();
            }
            Files.delete(filler);
            if (restarts) {
                store = type.getConstructor().newInstance();
                store.open(directory);
            }
            known.verify(store);
            known.write(store);
            known.verify(store);
        }
        store.close();
        Assertions.assertFalse(refusals.isEmpty(), "no write met the full disk");
        System.out.println(freePages.size() + " fillings, " + refusals.size() + " writes refused, "
                + known.numbers.size() + " acknowledged writes kept; " + refusals.get(0));
    }

    private static Jvm onSmallDisk(Path directory, List<String> command) throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(List.of(
                Prerequisites.program("unshare").toString(),
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o size=" + DISK_BYTES + " none \"$0\" && exec \"$@\"",
                directory.toString()));
        all.addAll(command);
        return Jvm.finish(new ProcessBuilder(all).redirectErrorStream(true).start());
    }
}
