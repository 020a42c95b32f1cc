package dev.tacit.mpc.genome.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.SeatOptions;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.federation.Researcher;
import dev.tacit.mpc.genome.internal.federation.Servers;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Asks one question. */
@Command(
        name = "query",
        description = "Count the patients who carry all the variants and meet all the conditions.",
        footer = GenomeCommand.EXAMPLE
                + "query --network network.yaml --party lab --variant 22:16050408:T:C --where 'age>=40'")
final class QueryCommand implements Task {
    @Mixin
    private final SeatOptions seatOptions = new SeatOptions();

    @Mixin
    private final QuestionOptions questionOptions = new QuestionOptions();

    @Mixin
    private final ReferenceOption reference = new ReferenceOption();

    @Option(
            names = "--assembly",
            paramLabel = "NAME",
            description = "GRCh37 or GRCh38: refuse servers that are on the other.")
    private @Nullable Assembly assembly;

    @Override
    public Report run(Launch launch) throws IOException {
        try (reference) {
            Researcher.Question question = questionOptions.question(reference.spelling());
            try (Servers servers = new Servers(GenomeCommand.seat(seatOptions), launch.options())) {
                return questionOptions.report(new Researcher(servers).ask(question, Optional.ofNullable(assembly)));
            }
        }
    }
}
