package dev.tacit.mpc.app.internal;

import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that makes a server listen elsewhere than it is dialled, as a picocli mixin. For one run. */
public final class ListenOption {
    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            order = 903,
            description = "Where to listen. Default: its address in the network file.")
    private @Nullable String listen;

    /** Returns where the party of a seat listens. */
    public InetSocketAddress address(Launch.Seat seat) {
        Peer me = seat.network().peers().get(seat.index());
        return (listen == null ? me : me.at(listen))
                .address()
                .orElseThrow(() -> new IllegalArgumentException(
                        me + " has no address in the network file; every server needs one"));
    }
}
