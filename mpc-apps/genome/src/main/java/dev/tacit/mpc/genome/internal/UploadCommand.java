package dev.tacit.mpc.genome.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.federation.Listing;
import dev.tacit.mpc.genome.internal.federation.Overview;
import dev.tacit.mpc.genome.internal.federation.Provider;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Adds, replaces or removes a cohort. */
@Command(
        name = "upload",
        description = "Add, replace or remove a cohort, at both servers or at neither.",
        footer = GenomeCommand.EXAMPLE
                + "upload --network network.yaml --party clinic --vcf cohort.vcf.gz --attributes patients.csv")
final class UploadCommand implements Task {
    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Mixin
    private final CohortOptions cohortOptions = new CohortOptions();

    @Mixin
    private final ReferenceOption reference = new ReferenceOption();

    @Option(
            names = "--vcf",
            paramLabel = "FILE",
            arity = "1..*",
            description = "A VCF or gVCF, plain or bgzipped. Several are joined by their samples' names.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--cohort",
            paramLabel = "NAME",
            description = "Which of this provider's cohorts. Default: ${DEFAULT-VALUE}.")
    private String name = "main";

    @Option(
            names = "--assembly",
            paramLabel = "NAME",
            description = "GRCh37 or GRCh38. Needed if the file's header does not say.")
    private @Nullable Assembly assembly;

    @Option(names = "--replace", description = "Replace the cohort, which must exist.")
    private boolean replace;

    @Option(names = "--remove", description = "Remove the cohort.")
    private boolean remove;

    @Override
    public Report run(Launch launch) throws IOException {
        Launch.Seat seat = GenomeCommand.seat(seatOptions);
        Listing.checkName(name);
        checkArgument(
                remove == files.isEmpty() && !(remove && replace),
                "give either --vcf, perhaps with --replace, or --remove");
        if (!remove) {
            return upload(launch, seat);
        }
        try (Servers servers = new Servers(seat, launch.options())) {
            new Provider(servers).remove(name);
        }
        return Report.of(Map.of("removed", name), List.of("Removed the cohort " + name + "."));
    }

    /** It connects twice, so as to be refused before a long read and to hold no link during it. */
    private Report upload(Launch launch, Launch.Seat seat) throws IOException {
        Assembly theirs;
        try (Servers servers = new Servers(seat, launch.options())) {
            Overview overview = servers.look();
            overview.catalog().checkHas(servers.caller(), name, replace);
            theirs = overview.rules().assembly();
        }
        checkArgument(
                assembly == null || assembly == theirs,
                "the servers' cohorts are on the assembly %s, not %s; lift the file over first",
                theirs,
                assembly);
        Cohort cohort;
        Set<String> samples = new LinkedHashSet<>();
        try (reference) {
            cohort = cohortOptions.read(
                    files,
                    reference.spelling(),
                    (file, header) -> {
                        samples.addAll(header.samples());
                        header.checkOn(theirs, file, assembly != null, launch::notice);
                        checkArgument(
                                assembly != null
                                        || header.assembly().isPresent()
                                        || header.samples().isEmpty(),
                                "%s: does not say which assembly it is on; give --assembly",
                                file);
                    },
                    launch::notice);
        }
        try (Servers servers = new Servers(seat, launch.options())) {
            String upload = new Provider(servers)
                    .upload(name, cohort, theirs, replace, salt -> SampleSeal.on(salt, samples, seat.identity()))
                    .shape()
                    .salt();
            int variants = cohort.carriers().size();
            return Report.of(
                    ImmutableMap.of(
                            "cohort", name, "upload", upload, "patients", cohort.patients(), "variants", variants),
                    List.of((replace ? "Replaced" : "Added") + " the cohort " + name + ": "
                            + Counted.of(cohort.patients(), "patient") + " and " + Counted.of(variants, "variant")
                            + ", as upload " + upload + "."));
        }
    }
}
