package dev.tacit.mpc.bgp.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to compute. */
final class QuestionOptions {
    @Option(names = "--dest", paramLabel = "ASN", split = ",", description = "A destination; there may be several.")
    List<String> destinations = new ArrayList<>();

    @Option(
            names = "--fail",
            paramLabel = "ASN[-ASN]",
            split = ",",
            description = "What if this AS, or the link between two, were gone.")
    private List<String> failures = new ArrayList<>();

    @Option(
            names = "--max-hops",
            paramLabel = "N",
            description = "The public bound on a route's length. Default: 20, or the servers' own.")
    private @Nullable Integer maxHops;

    Question question(int usualHops) {
        return Question.of(destinations, failures, Objects.requireNonNullElse(maxHops, usualHops));
    }
}
