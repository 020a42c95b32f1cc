package dev.tacit.mpc.app.onionpir.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.onionpir.internal.Directory;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.Manifest;
import dev.tacit.mpc.spi.Channel;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Publishes the users' keys in versions, and hands those to the mirrors. Threads may share it. */
final class Publisher {
    private final Registry registry;
    private final ControlServer.Settings settings;
    private final Launch.Seat seat;
    private final Path directory;
    private long published = -1;
    private @Nullable Manifest manifest;

    Publisher(Registry registry, ControlServer.Settings settings, Launch.Seat seat) {
        this.registry = registry;
        this.settings = settings;
        this.seat = seat;
        this.directory = settings.directory().resolve("directory");
    }

    /** Makes a new version if a user has registered since the last. */
    synchronized void publish() throws IOException {
        long changes = registry.changes();
        if (changes != published) {
            manifest = Directory.publish(
                    registry.keys(),
                    registry.tokens(),
                    settings.tokensPerDay(),
                    seat.network().peers().size() - 1,
                    settings.redundancy(),
                    seat.identity(),
                    directory);
            published = changes;
        }
    }

    /** Replies with nothing if the mirror is up to date, or else with the names of its files, which then follow in pieces. */
    void serve(Channel mirror, int place, String known) throws IOException {
        Map<String, FileChannel> files = new LinkedHashMap<>();
        try (Closer closer = Closer.create()) {
            // An open file stays whole while the next version replaces it.
            synchronized (this) {
                Manifest current = requireNonNull(manifest);
                List<String> names = Stream.concat(
                                current.layout().chunksOf(place).stream().map(current::chunkFile),
                                Stream.of(Manifest.FILE_NAME))
                        .toList();
                for (String name : current.id().equals(known) ? List.<String>of() : names) {
                    files.put(name, closer.register(FileChannel.open(directory.resolve(name))));
                }
            }
            mirror.send(Wire.encode(0, files.keySet().stream().map(Wire::bytes).toList()));
            for (FileChannel file : files.values()) {
                byte[] piece;
                do {
                    piece = Channels.newInputStream(file).readNBytes(Channel.MAX_FRAME);
                    mirror.send(piece);
                } while (piece.length > 0);
            }
        }
    }
}
