package dev.tacit.mpc.app.pir.internal;

import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.pir.Scheme;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Whom a client asks, and whose signature it trusts. */
final class ClientOptions {
    @Option(names = "--network", paramLabel = "FILE", required = true, description = "The servers' network.yaml.")
    private Path network;

    @Option(
            names = "--publisher",
            paramLabel = "NAME.crt",
            required = true,
            description = "The publisher's certificate.")
    private Path certificate;

    PirClient connect(Scheme scheme, Options options) throws IOException {
        return new PirClient(
                Network.read(network), Peer.read("publisher", certificate).certificate(), scheme, options);
    }
}
