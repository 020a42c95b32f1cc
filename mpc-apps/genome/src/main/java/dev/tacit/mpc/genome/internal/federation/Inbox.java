package dev.tacit.mpc.genome.internal.federation;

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

    /** Returns the masks, and deletes those past their time. */
    List<Mask> read() throws IOException {
        List<Mask> masks = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Files.createDirectories(directory), "*.json")) {
            for (Path file : files) {
                if (Files.getLastModifiedTime(file)
                        .toInstant()
                        .isBefore(Instant.now().minus(KEPT))) {
                    Files.delete(file);
                } else {
                    masks.addAll(List.of(Json.read(file, Mask[].class)));
                }
            }
        }
        return masks;
    }

    private Path fileOf(UUID query) {
        return directory.resolve(query + ".json");
    }
}
