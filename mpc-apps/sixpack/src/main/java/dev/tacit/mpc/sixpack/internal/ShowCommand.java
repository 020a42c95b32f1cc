package dev.tacit.mpc.sixpack.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.service.ControlSocket;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Asks a running proxy about one prefix. */
@Command(
        name = "show",
        description = "Tell a member what it was offered for a prefix, and why one route won.",
        footer = SixpackCommand.EXAMPLE + "show 203.0.113.0/24 --control trial/carol.sock")
final class ShowCommand implements Task {
    @Parameters(paramLabel = "PREFIX", description = "Exactly as it is announced.")
    private String prefix;

    @Option(
            names = "--control",
            paramLabel = "FILE",
            description = "The running proxy's socket. Default: ${DEFAULT-VALUE}.")
    private Path control = Path.of(MemberCommand.CONTROL);

    @Override
    public Report run(Launch launch) throws IOException {
        return ControlSocket.ask(control, Prefix.parse(prefix.strip()));
    }
}
