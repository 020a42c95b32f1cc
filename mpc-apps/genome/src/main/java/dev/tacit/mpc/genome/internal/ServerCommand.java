package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.ListenOption;
import dev.tacit.mpc.app.internal.UntilStopped;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.federation.Budget;
import dev.tacit.mpc.genome.internal.federation.GenomeServer;
import dev.tacit.mpc.genome.internal.federation.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs one server. */
@Command(
        name = "server",
        description = "Hold shares of cohorts and answer queries, as one of the network's first two parties.",
        footer =
                GenomeCommand.EXAMPLE
                        + "server --network network.yaml --party east --dir store --assembly GRCh37 --threshold 5 --provider clinic --client lab")
final class ServerCommand implements Task {
    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Option(names = "--dir", paramLabel = "DIR", required = true, description = "Where this server keeps its shares.")
    private Path directory;

    @Option(
            names = "--assembly",
            paramLabel = "NAME",
            required = true,
            description = "GRCh37 or GRCh38, for all cohorts.")
    private Assembly assembly;

    @Option(
            names = "--threshold",
            paramLabel = "T",
            required = true,
            description = "A count is 0 unless it is above this.")
    private int threshold;

    @Option(names = "--engine", paramLabel = "NAME", description = "indexed (the default) or scan.")
    private Engine.Kind engine = Engine.Kind.INDEXED;

    @Option(
            names = "--provider",
            paramLabel = "NAME",
            split = ",",
            required = true,
            description = "A party that may upload. Repeat it for more.")
    private List<String> providers;

    @Option(
            names = "--client",
            paramLabel = "NAME",
            split = ",",
            description = "A party that may ask. Repeat it for more.")
    private List<String> clients = new ArrayList<>();

    @Option(
            names = "--budget",
            paramLabel = "N",
            description = "Queries for each client in any period. Default: ${DEFAULT-VALUE}.")
    private int queries = 100;

    @Option(
            names = "--budget-days",
            paramLabel = "N",
            description = "The length of that period. Default: ${DEFAULT-VALUE}.")
    private int days = 30;

    @Mixin
    private final ListenOption listen = new ListenOption();

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = GenomeCommand.seat(seatOptions);
        GenomeServer.Settings settings = new GenomeServer.Settings(
                directory,
                new Rules(assembly, engine, threshold),
                new Budget(queries, Duration.ofDays(days)),
                spelled(providers, seat),
                spelled(clients, seat));
        try (GenomeServer server =
                new GenomeServer(settings, seat, listen.address(seat), launch.options(), launch::notice)) {
            return UntilStopped.serve(launch, server.address());
        }
    }

    private static Set<String> spelled(List<String> names, Launch.Seat seat) {
        return names.stream().map(name -> seat.network().peer(name).name()).collect(Collectors.toSet());
    }
}
