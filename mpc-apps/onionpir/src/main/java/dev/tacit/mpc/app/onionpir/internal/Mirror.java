package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.CHUNK;

import dev.tacit.mpc.Options;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.internal.shared.OpenCalls;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.internal.shared.WholeFile;
import dev.tacit.mpc.onionpir.internal.Wire;
import dev.tacit.mpc.pir.Manifest;
import dev.tacit.mpc.pir.PirServer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.spi.Link;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** A server of private retrieval that keeps fetching its part of the directory from the control server. */
final class Mirror implements Closeable {
    private static final Pattern CHUNK = Pattern.compile("[0-9a-f]{16}\\.chunk\\d+");

    private final Path directory;
    private final Launch.Seat seat;
    private final Options options;
    private final PirServer server;
    private final Repeated updates;

    /** The first start needs the control server; a later one serves what it has. */
    Mirror(
            Path directory,
            Launch.Seat seat,
            InetSocketAddress address,
            ServerLimits limits,
            Duration interval,
            Options options)
            throws IOException {
        checkArgument(seat.index() > 0, "the first party of the network file is the control server, not a mirror");
        this.directory = Files.createDirectories(directory);
        this.seat = seat;
        this.options = options;
        if (!Files.exists(directory.resolve(Manifest.FILE_NAME))) {
            fetch(directory, seat, options);
        }
        this.server = new PirServer(
                new PirServer.Settings(directory, seat.index() - 1, false, limits), address, seat.identity(), options);
        this.updates = new Repeated("Fetching the directory", interval, this::update);
    }

    InetSocketAddress address() {
        return server.address();
    }

    synchronized void update() throws IOException {
        List<String> current = fetch(directory, seat, options);
        server.reload();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                if (!current.isEmpty() && CHUNK.matcher(name).matches() && !current.contains(name)) {
                    Files.delete(file);
                }
            }
        }
    }

    @Override
    public void close() {
        updates.close();
        server.close();
    }

    /** Returns the names of the new files. The manifest comes last. */
    private static List<String> fetch(Path directory, Launch.Seat seat, Options options) throws IOException {
        Path manifest = directory.resolve(Manifest.FILE_NAME);
        String known = Files.exists(manifest) ? Manifest.read(manifest).id() : "";
        try (Link link = OpenCalls.call(seat.network().peers().get(0), seat.identity(), options, Wire.TOPIC)) {
            Channel control = link.channel(OpenServer.STREAM);
            List<String> names = Wire.call(control, Wire.MIRROR, List.of(Wire.bytes(known))).stream()
                    .map(Wire::text)
                    .toList();
            for (String name : names) {
                if (!name.equals(Manifest.FILE_NAME) && !CHUNK.matcher(name).matches()) {
                    throw control.reject("sent a file that is no part of a directory");
                }
                WholeFile.write(directory.resolve(name), out -> {
                    for (byte[] piece = Wire.receive(control); piece.length > 0; piece = Wire.receive(control)) {
                        out.write(piece);
                    }
                });
            }
            return names;
        }
    }
}
