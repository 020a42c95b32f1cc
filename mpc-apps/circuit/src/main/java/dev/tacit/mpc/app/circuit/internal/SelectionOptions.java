package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Profile;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.internal.shared.Choices;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which sharings a program runs in, or what they are chosen for. */
final class SelectionOptions {
    private static final String AUTO = "auto";

    @Option(
            names = "--protocol",
            paramLabel = "NAME",
            description =
                    "auto (the default), gmw, yao, a mix such as arithmetic+yao, or plain to compute in the clear.")
    private String protocol = AUTO;

    @Option(
            names = "--profile",
            paramLabel = "NAME|FILE",
            description =
                    "The link to choose sharings for: lan (the default), wan, or a file from probe. All parties give the same.")
    private String profile = "lan";

    @Option(
            names = "--minimize",
            paramLabel = "WHAT",
            description = "total-time (the default), online-time or traffic.")
    private String objective = "total-time";

    String protocol() {
        return Ascii.toLowerCase(protocol);
    }

    boolean isPlain() {
        return protocol().equals("plain");
    }

    Program tune(Program program, Options options) throws IOException {
        Program.Objective goal = Choices.named(
                List.of(Program.Objective.values()),
                each -> Ascii.toLowerCase(each.name()).replace('_', '-'),
                "objective",
                objective);
        return program.tunedFor(profile(), goal, options);
    }

    /** Returns the protocols to compare: each Boolean sharing alone, then with each ring, then the free choice. */
    static List<String> all(int parties) {
        List<String> booleans = names(Sharing.Domain.BOOLEAN, parties);
        List<String> protocols = new ArrayList<>(booleans);
        names(Sharing.Domain.RING, parties).forEach(ring -> booleans.forEach(name -> protocols.add(ring + "+" + name)));
        protocols.add(AUTO);
        return protocols;
    }

    static Program place(Program program, String protocol) {
        List<Sharing> installed = Plugins.all(Sharing.class);
        if (protocol.contains("+")) {
            return program.among(Splitter.on('+')
                    .trimResults()
                    .splitToStream(protocol)
                    .map(name -> Plugins.named(Sharing.class, name))
                    .toList());
        }
        List<Sharing> booleans = installed.stream()
                .filter(sharing -> sharing.domain() == Sharing.Domain.BOOLEAN)
                .toList();
        return protocol.equals(AUTO)
                ? program
                : program.in(Choices.named(booleans, Sharing::name, "protocol", protocol));
    }

    private static List<String> names(Sharing.Domain domain, int parties) {
        return Plugins.all(Sharing.class).stream()
                .filter(sharing -> sharing.domain() == domain && sharing.worksFor(parties))
                .map(Sharing::name)
                .sorted()
                .toList();
    }

    private Profile profile() throws IOException {
        return switch (Ascii.toLowerCase(profile)) {
            case "lan" -> Profile.LAN;
            case "wan" -> Profile.WAN;
            default -> {
                checkArgument(
                        Files.exists(Path.of(profile)),
                        "--profile is lan, wan or a file from probe, and there is no file %s",
                        profile);
                yield Profile.read(Path.of(profile));
            }
        };
    }
}
