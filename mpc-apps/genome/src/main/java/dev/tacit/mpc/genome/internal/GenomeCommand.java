package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Verb;
import java.io.IOException;
import picocli.CommandLine.Command;

/** The roles of federated genome queries. */
@Command(
        name = "genome",
        description =
                "Count the patients who carry some variants, over cohorts that two servers hold as secret shares.",
        footer = "%nExample:%n  java -jar mpc-cli.jar genome query --help",
        subcommands = {
            ServerCommand.class,
            UploadCommand.class,
            QueryCommand.class,
            BeaconCommand.class,
            ListCommand.class,
            MasksCommand.class
        })
public final class GenomeCommand implements Verb {
    static final String EXAMPLE = "%nExample:%n  java -jar mpc-cli.jar genome ";

    static Launch.Seat seat(SeatOptions options) throws IOException {
        return options.seat().orElseThrow(() -> new IllegalArgumentException("give --network and --party"));
    }
}
