package dev.tacit.mpc.app.pir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.pir.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Cuts a directory into chunks, and signs its manifest. */
@Command(
        name = "build",
        description = "Make a database of the files under a directory, or a new version of one. Links are left out.",
        footer =
                "%nExample:%n  java -jar mpc-cli.jar pir build papers --servers 3 --publisher keys/publisher.key --out db")
final class BuildCommand implements Task {
    @Parameters(paramLabel = "DIR", description = "The files to publish.")
    private Path source;

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "Where the manifest and the chunks go.")
    private Path database;

    @Option(
            names = "--publisher",
            paramLabel = "NAME.key",
            required = true,
            description = "The key that signs the manifest, with NAME.crt beside it, as keygen makes them.")
    private Path key;

    @Mixin
    private final LayoutOptions layout = new LayoutOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        Identity publisher = Identity.read(key, key.resolveSibling(MoreFiles.getNameWithoutExtension(key) + ".crt"));
        Path published = source.toRealPath();
        checkArgument(
                !database.toFile().getCanonicalFile().toPath().startsWith(published),
                "--out lies in %s, so the next version would publish it",
                source);
        checkArgument(
                !key.toRealPath().startsWith(published),
                "the publisher's key lies in %s and would be published; move it",
                source);
        Manifest manifest = layout.build(source, publisher, database);
        List<List<String>> needs = IntStream.range(0, layout.servers())
                .mapToObj(server -> manifest.layout().chunksOf(server).stream()
                        .map(manifest::chunkFile)
                        .toList())
                .toList();
        List<String> lines = new ArrayList<>(List.of(String.format(
                Locale.ROOT,
                "%s in %s of %,d bytes. Copy each server its chunks, and then the manifest:",
                Counted.of(manifest.files().size(), "file"),
                Counted.of(manifest.blocks(), "block"),
                manifest.layout().blockBytes())));
        needs.forEach(chunks -> lines.add("  server " + lines.size() + ": " + String.join(" ", chunks)));
        return Report.of(
                ImmutableMap.of(
                        "version",
                        manifest.id(),
                        "files",
                        manifest.files().size(),
                        "blocks",
                        manifest.blocks(),
                        "chunks",
                        needs),
                lines);
    }
}
