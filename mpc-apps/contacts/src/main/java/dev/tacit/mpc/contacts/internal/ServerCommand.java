package dev.tacit.mpc.contacts.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.ServerOptions;
import dev.tacit.mpc.app.internal.UntilStopped;
import dev.tacit.mpc.psi.ContactServer;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one server. */
@Command(
        name = "server",
        aliases = "serve",
        description =
                "Answer anonymous clients, and move to a new version when another file is moved into this one's place.",
        footer =
                "%nExample:%n  java -jar mpc-cli.jar contacts server --users server1.users --network network.yaml --party north")
final class ServerCommand implements Task {
    @Option(
            names = "--users",
            paramLabel = "FILE",
            required = true,
            description = "This server's file, from contacts build.")
    private Path file;

    @Mixin
    private final ServerOptions options = new ServerOptions(ContactServer.DEFAULT_LIMITS);

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = options.seat();
        try (ContactServer server = new ContactServer(
                file, seat.network(), seat.identity(), options.address(seat), options.limits(), launch.options())) {
            return UntilStopped.serve(launch, server.address());
        }
    }
}
