package dev.tacit.mpc.app.pir.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.ServerOptions;
import dev.tacit.mpc.app.internal.UntilStopped;
import dev.tacit.mpc.pir.PirServer;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one server. */
@Command(
        name = "server",
        aliases = "serve",
        description = "Answer anonymous clients from a database, and move to each new version that appears in it.",
        footer = "%nExample:%n  java -jar mpc-cli.jar pir server --database db --network network.yaml --party north")
final class ServerCommand implements Task {
    @Option(
            names = "--database",
            paramLabel = "DIR",
            required = true,
            description = "The manifest and this server's chunks.")
    private Path database;

    @Option(
            names = "--four-russians",
            description = "Precompute tables that quarter the reading, in four times the disk space.")
    private boolean fourRussians;

    @Mixin
    private final ServerOptions options = new ServerOptions(PirServer.DEFAULT_LIMITS);

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = options.seat();
        PirServer.Settings settings = new PirServer.Settings(database, seat.index(), fourRussians, options.limits());
        try (PirServer server = new PirServer(settings, options.address(seat), seat.identity(), launch.options())) {
            return UntilStopped.serve(launch, server.address());
        }
    }
}
