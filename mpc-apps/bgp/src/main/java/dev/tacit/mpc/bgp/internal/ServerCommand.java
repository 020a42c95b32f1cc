package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.MoreFiles;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.ListenOption;
import dev.tacit.mpc.app.internal.UntilStopped;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one of the two servers. */
@Command(
        name = "server",
        description = "Keep the ASes' shares, and compute their routes with the other server.",
        footer = "%nExample:%n  java -jar mpc-cli.jar bgp server --topology links.txt --ases certificates --dir shares"
                + " --link 10.0.0.1:7100 --network network.yaml --party north")
final class ServerCommand implements Task {
    @Option(
            names = "--topology",
            paramLabel = "FILE",
            required = true,
            description = "The public links, as ASN|ASN. Relations are not used.")
    private Path links;

    @Option(
            names = "--ases",
            paramLabel = "DIR",
            required = true,
            description = "The ASes' certificates, named as AS64500.crt.")
    private Path certificates;

    @Option(names = "--dir", paramLabel = "DIR", required = true, description = "Where this server keeps its shares.")
    private Path store;

    @Option(
            names = "--link",
            paramLabel = "HOST:PORT",
            required = true,
            description = "Where the first server listens for the second. Both give it.")
    private String link;

    @Option(
            names = "--algorithm",
            paramLabel = "relations|preferences",
            description = "What decides the routes. Default: relations.")
    private Algorithm algorithm = Algorithm.RELATIONS;

    @Option(names = "--max-hops", paramLabel = "N", description = "The usual bound on a route's length. Default: 20.")
    private int maxHops = Question.DEFAULT_HOPS;

    @Option(
            names = "--approved",
            paramLabel = "FILE",
            description = "A line for each question with --fail or another bound that this operator allows.")
    private @Nullable Path approvals;

    @Mixin
    private final RegionOptions region = new RegionOptions();

    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Mixin
    private final ListenOption listen = new ListenOption();

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(
                maxHops >= 1 && maxHops <= Question.MAX_HOPS, "--max-hops lies between 1 and %s", Question.MAX_HOPS);
        Launch.Seat seat = seatOptions
                .seat()
                .orElseThrow(() -> new IllegalArgumentException("a server needs --network and --party"));
        Peer me = seat.network().peers().get(seat.index());
        InetSocketAddress address = listen.address(seat);
        Jobs.Settings settings = new Jobs.Settings(
                LinkFile.read(links).topology(region.read()),
                algorithm,
                maxHops,
                me.at(link).address().orElseThrow(),
                Optional.ofNullable(approvals));
        try (RouteServer server = new RouteServer(settings, store, ases(), seat, address, launch.options())) {
            return UntilStopped.serve(launch, server.address());
        }
    }

    private List<Peer> ases() throws IOException {
        List<Peer> ases = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(certificates, "*.crt")) {
            for (Path file : files) {
                OptionalLong asn = Asn.parse(MoreFiles.getNameWithoutExtension(file));
                if (asn.isPresent()) {
                    ases.add(Peer.read("AS" + asn.getAsLong(), file));
                }
            }
        }
        checkArgument(!ases.isEmpty(), "%s: has no certificate with a name such as AS64500.crt", certificates);
        return ases;
    }
}
