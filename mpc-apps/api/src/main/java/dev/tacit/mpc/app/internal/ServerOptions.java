package dev.tacit.mpc.app.internal;

import com.google.common.net.HostAndPort;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that serves anonymous clients until it is stopped, as a picocli mixin. For one run. */
public final class ServerOptions {

    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            order = 903,
            description = "Where to listen. Default: its address in the network file.")
    private @Nullable String listen;

    @Option(
            names = "--max-connections",
            paramLabel = "N",
            order = 904,
            description = "Refuse further clients. Default: ${DEFAULT-VALUE}.")
    private int connections;

    @Option(
            names = "--max-per-address",
            paramLabel = "N",
            order = 905,
            description = "The same for one address. Default: ${DEFAULT-VALUE}.")
    private int connectionsPerAddress;

    @Option(
            names = "--rate",
            paramLabel = "N",
            order = 906,
            description = "Queries or contacts a second for one address. Default: ${DEFAULT-VALUE}.")
    private double rate;

    /** Takes the limits that hold unless an option changes them. */
    public ServerOptions(ServerLimits defaults) {
        this.connections = defaults.connections();
        this.connectionsPerAddress = defaults.connectionsPerAddress();
        this.rate = defaults.rate();
    }

    /** Returns which server this is. */
    public Launch.Seat seat() throws IOException {
        return seatOptions
                .seat()
                .orElseThrow(() -> new IllegalArgumentException("a server needs --network and --party"));
    }

    /** Returns where it listens. */
    public InetSocketAddress address(Launch.Seat seat) {
        Peer me = seat.network().peers().get(seat.index());
        return (listen == null ? me : me.at(listen))
                .address()
                .orElseThrow(() -> new IllegalArgumentException(
                        me + " has no address in the network file; every server needs one"));
    }

    /** Returns the limits. */
    public ServerLimits limits() {
        return new ServerLimits(connections, connectionsPerAddress, rate);
    }

    /** Says that a server is up, and waits until the process is ended or this thread is interrupted. */
    public static Report serveUntilStopped(Launch launch, InetSocketAddress address) {
        return runUntilStopped(
                launch, "Listening on " + HostAndPort.fromParts(address.getHostString(), address.getPort()) + ".");
    }

    /** Gives a notice, and waits until the process is ended or this thread is interrupted. */
    public static Report runUntilStopped(Launch launch, String notice) {
        launch.notice(notice);
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException stopped) {
            launch.notice("Stopping.");
        }
        return Report.of(Map.of(), List.of());
    }
}
