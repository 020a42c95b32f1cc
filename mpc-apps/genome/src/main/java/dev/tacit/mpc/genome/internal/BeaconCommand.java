package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.UntilStopped;
import dev.tacit.mpc.genome.internal.beacon.BeaconGateway;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a researcher's Beacon gateway. */
@Command(
        name = "beacon",
        description = "Answer GA4GH Beacon v2 requests on this machine, with this client's queries.",
        footer = GenomeCommand.EXAMPLE + "beacon --network network.yaml --party lab --port 5050")
final class BeaconCommand implements Task {
    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Mixin
    private final ReferenceOption reference = new ReferenceOption();

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port on the loopback address. Default: ${DEFAULT-VALUE}.")
    private int port = 5050;

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = GenomeCommand.seat(seatOptions);
        try (reference;
                BeaconGateway gateway =
                        new BeaconGateway(port, () -> new Servers(seat, launch.options()), reference.spelling())) {
            return UntilStopped.serve(launch, gateway.address());
        }
    }
}
