package dev.tacit.mpc.genome.internal.federation;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** One server's shares of the masks that wait for a provider, in a file for each query. */
record Inbox(Path directory) {
    private static final Duration KEPT = Duration.ofDays(90);

    boolean has(UUID query) {
        return Files.exists(fileOf(query));
    }

    void add(UUID query, List<Mask> masks) throws IOException {
        Files.createDirectories(directory);
        Json.write(fileOf(query), masks);
    }

    List<Mask> read() throws IOException {
        List<Mask> masks = new ArrayList<>();
        for (Path file : files()) {
            masks.addAll(List.of(Json.read(file, Mask[].class)));
        }
        return masks;
    }

    /** Deletes the masks past their time. Only the thread that attends their provider calls it, between requests. */
    void expire() throws IOException {
        for (Path file : files()) {
            if (Files.getLastModifiedTime(file)
                    .toInstant()
                    .isBefore(Instant.now().minus(KEPT))) {
                Files.delete(file);
            }
        }
    }

    private List<Path> files() throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*.json")) {
            return ImmutableList.copyOf(files);
        }
    }

    private Path fileOf(UUID query) {
        return directory.resolve(query + ".json");
    }
}
