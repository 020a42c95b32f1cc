package dev.tacit.mpc.genome.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.genome.internal.cohort.MergedFiles;
import dev.tacit.mpc.genome.internal.cohort.VcfHeader;
import dev.tacit.mpc.genome.internal.engine.Shape;
import dev.tacit.mpc.genome.internal.federation.Catalog;
import dev.tacit.mpc.genome.internal.federation.Mask;
import dev.tacit.mpc.genome.internal.federation.Provider;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Fetches a provider's match masks. */
@Command(
        name = "masks",
        description = "Show which of this provider's patients matched the queries that were sent with --send-masks.",
        footer = GenomeCommand.EXAMPLE + "masks --network network.yaml --party clinic --vcf cohort.vcf.gz")
final class MasksCommand implements Task {
    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Option(
            names = "--vcf",
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "The files of a cohort's present upload, in the same order, to name its samples. They are otherwise numbered from 1.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--cohort", paramLabel = "NAME", description = "Whose files those are. Default: ${DEFAULT-VALUE}.")
    private String name = "main";

    @Override
    public Report run(Launch launch) throws IOException {
        Map<String, List<String>> samples = new HashMap<>();
        Launch.Seat seat = GenomeCommand.seat(seatOptions);
        try (Servers servers = new Servers(seat, launch.options())) {
            if (!files.isEmpty()) {
                Catalog catalog = servers.look().catalog();
                catalog.checkHas(servers.caller(), name, true);
                Shape shape = catalog.find(servers.caller(), name).orElseThrow().shape();
                MergedFiles merged = new MergedFiles();
                for (Path file : files) {
                    merged.add(VcfHeader.read(file).samples(), new HashMap<>());
                }
                List<String> names = merged.samples();
                checkArgument(
                        SampleSeal.on(shape.salt(), names, seat.identity()).equals(shape.salt()),
                        "these are not the files of the cohort %s, which has %s samples, in the order and under the key of its upload",
                        name,
                        shape.patients());
                samples.put(shape.salt(), names);
            }
            return report(new Provider(servers).masks(), samples);
        }
    }

    /** Names the samples of the uploads that it has names for. */
    static Report report(List<Mask> masks, Map<String, List<String>> samples) {
        List<Map<String, Object>> entries = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (Mask mask : masks) {
            List<String> names = samples.getOrDefault(mask.upload(), List.of());
            List<String> matched = BitSet.valueOf(mask.bits()).stream()
                    .mapToObj(patient -> patient < names.size() ? names.get(patient) : String.valueOf(patient + 1))
                    .toList();
            String time = Instant.ofEpochSecond(mask.time()).toString();
            entries.add(ImmutableMap.of(
                    "query",
                    mask.query(),
                    "client",
                    mask.client(),
                    "time",
                    time,
                    "cohort",
                    mask.cohort(),
                    "upload",
                    mask.upload(),
                    "samples",
                    matched));
            lines.add(time + " query " + mask.query() + " by " + mask.client() + ", cohort " + mask.cohort() + ": "
                    + (matched.isEmpty() ? "none above the threshold" : "samples " + String.join(" ", matched)));
        }
        return Report.of(Map.of("masks", entries), lines.isEmpty() ? List.of("There are no masks.") : lines);
    }
}
