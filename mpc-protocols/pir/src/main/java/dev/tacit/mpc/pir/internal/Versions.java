package dev.tacit.mpc.pir.internal;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The newest version of what a file describes, and the one before, so that servers that move on at different times still
 * have one in common. A thread looks at the file every second. Threads may share it.
 */
public final class Versions<T> implements AutoCloseable {
    /** Reads and checks a version. */
    public interface Loader<T> {
        T load() throws IOException;
    }

    private static final int RETRY_SECONDS = 10;

    private final Path file;
    private final Loader<T> loader;
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("tacit-versions")
                    .build());
    private volatile List<T> loaded = List.of();
    private String seen = "";
    private String complaint = "";
    private int pause;

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    public Versions(Path file, Loader<T> loader) throws IOException {
        this.file = file;
        this.loader = loader;
        reload();
        watcher.scheduleWithFixedDelay(this::watch, 1, 1, TimeUnit.SECONDS);
    }

    /** Returns the versions, newest first. They stay usable for as long as the caller holds them. */
    public List<T> all() {
        return loaded;
    }

    /** Loads the file if it has changed. If that fails, the versions stay as they are. */
    public synchronized void reload() throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        String state = attributes.fileKey() + " " + attributes.lastModifiedTime() + " " + attributes.size();
        if (!state.equals(seen)) {
            T newest = loader.load();
            loaded = Stream.concat(Stream.of(newest), loaded.stream())
                    .distinct()
                    .limit(2)
                    .toList();
            seen = state;
            if (loaded.size() > 1) {
                System.getLogger("dev.tacit.mpc").log(System.Logger.Level.INFO, "Now serving " + newest + ".");
            }
        }
    }

    @Override
    public void close() {
        watcher.shutdownNow();
    }

    private void watch() {
        try {
            if (--pause <= 0) {
                reload();
                complaint = "";
            }
        } catch (IOException | RuntimeException e) {
            pause = RETRY_SECONDS;
            if (!complaint.equals(e.toString()) && !watcher.isShutdown()) {
                complaint = e.toString();
                System.getLogger("dev.tacit.mpc")
                        .log(
                                System.Logger.Level.WARNING,
                                "The new version cannot be served yet, so the old one stays: " + complaint);
            }
        }
    }
}
