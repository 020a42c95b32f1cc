package dev.tacit.mpc.app.onionpir.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.ServerOptions;
import dev.tacit.mpc.app.internal.UntilStopped;
import dev.tacit.mpc.pir.PirServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one mirror. */
@Command(
        name = "mirror",
        description = "Serve the directory of keys by private retrieval. Mirrors must not collude.",
        footer = "%nExample:%n  java -jar mpc-cli.jar onionpir mirror --dir north --network network.yaml --party north")
final class MirrorCommand implements Task {
    @Option(names = "--dir", paramLabel = "DIR", required = true, description = "Where its part of the directory goes.")
    private Path directory;

    @Option(
            names = "--fetch-interval",
            paramLabel = "SECONDS",
            description = "How often it asks for a new version. Default: 30.")
    private int fetchSeconds = 30;

    @Mixin
    private final ServerOptions options = new ServerOptions(PirServer.DEFAULT_LIMITS);

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = options.seat();
        try (Mirror mirror = new Mirror(
                directory,
                seat,
                options.address(seat),
                options.limits(),
                Duration.ofSeconds(fetchSeconds),
                launch.options())) {
            return UntilStopped.serve(launch, mirror.address());
        }
    }
}
