package dev.tacit.mpc.app.pir.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.pir.Scheme;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How files are fetched, and where to. */
final class FetchOptions {
    @Option(
            names = "--scheme",
            paramLabel = "raid|dpf",
            description = "RAID-PIR (the default), or point functions for two servers.")
    Scheme scheme = Scheme.RAID;

    @Option(
            names = "--queries",
            paramLabel = "N",
            description =
                    "Send exactly N queries, so that their number does not tell the files' size. Default: as few as needed.")
    private @Nullable Integer queries;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where the files go, each under its name. Default: here.")
    @Nullable
    Path directory;

    Report fetch(PirClient client, List<String> asTyped, Path out) throws IOException {
        List<String> names = asTyped.stream()
                .map(name -> name.replace('\\', '/').replaceFirst("^(\\./)+", ""))
                .distinct()
                .toList();
        int count = Objects.requireNonNullElse(queries, client.queriesFor(names));
        long bytes = names.stream()
                .mapToLong(name ->
                        requireNonNull(client.manifest().files().get(name)).size())
                .sum();
        long start = System.nanoTime();
        try (Progress progress = new Progress("Fetching", bytes)) {
            client.download(names, count, out, progress::advance);
        }
        Traffic traffic = client.traffic();
        return Report.of(
                ImmutableMap.of("files", names.size(), "bytes", bytes, "queries", count),
                List.of(String.format(
                        Locale.ROOT,
                        "Fetched and verified %s of %s into %s, with %s.",
                        Counted.of(names.size(), "file"),
                        Counted.of(bytes, "byte"),
                        out,
                        Counted.of(count, "query", "queries"))),
                new Stats(
                        Duration.ZERO,
                        Duration.ofNanos(System.nanoTime() - start),
                        traffic.sent() + traffic.received(),
                        traffic.rounds() / client.manifest().layout().servers(),
                        0));
    }
}
