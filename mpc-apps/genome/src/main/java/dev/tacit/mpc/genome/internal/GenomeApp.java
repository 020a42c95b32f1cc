package dev.tacit.mpc.genome.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.ListenOption;
import dev.tacit.mpc.app.internal.ScratchDirectory;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.VcfHeader;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.federation.Budget;
import dev.tacit.mpc.genome.internal.federation.GenomeServer;
import dev.tacit.mpc.genome.internal.federation.Listing;
import dev.tacit.mpc.genome.internal.federation.LocalFederation;
import dev.tacit.mpc.genome.internal.federation.Mask;
import dev.tacit.mpc.genome.internal.federation.Provider;
import dev.tacit.mpc.genome.internal.federation.Researcher;
import dev.tacit.mpc.genome.internal.federation.Rules;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Uploads cohorts to two servers and asks one question, with the same roles as the {@link GenomeCommand}. */
public final class GenomeApp implements App {
    private static final String COHORT = "main";

    @Option(
            names = "--vcf",
            paramLabel = "FILE",
            description = "A provider's VCF or gVCF, plain or bgzipped. Repeat it for more providers.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--assembly",
            paramLabel = "NAME",
            description = "GRCh37 or GRCh38. Default: what the files say, or else GRCh37.")
    private @Nullable Assembly assembly;

    @Option(
            names = "--threshold",
            paramLabel = "T",
            description = "The count is 0 unless it is above this. Default: 0.")
    private int threshold;

    @Option(names = "--engine", paramLabel = "NAME", description = "indexed (the default) or scan.")
    private Engine.Kind engine = Engine.Kind.INDEXED;

    @Mixin
    private final CohortOptions cohortOptions = new CohortOptions();

    @Mixin
    private final QuestionOptions questionOptions = new QuestionOptions();

    @Mixin
    private final ReferenceOption reference = new ReferenceOption();

    @Override
    public String name() {
        return "genome";
    }

    @Override
    public String summary() {
        return "Count the patients who carry some variants, over several providers' secret cohorts.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app genome --vcf north.vcf.gz --vcf south.vcf.gz --variant 22:16050408:T:C --attributes patients.csv --where 'age>=40' --threshold 5",
                "run --app genome --network network.yaml --party clinic --vcf north.vcf.gz");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        try (reference) {
            return launch.seat().isPresent() ? playOne(launch, launch.seat().get()) : playAll(launch);
        } catch (InterruptedException e) {
            throw new CancellationException();
        }
    }

    private Report playAll(Launch launch) throws IOException {
        boolean sample = files.isEmpty() && questionOptions.isEmpty() && !cohortOptions.hasAttributes();
        checkArgument(sample || !files.isEmpty(), "--vcf is missing");
        if (sample) {
            launch.notice("No --vcf given; asking two built-in sample cohorts of 60 patients for two variants.");
        }
        Researcher.Question question = sample
                ? SampleCohorts.question(questionOptions.sendsMasks())
                : questionOptions.question(reference.spelling());
        Map<Path, VcfHeader> headers = new LinkedHashMap<>();
        List<Cohort> cohorts = sample ? SampleCohorts.cohorts() : read(launch, headers);
        Assembly common = commonAssembly(launch, headers);
        List<String> providers = IntStream.rangeClosed(1, cohorts.size())
                .mapToObj(number -> "provider" + number)
                .toList();
        try (LocalFederation federation =
                new LocalFederation(new Rules(common, engine, threshold), oneQuery(), providers, launch.options())) {
            long bytes = 0;
            Map<String, List<String>> samples = new HashMap<>();
            for (int i = 0; i < providers.size(); i++) {

                try (Servers servers = new Servers(federation.seat(providers.get(i)), launch.options())) {
                    Listing listing = new Provider(servers).upload(providers.get(i), cohorts.get(i), common, false);
                    samples.put(
                            listing.shape().salt(),
                            sample
                                    ? List.of()
                                    : requireNonNull(headers.get(files.get(i))).samples());
                    bytes += servers.bytes();
                }
            }
            Report answer;
            try (Servers servers = new Servers(federation.seat(LocalFederation.RESEARCHER), launch.options())) {
                answer = questionOptions.report(new Researcher(servers).ask(question, Optional.empty()));
                bytes += servers.bytes();
            }
            List<Mask> masks = new ArrayList<>();
            for (String provider : question.masks() ? providers : List.<String>of()) {
                try (Servers servers = new Servers(federation.seat(provider), launch.options())) {
                    masks.addAll(new Provider(servers).masks());
                    bytes += servers.bytes();
                }
            }
            Report all = question.masks() ? join(answer, MasksCommand.report(masks, samples)) : answer;
            return Report.of(all.result(), all.lines(), federation.stats().plus(sent(bytes)));
        }
    }

    /** The network lists both servers, then the providers, then the researcher. */
    private Report playOne(Launch launch, Launch.Seat seat) throws IOException, InterruptedException {
        List<String> names = Lists.transform(seat.network().peers(), Peer::name);
        checkArgument(names.size() >= 4, "the network must list two servers, then the providers, then the researcher");
        checkArgument(
                !questionOptions.sendsMasks(),
                "masks wait at the servers, so --send-masks needs 'genome server' and 'genome query'");
        int researcher = names.size() - 1;
        boolean provides = seat.index() >= 2 && seat.index() < researcher;
        checkArgument(files.size() == (provides ? 1 : 0), "give --vcf once to each provider, and to no other party");
        launch.checkOwnInput(researcher, "--variant", !questionOptions.isEmpty());
        Set<String> providers = Set.copyOf(names.subList(2, researcher));
        if (seat.index() < 2) {
            Rules rules = new Rules(Objects.requireNonNullElse(assembly, Assembly.GRCH37), engine, threshold);
            try (ScratchDirectory scratch = ScratchDirectory.create();
                    GenomeServer server = new GenomeServer(
                            new GenomeServer.Settings(
                                    scratch.path(), rules, oneQuery(), providers, Set.of(names.get(researcher))),
                            seat,
                            new ListenOption().address(seat),
                            launch.options(),
                            launch::notice)) {
                server.awaitFirstQuery();
                return Report.of(Map.of(), List.of("Done. Only the researcher learns the count."), server.stats());
            }
        }
        return provides ? provide(launch, seat) : ask(launch, seat, providers);
    }

    private Report provide(Launch launch, Launch.Seat seat) throws IOException {
        Map<Path, VcfHeader> headers = new HashMap<>();
        Cohort cohort = read(launch, headers).get(0);
        Assembly own = commonAssembly(launch, headers);
        try (Servers servers = new Servers(seat, launch.options())) {
            new Provider(servers).upload(COHORT, cohort, own, false);
            return Report.of(
                    Map.of(), List.of("Uploaded. Only the researcher learns the count."), sent(servers.bytes()));
        }
    }

    private Report ask(Launch launch, Launch.Seat seat, Set<String> providers)
            throws IOException, InterruptedException {
        Researcher.Question question = questionOptions.question(reference.spelling());
        try (Servers servers = new Servers(seat, launch.options())) {
            Instant deadline = Instant.now().plus(launch.options().timeout());
            for (String provider : providers) {
                while (servers.look().catalog().find(provider, COHORT).isEmpty()) {
                    if (Instant.now().isAfter(deadline)) {
                        throw new PeerException(
                                provider,
                                "did not upload within "
                                        + launch.options().timeout().toSeconds() + " s");
                    }
                    Thread.sleep(100);
                }
            }
            Report answer =
                    questionOptions.report(new Researcher(servers).ask(question, Optional.ofNullable(assembly)));
            return Report.of(answer.result(), answer.lines(), sent(servers.bytes()));
        }
    }

    /** Returns a cohort for each file, and collects the headers. */
    private List<Cohort> read(Launch launch, Map<Path, VcfHeader> headers) throws IOException {
        List<Cohort> cohorts = new ArrayList<>();
        for (Path file : files) {
            checkArgument(
                    Collections.frequency(files, file) == 1,
                    "%s: is given twice, which would count its patients twice",
                    file);
            cohorts.add(cohortOptions.read(List.of(file), reference.spelling(), headers::put, launch::notice));
        }
        return cohorts;
    }

    private Assembly commonAssembly(Launch launch, Map<Path, VcfHeader> headers) {
        Assembly common = Optional.ofNullable(assembly)
                .or(() -> headers.values().stream()
                        .flatMap(header -> header.assembly().stream())
                        .findFirst())
                .orElse(Assembly.GRCH37);
        boolean alone = files.size() == 1 && launch.seat().isEmpty();
        headers.forEach((file, header) -> header.checkOn(common, file, alone || assembly != null, launch::notice));
        return common;
    }

    private static Budget oneQuery() {
        return new Budget(1, Duration.ofDays(1));
    }

    private static Stats sent(long bytes) {
        return new Stats(Duration.ZERO, Duration.ZERO, bytes, 0, 0);
    }

    private static Report join(Report first, Report second) {
        return Report.of(
                ImmutableMap.<String, Object>builder()
                        .putAll(first.result())
                        .putAll(second.result())
                        .buildOrThrow(),
                ImmutableList.copyOf(Iterables.concat(first.lines(), second.lines())));
    }
}
