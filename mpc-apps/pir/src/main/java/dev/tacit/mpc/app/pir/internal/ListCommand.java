package dev.tacit.mpc.app.pir.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.pir.Manifest;
import dev.tacit.mpc.pir.PirClient;
import dev.tacit.mpc.pir.Scheme;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Prints the manifest. */
@Command(
        name = "list",
        description = "List the files of a database, with their bytes and the queries that each takes.",
        footer = "%nExample:%n  java -jar mpc-cli.jar pir list --network network.yaml --publisher publisher.crt")
final class ListCommand implements Task {
    @Mixin
    private final ClientOptions options = new ClientOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        try (PirClient client = options.connect(Scheme.RAID, launch.options())) {
            Manifest manifest = client.manifest();
            List<Map<String, Object>> files = new ArrayList<>();
            List<String> lines = new ArrayList<>(List.of(
                    "Published " + manifest.published(), String.format("%15s %8s  %s", "Bytes", "Queries", "Name")));
            for (Manifest.Entry file : manifest.files().values()) {
                int queries = client.queriesFor(List.of(file.name()));
                files.add(ImmutableMap.of(
                        "name", file.name(), "bytes", file.size(), "queries", queries, "sha256", file.sha256()));
                lines.add(String.format(Locale.ROOT, "%,15d %,8d  %s", file.size(), queries, file.name()));
            }
            return Report.of(
                    ImmutableMap.of(
                            "version",
                            manifest.id(),
                            "published",
                            manifest.published().toString(),
                            "files",
                            files),
                    lines);
        }
    }
}
