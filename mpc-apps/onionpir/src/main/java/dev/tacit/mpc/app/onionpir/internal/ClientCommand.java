package dev.tacit.mpc.app.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.HostAndPort;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.UntilStopped;
import dev.tacit.mpc.spi.Mailbox;
import dev.tacit.mpc.spi.Messaging;
import dev.tacit.mpc.spi.Plugins;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs one user's client and its page. */
@Command(
        name = "client",
        description = "Run a user's client, and serve its chat page on loopback.",
        footer = "%nExample:%n  java -jar mpc-cli.jar onionpir client --dir ~/.onionpir --network network.yaml")
final class ClientCommand implements Task {
    static final String DIRECT = "Not anonymous: without Tor, the server can see who talks to whom.";

    private static final int TOR_PORT = 9050;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            required = true,
            description = "Its own directory, for its keys and history.")
    private Path directory;

    @Option(
            names = "--network",
            paramLabel = "FILE",
            required = true,
            description = "The network.yaml of the control server and the mirrors.")
    private Path network;

    @Option(names = "--socks", paramLabel = "HOST:PORT", description = "Tor's SOCKS5 port. Default: 127.0.0.1:9050.")
    private @Nullable String socks;

    @Option(
            names = "--insecure-direct",
            description = "Reach the drops without Tor. The server can then see who talks to whom.")
    private boolean direct;

    @Option(names = "--port", paramLabel = "N", description = "The page's port. Default: any free one.")
    private int port;

    @Option(
            names = "--lookup-interval",
            paramLabel = "SECONDS",
            description = "How often it asks the directory; the same for all users. Default: 600.")
    private int lookupSeconds = 600;

    @Option(
            names = "--poll-interval",
            paramLabel = "SECONDS",
            description = "The mean time between two looks at a drop. Default: 20.")
    private int pollSeconds = 20;

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(!direct || socks == null, "give --socks or --insecure-direct, not both");
        HostAndPort proxy = HostAndPort.fromString(Objects.requireNonNullElse(socks, "127.0.0.1"))
                .withDefaultPort(TOR_PORT);
        Messaging.Route route = direct
                ? Messaging.Route.insecureDirect()
                : Messaging.Route.socks(InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort()));
        Messaging.Settings settings = new Messaging.Settings(
                directory,
                Network.read(network),
                route,
                Duration.ofSeconds(lookupSeconds),
                Duration.ofSeconds(pollSeconds),
                launch.options());
        try (Mailbox mailbox = open(settings);
                ChatPage page = new ChatPage(mailbox, port, direct ? DIRECT : "")) {
            return UntilStopped.run(launch, (direct ? DIRECT + "\n" : "") + "Open " + page.url());
        }
    }

    static Mailbox open(Messaging.Settings settings) throws IOException {
        return Plugins.named(Messaging.class, "onionpir").open(settings);
    }
}
