package dev.tacit.mpc.pir;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteStreams;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Some files of a manifest on their way to disk. Their blocks wait in a temporary file until all have come and been checked. */
final class Download {
    private final int blockBytes;
    private final List<Manifest.Entry> files;
    /** Each wanted block, and its place in the temporary file. */
    private final Map<Integer, Integer> places = new TreeMap<>();

    Download(Manifest manifest, Collection<String> names) {
        this.blockBytes = manifest.layout().blockBytes();
        this.files = names.stream()
                .distinct()
                .map(name -> Optional.ofNullable(manifest.files().get(name))
                        .orElseThrow(() -> new IllegalArgumentException("the database has no file named " + name)))
                .sorted(Comparator.comparingLong(Manifest.Entry::offset))
                .toList();
        for (Manifest.Entry file : files) {
            for (long at = file.offset(); at < file.offset() + file.size(); at += blockBytes - at % blockBytes) {
                places.putIfAbsent((int) (at / blockBytes), places.size());
            }
        }
    }

    Set<Integer> blocks() {
        return places.keySet();
    }

    void into(Path directory, Consumer<BiConsumer<Integer, byte[]>> fetch) throws IOException {
        Path root = Files.createDirectories(directory).toRealPath();
        for (Manifest.Entry file : files) {
            checkNoLinks(root, root.resolve(file.name()));
        }
        Path path = Files.createTempFile(root, ".tacit", ".part");
        try (FileChannel spool = FileChannel.open(
                path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            // Padding is written too, or the pace of the requests would show where it starts.
            fetch.accept((block, contents) -> {
                try {
                    Channels.newOutputStream(spool.position(
                                    block == PirClient.PADDING
                                            ? Math.max(spool.size(), (long) places.size() * blockBytes)
                                            : start(block)))
                            .write(contents);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            for (Manifest.Entry file : files) {
                HashingOutputStream hash = new HashingOutputStream(Hashing.sha256(), OutputStream.nullOutputStream());
                copy(spool, file, hash);
                checkArgument(
                        hash.hash().toString().equals(file.sha256()),
                        "the manifest's hash of %s contradicts those of its blocks; tell the publisher",
                        file.name());
            }
            for (Manifest.Entry file : files) {
                Path target = root.resolve(file.name());
                Files.createDirectories(requireNonNull(target.getParent()));
                WholeFile.write(target, out -> copy(spool, file, out));
            }
        }
    }

    private static void checkNoLinks(Path root, Path target) {
        for (Path step = target; !root.equals(step); step = requireNonNull(step.getParent())) {
            checkArgument(
                    !Files.isSymbolicLink(step), "%s: is a symbolic link, which could lead out of %s", step, root);
        }
    }

    private long start(int block) {
        return (long) requireNonNull(places.get(block)) * blockBytes;
    }

    private void copy(FileChannel spool, Manifest.Entry file, OutputStream out) throws IOException {
        if (file.size() > 0) {
            spool.position(start((int) (file.offset() / blockBytes)) + file.offset() % blockBytes);
            ByteStreams.limit(Channels.newInputStream(spool), file.size()).transferTo(out);
        }
    }
}
