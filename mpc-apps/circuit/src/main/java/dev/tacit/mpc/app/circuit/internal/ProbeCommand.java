package dev.tacit.mpc.app.circuit.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.Verb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Measures the link between the parties, and saves the profile. */
@Command(
        name = "probe",
        description =
                "Measure the link and the sharings on it, and save a profile to choose sharings by. Every party runs it at once.",
        footer = "%nExample:%n  java -jar mpc-cli.jar probe --network network.yaml --party alice --out link.profile")
public final class ProbeCommand implements Verb, Task {
    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where to save it, for --profile. Default: link.profile.")
    private Path out = Path.of("link.profile");

    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        Optional<Launch.Seat> seat = seatOptions.seat();
        if (seat.isEmpty()) {
            launch.notice("Measuring two parties on loopback; give --network and --party for a real link.");
        }
        Profile profile = new Launch(launch.options(), seat, launch::notice)
                .play(seat.map(own -> own.network().peers().size()).orElse(2), Profile::probe)
                .byParty()
                .values()
                .iterator()
                .next();
        profile.write(out);
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "Round trip %,.3f ms, bandwidth %,.1f Mbit/s",
                profile.roundTripMillis(),
                profile.megabitsPerSecond()));
        profile.slowdowns().forEach((name, factor) -> lines.add(name + " takes " + factor + " times what it predicts"));
        lines.add("Wrote " + out);
        return Report.of(
                ImmutableMap.of(
                        "roundTripMillis",
                        profile.roundTripMillis(),
                        "megabitsPerSecond",
                        profile.megabitsPerSecond(),
                        "slowdowns",
                        profile.slowdowns()),
                lines);
    }
}
