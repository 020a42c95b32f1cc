package dev.tacit.mpc.app.onionpir.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.ListenOption;
import dev.tacit.mpc.app.internal.UntilStopped;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the control server. */
@Command(
        name = "server",
        description =
                "Register users, publish their keys and keep the dead drops. It is the first party of the network file.",
        footer =
                "%nExample:%n  java -jar mpc-cli.jar onionpir server --dir control --network network.yaml --party control")
final class ServerCommand implements Task {
    @Option(names = "--dir", paramLabel = "DIR", required = true, description = "Its own directory, for its database.")
    private Path directory;

    @Mixin
    private final ListenOption listen = new ListenOption();

    @Option(
            names = "--redundancy",
            paramLabel = "R",
            description = "How many mirrors must collude to learn a lookup. Default: all.")
    private @Nullable Integer redundancy;

    @Option(
            names = "--tokens-per-day",
            paramLabel = "N",
            description = "How many letters a user may write a day. Default: 500.")
    private int tokensPerDay = 500;

    @Option(
            names = "--publish-interval",
            paramLabel = "SECONDS",
            description = "How often new keys are published. Default: 300.")
    private int publishSeconds = 300;

    @Mixin
    private final MailOptions mail = new MailOptions();

    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = seatOptions
                .seat()
                .orElseThrow(() -> new IllegalArgumentException("a server needs --network and --party"));
        InetSocketAddress address = listen.address(seat);
        ControlServer.Settings settings = new ControlServer.Settings(
                directory,
                mail.mailer(launch::notice),
                Objects.requireNonNullElse(redundancy, seat.network().peers().size() - 1),
                tokensPerDay,
                Duration.ofSeconds(publishSeconds));
        try (ControlServer server = new ControlServer(settings, seat, address, launch.options(), Clock.systemUTC())) {
            return UntilStopped.serve(launch, server.address());
        }
    }
}
