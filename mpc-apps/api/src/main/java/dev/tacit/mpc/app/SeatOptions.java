package dev.tacit.mpc.app;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a process one party of a network. It is a picocli mixin, for one run. */
public final class SeatOptions {
    @Option(
            names = "--network",
            paramLabel = "FILE",
            order = 900,
            description = "Play one party of this network.yaml. Without it, run plays them all on loopback.")
    private @Nullable Path file;

    @Option(names = "--party", paramLabel = "NAME", order = 901, description = "Which party.")
    private @Nullable String party;

    @Option(
            names = "--key",
            paramLabel = "FILE",
            order = 902,
            description = "Its private key. Default: NAME.key beside the network file.")
    private @Nullable Path key;

    /** Reads the network and the key, or returns nothing if neither was named. */
    public Optional<Launch.Seat> seat() throws IOException {
        if (file == null || party == null) {
            checkArgument(
                    file == null && party == null && key == null, "to play one party, give both --network and --party");
            return Optional.empty();
        }
        Network network = Network.read(file);
        Peer me = network.peer(party);
        return Optional.of(new Launch.Seat(
                network, Identity.read(key != null ? key : file.resolveSibling(me.name() + ".key"), me.certificate())));
    }
}
