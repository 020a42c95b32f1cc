package dev.tacit.mpc.sixpack.internal.service;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A value that is read from files, and read again when they change. A bad file leaves it as it was. */
public final class Reloaded<T> {
    /** How often to {@link #poll}. */
    static final Duration PERIOD = Duration.ofMillis(500);

    /** Makes the value. */
    @FunctionalInterface
    public interface Source<T> {
        /** Tells the callback of each file before reading it. */
        T read(Consumer<Path> onFile) throws IOException;
    }

    private final String what;
    private final Source<T> source;
    private final Consumer<String> log;
    private final Map<Path, String> read = new HashMap<>();
    private Map<Path, String> lastSeen = Map.of();
    private volatile T value;
    private volatile boolean failing;

    /** Reads it for the first time, which has to succeed. */
    public Reloaded(String what, Source<T> source, Consumer<String> log) throws IOException {
        this.what = what;
        this.source = source;
        this.log = log;
        this.value = load();
    }

    /** Returns the latest value that could be read. */
    public T get() {
        return value;
    }

    /** Returns whether the files, as they are now, could not be read. */
    boolean isFailing() {
        return failing;
    }

    /** Reads files that have changed and then rested since the last call, as one that is being written does not. */
    synchronized boolean poll() {
        Map<Path, String> seen = Maps.toMap(read.keySet(), Reloaded::stamp);
        boolean due = seen.equals(lastSeen) && !seen.equals(read);
        lastSeen = seen;
        if (!due) {
            return false;
        }
        read.clear();
        try {
            value = load();
            failing = false;
            log.accept("Reloaded " + what + ".");
        } catch (IOException e) {
            failing = true;
            log.accept("Keeping " + what + " as before: " + e.getMessage()
                    + (e instanceof NoSuchFileException ? " is missing" : ""));
        }
        return !failing;
    }

    /** A reader quotes what it cannot read, which may be private, and a service's errors are logged. */
    private T load() throws IOException {
        try {
            return source.read(file -> read.put(file, stamp(file)));
        } catch (FileSystemException e) {
            throw e;
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException(String.valueOf(e.getMessage()).replaceAll(" '[^']*'", " (not shown)"));
        }
    }

    private static String stamp(Path file) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return now.lastModifiedTime() + " " + now.size() + " " + now.fileKey() + " " + Files.isReadable(file);
        } catch (IOException e) {
            return "absent";
        }
    }
}
