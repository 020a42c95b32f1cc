package dev.tacit.mpc.genome.internal.federation;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.internal.shared.WholeFile;
import dev.tacit.mpc.kernel.Buffer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * One server's directory: the catalog, and a file for each upload. Replacing the catalog is the only step that changes what
 * queries see. Callers' threads may {@link #stage} and {@link #release}; the rest is for the thread that takes turns.
 */
final class CohortStore implements AutoCloseable {
    private static final byte[] MAGIC = "Tacit cohort v1\n".getBytes(StandardCharsets.US_ASCII);
    private static final String SUFFIX = ".cohort";

    /** A directory serves one server, with one assembly and engine. */
    record State(int server, Assembly assembly, Engine.Kind engine, Catalog catalog) {}

    private final Path directory;
    private final FileChannel lock;
    private final Set<Path> staged = new HashSet<>();
    private final Map<Path, Buffer> mapped = new HashMap<>();
    private volatile State state;

    CohortStore(Path directory, int server, Rules rules) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.lock = FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            checkArgument(lock.tryLock() != null, "%s: another server is using it", directory);
            State wanted = new State(server, rules.assembly(), rules.engine(), new Catalog(0, List.of()));
            State found = Files.exists(catalogFile()) ? Json.read(catalogFile(), State.class) : wanted;
            this.state = new State(server, rules.assembly(), rules.engine(), found.catalog);
            checkArgument(
                    found.catalog.cohorts().isEmpty() || found.equals(state),
                    "%s: holds the cohorts of server %s on %s for the %s engine; start it that way",
                    directory,
                    found.server + 1,
                    found.assembly,
                    found.engine);
            for (Path draft : files(".tacit*.part")) {
                Files.delete(draft);
            }
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    Catalog catalog() {
        return state.catalog;
    }

    /** Puts an upload on disk, where no query sees it and {@link #sweep} spares it until it is released. */
    void stage(Listing cohort, WholeFile.Contents contents) throws IOException {
        Path file = fileOf(cohort);
        synchronized (staged) {
            checkArgument(!Files.exists(file) && staged.add(file), "an upload needs a fresh salt");
        }
        try {
            WholeFile.writePrivate(file, out -> {
                out.write(MAGIC);
                CheckedOutputStream checked = new CheckedOutputStream(out, new CRC32C());
                contents.writeTo(checked);
                out.write(Longs.toByteArray(checked.getChecksum().getValue()));
            });
        } catch (IOException | RuntimeException e) {
            release(cohort);
            throw e;
        }
    }

    void release(Listing cohort) {
        synchronized (staged) {
            staged.remove(fileOf(cohort));
        }
    }

    boolean holdsAll(Catalog catalog) {
        return catalog.cohorts().stream().map(this::fileOf).allMatch(Files::exists);
    }

    void commit(Catalog catalog) throws IOException {
        State next = new State(state.server, state.assembly, state.engine, catalog);
        Json.write(catalogFile(), next);
        state = next;
    }

    /** Deletes replaced and abandoned uploads. Only safe while the other server is known to have the same catalog. */
    void sweep() throws IOException {
        Set<Path> listed = catalog().cohorts().stream().map(this::fileOf).collect(Collectors.toSet());
        mapped.keySet().retainAll(listed);
        synchronized (staged) {
            for (Path file : files("*" + SUFFIX)) {
                if (!listed.contains(file) && !staged.contains(file)) {
                    WholeFile.delete(file);
                }
            }
        }
    }

    /** Returns what the provider sent, once it has passed its checksum. */
    Buffer contents(Listing cohort) throws IOException {
        Path file = fileOf(cohort);
        Buffer contents = mapped.get(file);
        if (contents == null) {
            try (FileChannel channel = FileChannel.open(file)) {
                contents = verified(Buffer.map(channel, 0, Math.toIntExact(channel.size())))
                        .orElseThrow(
                                () -> new IOException(file + ": is damaged; its provider must replace the cohort"));
            }
            mapped.put(file, contents);
        }
        return contents;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static Optional<Buffer> verified(Buffer whole) {
        int end = whole.length() - Long.BYTES;
        if (end < MAGIC.length || !Arrays.equals(whole.slice(0, MAGIC.length).toByteArray(), MAGIC)) {
            return Optional.empty();
        }
        Buffer contents = whole.slice(MAGIC.length, end - MAGIC.length);
        CRC32C checksum = new CRC32C();
        checksum.update(contents.asByteBuffer());
        return checksum.getValue() == Longs.fromByteArray(whole.from(end).toByteArray())
                ? Optional.of(contents)
                : Optional.empty();
    }

    private List<Path> files(String glob) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, glob)) {
            return ImmutableList.copyOf(files);
        }
    }

    private Path catalogFile() {
        return directory.resolve("catalog.json");
    }

    private Path fileOf(Listing cohort) {
        return directory.resolve(cohort.provider() + "." + cohort.shape().salt() + SUFFIX);
    }
}
