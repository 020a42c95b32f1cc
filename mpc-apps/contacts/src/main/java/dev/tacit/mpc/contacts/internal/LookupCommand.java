package dev.tacit.mpc.contacts.internal;

import dev.tacit.mpc.Network;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Looks up an address book at running servers. */
@Command(
        name = "lookup",
        description = "Find which contacts of an address book are users. The servers learn only how many it has.",
        footer = "%nExample:%n  java -jar mpc-cli.jar contacts lookup friends.vcf --region DE --network network.yaml")
final class LookupCommand implements Task {
    @Parameters(paramLabel = "FILE", description = "The address book: lines, CSV or vCards.")
    private Path file;

    @Option(names = "--network", paramLabel = "FILE", required = true, description = "The servers' network.yaml.")
    private Path network;

    @Option(
            names = "--since",
            paramLabel = "VERSION",
            description = "If that was the version before, look only among the users added or changed since.")
    private @Nullable String since;

    @Mixin
    private final BookReader reader = new BookReader();

    @Override
    public Report run(Launch launch) throws IOException {
        Network servers = Network.read(network);
        return Book.read(launch, reader, file).lookUp(servers, launch.options(), since, () -> 0);
    }
}
