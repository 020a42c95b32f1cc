package dev.tacit.mpc.app.pir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.pir.PirServer;
import dev.tacit.mpc.pir.Scheme;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Builds a database, starts its servers on loopback and fetches from them. */
public final class PirApp implements App {
    @Option(names = "--dir", paramLabel = "DIR", description = "The files to publish.")
    private @Nullable Path source;

    @Option(names = "--get", paramLabel = "NAME", description = "A file to fetch, relative to --dir.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private final LayoutOptions layout = new LayoutOptions();

    @Mixin
    private final FetchOptions fetching = new FetchOptions();

    @Override
    public String name() {
        return "pir";
    }

    @Override
    public String summary() {
        return "Fetch files from several servers without telling them which.";
    }

    @Override
    public List<String> examples() {
        return List.of("run --app pir --dir papers --get 2014/raid.pdf --servers 3 --redundancy 2 --out fetched");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(launch.seat().isEmpty(), "for one role per process, use pir build, pir server and pir get");
        checkArgument(
                fetching.scheme == Scheme.RAID || layout.servers() == 2, "--scheme dpf needs exactly two servers");
        try (ScratchDirectory scratch = ScratchDirectory.create()) {
            if (source == null && names.isEmpty()) {
                launch.notice("No --dir given; fetching one of a hundred built-in sample files.");
                Path out = Objects.requireNonNullElse(
                        fetching.directory, scratch.path().resolve("fetched"));
                return play(
                        launch,
                        sample(scratch.path().resolve("sample")),
                        List.of("table-of-7.txt"),
                        scratch.path().resolve("database"),
                        out);
            }
            checkArgument(source != null && !names.isEmpty(), "give both --dir and --get");
            return play(
                    launch,
                    source,
                    names,
                    scratch.path(),
                    Objects.requireNonNullElse(fetching.directory, Path.of(".")));
        }
    }

    private Report play(Launch launch, Path files, List<String> wanted, Path database, Path out) throws IOException {
        Identity publisher = Identity.generate("publisher");
        layout.build(files, publisher, database);
        List<PirServer> servers = new ArrayList<>();
        try {
            List<Peer> peers = new ArrayList<>();
            for (int place = 0; place < layout.servers(); place++) {
                Identity identity = Identity.generate("server" + (place + 1));
                PirServer.Settings settings = new PirServer.Settings(database, place, false, PirServer.DEFAULT_LIMITS);
                servers.add(new PirServer(
                        settings,
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        identity,
                        launch.options()));
                peers.add(Peer.of(identity.toString(), identity.certificate())
                        .at(servers.get(place).address()));
            }
            try (PirClient client =
                    new PirClient(Network.of(peers), publisher.certificate(), fetching.scheme, launch.options())) {
                return fetching.fetch(client, wanted, out);
            }
        } finally {
            servers.forEach(PirServer::close);
        }
    }

    private static Path sample(Path directory) throws IOException {
        Files.createDirectory(directory);
        for (int factor : IntStream.rangeClosed(1, 100).toArray()) {
            Files.write(
                    directory.resolve("table-of-" + factor + ".txt"),
                    IntStream.rangeClosed(1, 100)
                            .mapToObj(i -> i + " x " + factor + " = " + i * factor)
                            .toList());
        }
        return directory;
    }
}
