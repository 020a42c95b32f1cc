package dev.tacit.mpc.app.pir.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.pir.PirClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Fetches files from running servers. */
@Command(
        name = "get",
        description = "Fetch files without telling the servers which. Nothing is written unless all of it verifies.",
        footer =
                "%nExample:%n  java -jar mpc-cli.jar pir get 2014/raid.pdf --queries 40 --network network.yaml --publisher publisher.crt")
final class GetCommand implements Task {
    @Parameters(paramLabel = "NAME", arity = "1..*", description = "A file, as pir list names it.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private final ClientOptions options = new ClientOptions();

    @Mixin
    private final FetchOptions fetching = new FetchOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        try (PirClient client = options.connect(fetching.scheme, launch.options())) {
            return fetching.fetch(client, names, Objects.requireNonNullElse(fetching.directory, Path.of(".")));
        }
    }
}
