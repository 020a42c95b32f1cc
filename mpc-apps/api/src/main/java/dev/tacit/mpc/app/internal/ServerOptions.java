package dev.tacit.mpc.app.internal;

import dev.tacit.mpc.ServerLimits;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.SeatOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that serves anonymous clients until it is stopped, as a picocli mixin. For one run. */
public final class ServerOptions {

    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Mixin
    private final ListenOption listen = new ListenOption();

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
        return listen.address(seat);
    }

    /** Returns the limits. */
    public ServerLimits limits() {
        return new ServerLimits(connections, connectionsPerAddress, rate);
    }
}
