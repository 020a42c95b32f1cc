package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that override what follows from the relations. */
final class PolicyOptions {
    private static final int MAX_PREFERENCE = 15;

    @Option(
            names = "--preferences",
            paramLabel = "CSV",
            description =
                    "asn,neighbour,preference: 1 to 15, or 0 for never. Default: 12, 8 and 4 for customers, peers and providers.")
    private @Nullable Path preferences;

    @Option(
            names = "--exports",
            paramLabel = "CSV",
            description = "asn,from,to,export: yes or no, for neighbours, * or from self. Later rows win.")
    private @Nullable Path exports;

    List<@Nullable Path> files() {
        return Arrays.asList(preferences, exports);
    }

    /** Applies the rows of the given ASes, and only checks the others. */
    void apply(Algorithm algorithm, Map<Long, Policy> policies, LinkFile links) throws IOException {
        checkArgument(
                algorithm == Algorithm.PREFERENCES || preferences == null && exports == null,
                "--preferences and --exports go with the algorithm preferences");
        if (preferences != null) {
            String neighbour = CsvFile.findColumn(InputFile.readText(preferences, 64), "neighbor"::equals)
                    .orElse("neighbour");
            Map<List<Long>, Long> given = new HashMap<>();
            for (CsvRow row : CsvFile.read(preferences, "asn", neighbour, "preference")) {
                long preference = row.integer("preference", 0, MAX_PREFERENCE);
                if (given.computeIfAbsent(List.of(Asn.of(row, "asn"), Asn.of(row, neighbour)), pair -> preference)
                        != preference) {
                    throw row.error("contradicts an earlier row for this neighbour");
                }
                Policy policy = policies.get(Asn.of(row, "asn"));
                position(row, neighbour, policy, links)
                        .ifPresent(position -> requireNonNull(policy).prefer(position, (int) preference));
            }
        }
        if (exports != null) {
            for (CsvRow row : CsvFile.read(exports, "asn", "from", "to", "export")) {
                applyExport(row, policies.get(Asn.of(row, "asn")), links);
            }
        }
    }

    private static void applyExport(CsvRow row, @Nullable Policy policy, LinkFile links) {
        String answer = row.text("export").toLowerCase(Locale.ROOT);
        if (!answer.matches("yes|no|true|false|1|0")) {
            throw row.error("export must be yes or no");
        }
        OptionalInt from = row.text("from").equalsIgnoreCase("self")
                ? OptionalInt.of(policy == null ? 0 : policy.self())
                : row.text("from").equals("*") ? OptionalInt.of(Policy.ANY) : position(row, "from", policy, links);
        OptionalInt to = row.text("to").equals("*") ? OptionalInt.of(Policy.ANY) : position(row, "to", policy, links);
        if (policy != null && from.isPresent() && to.isPresent()) {
            policy.export(from.getAsInt(), to.getAsInt(), answer.matches("yes|true|1"));
        }
    }

    /** Empty for a link that the file has but the region has not. */
    private static OptionalInt position(CsvRow row, String column, @Nullable Policy policy, LinkFile links) {
        if (!links.has(Asn.of(row, "asn"), Asn.of(row, column))) {
            throw row.error("the topology has no link between asn and " + column);
        }
        return IntStream.of(policy == null ? -1 : policy.positionOf(Asn.of(row, column)))
                .filter(position -> position >= 0)
                .findAny();
    }
}
