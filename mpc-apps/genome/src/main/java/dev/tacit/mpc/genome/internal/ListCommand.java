package dev.tacit.mpc.genome.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.genome.internal.engine.Shape;
import dev.tacit.mpc.genome.internal.federation.Listing;
import dev.tacit.mpc.genome.internal.federation.Overview;
import dev.tacit.mpc.genome.internal.federation.Rules;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Shows what the servers hold. */
@Command(
        name = "list",
        description = "Show the servers' rules and cohorts, and what is left of this client's budget.",
        footer = GenomeCommand.EXAMPLE + "list --network network.yaml --party lab")
final class ListCommand implements Task {
    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        Overview overview;
        try (Servers servers = new Servers(GenomeCommand.seat(seatOptions), launch.options())) {
            overview = servers.look();
        }
        Rules rules = overview.rules();
        List<String> lines = new ArrayList<>(List.of(rules.assembly() + ", " + rules.engine() + " engine, threshold "
                + rules.threshold() + ", " + Counted.of(overview.queriesLeft(), "query", "queries") + " left"));
        List<Map<String, Object>> cohorts = new ArrayList<>();
        for (Listing cohort : overview.catalog().cohorts()) {
            Shape shape = cohort.shape();
            cohorts.add(ImmutableMap.of(
                    "provider",
                    cohort.provider(),
                    "cohort",
                    cohort.name(),
                    "upload",
                    shape.salt(),
                    "patients",
                    shape.patients(),
                    "attributes",
                    cohort.attributes()));
            lines.add(cohort.provider() + "/" + cohort.name() + ": " + Counted.of(shape.patients(), "patient")
                    + ", attributes " + cohort.attributes() + ", upload " + shape.salt());
        }
        return Report.of(
                ImmutableMap.of(
                        "assembly",
                        rules.assembly().toString(),
                        "engine",
                        rules.engine().toString(),
                        "threshold",
                        rules.threshold(),
                        "queriesLeft",
                        overview.queriesLeft(),
                        "cohorts",
                        cohorts),
                lines);
    }
}
