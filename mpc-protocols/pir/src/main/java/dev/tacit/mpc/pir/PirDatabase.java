package dev.tacit.mpc.pir;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Joiner;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the files that the servers of a database need. It has no state. */
public final class PirDatabase {
    private static final Pattern CHUNK_FILE = Pattern.compile("[0-9a-f]{16}\\.chunk\\d+");

    private PirDatabase() {}

    /** Returns the regular files under a directory by their names in a manifest. Symbolic links are left out. */
    public static SortedMap<String, Path> filesUnder(Path directory) throws IOException {
        checkArgument(Files.isDirectory(directory), "%s: is not a directory", directory);
        Path root = directory.toRealPath();
        SortedMap<String, Path> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(root)) {
            all.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .forEach(file -> files.put(Joiner.on('/').join(root.relativize(file)), file));
        }
        return files;
    }

    /**
     * Writes a new version into a directory: the chunks first and the manifest last, so that a server there, or a crash,
     * sees the old version or the new one. Older chunks are then deleted.
     *
     * @param progress hears of the bytes that have been read
     */
    public static Manifest build(
            Map<String, Path> files, Layout layout, Identity publisher, Path directory, LongConsumer progress)
            throws IOException {
        long bytes = 0;
        try {
            for (Map.Entry<String, Path> file : files.entrySet()) {
                Manifest.checkName(file.getKey());
                bytes += Files.size(file.getValue());
            }
            Manifest.rowsFor(layout, bytes);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the database " + e.getMessage(), e);
        }
        Files.createDirectories(directory);
        Manifest manifest;
        try (ChunkWriter chunks = new ChunkWriter(layout, directory, progress)) {
            List<Manifest.Entry> entries = new ArrayList<>();
            for (Map.Entry<String, Path> file : files.entrySet()) {
                entries.add(chunks.append(file.getKey(), file.getValue()));
            }
            manifest = Manifest.sign(layout, entries, chunks.finish(), publisher);
            chunks.name(manifest);
        }
        WholeFile.write(directory.resolve(Manifest.FILE_NAME), out -> out.write(manifest.encoding()));
        Set<String> current = IntStream.range(0, layout.servers())
                .mapToObj(manifest::chunkFile)
                .collect(Collectors.toSet());
        try (DirectoryStream<Path> all = Files.newDirectoryStream(directory)) {
            for (Path file : all) {
                String name = String.valueOf(file.getFileName());
                if (CHUNK_FILE.matcher(name).matches() && !current.contains(name)) {
                    Files.delete(file);
                }
            }
        }
        WholeFile.deleteAbandonedDrafts(directory);
        return manifest;
    }
}
