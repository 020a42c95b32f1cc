package dev.tacit.mpc.genome.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.genome.internal.cohort.Condition;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.federation.Researcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Option;

/** What a researcher asks. */
final class QuestionOptions {
    @Option(
            names = "--variant",
            paramLabel = "CHROM:POS:REF:ALT",
            description = "A variant that a patient must carry, as in a VCF. Repeat it for more.")
    private List<String> variants = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "A condition such as 'age>=40' or 'sex=female'. Repeat it for more.")
    private List<String> conditions = new ArrayList<>();

    @Option(
            names = "--send-masks",
            description =
                    "Tell each provider which of its patients matched, if it alone is above the threshold. That often gives the variants away.")
    private boolean masks;

    boolean isEmpty() {
        return variants.isEmpty() && conditions.isEmpty();
    }

    boolean sendsMasks() {
        return masks;
    }

    Researcher.Question question(UnaryOperator<Variant> spelling) {
        checkArgument(!variants.isEmpty(), "--variant is missing");
        return new Researcher.Question(
                variants.stream().map(Variant::parse).map(spelling).toList(),
                conditions.stream().map(Condition::parse).toList(),
                masks);
    }

    Report report(Researcher.Answer answer) {
        String line = answer.count() > 0
                ? "Matching patients: " + answer.count()
                : "Matching patients: 0"
                        + (answer.threshold() > 0 ? ", or no more than the threshold of " + answer.threshold() : "");
        return masks
                ? Report.of(
                        ImmutableMap.of(
                                "count", answer.count(), "query", answer.id().toString()),
                        List.of(line, "The providers have their masks under the query id " + answer.id() + "."))
                : Report.of(Map.of("count", answer.count()), List.of(line));
    }
}
