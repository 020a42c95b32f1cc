package dev.tacit.mpc.app.pir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.pir.Layout;
import dev.tacit.mpc.pir.Manifest;
import dev.tacit.mpc.pir.PirDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a database is to be spread. */
final class LayoutOptions {
    @Option(names = "--servers", paramLabel = "K", description = "The number of servers. Default: 2.")
    private int servers = 2;

    @Option(
            names = "--redundancy",
            paramLabel = "R",
            description = "How many must collude to learn a request; each stores R/K of the data. Default: 2.")
    private int redundancy = 2;

    @Option(
            names = "--block-size",
            paramLabel = "BYTES",
            description = "Default: near the square root of the database's size.")
    private @Nullable Integer blockBytes;

    int servers() {
        return servers;
    }

    Manifest build(Path source, Identity publisher, Path database) throws IOException {
        Map<String, Path> files = PirDatabase.filesUnder(source);
        checkArgument(!files.isEmpty(), "%s: has no files to publish", source);
        long bytes = 0;
        for (Path file : files.values()) {
            bytes += Files.size(file);
        }
        Layout layout = new Layout(servers, redundancy, blockBytes != null ? blockBytes : Layout.blockBytesFor(bytes));
        try (Progress progress = new Progress("Building", bytes)) {
            return PirDatabase.build(files, layout, publisher, database, progress::advance);
        }
    }
}
