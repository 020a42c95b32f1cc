package dev.tacit.mpc.sixpack.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Peer;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.internal.shared.WholeFile;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes a trial deployment. */
@Command(
        name = "init",
        description =
                "Write a trial exchange for one Linux machine: two servers, and three members with a proxy and a BIRD 2 router each.",
        footer = SixpackCommand.EXAMPLE + "init --out trial")
final class InitCommand implements Task {
    private static final ImmutableList<String> SERVERS = ImmutableList.of("ixp", "auditor");
    private static final ImmutableList<String> MEMBERS = ImmutableList.of("alice", "bob", "carol");

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "A new or empty directory.")
    private Path out;

    @Option(
            names = "--port",
            paramLabel = "N",
            description =
                    "The port of every role, each of which has a loopback address of its own. Default: ${DEFAULT-VALUE}.")
    private int port = 17_900;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            converter = SixpackApp.ModeName.class,
            description = "select-best (the default) or export-all.")
    private Mode mode = Mode.SELECT_BEST;

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(port >= 1 && port <= 0xffff, "--port must be from 1 to 65535");
        try (Stream<Path> present = Files.list(Files.createDirectories(out))) {
            checkArgument(present.findAny().isEmpty(), "%s is not empty; choose another --out", out);
        }
        List<Peer> peers = new ArrayList<>();
        for (String name : Iterables.concat(SERVERS, MEMBERS)) {
            Identity identity = Identity.generate(name);
            identity.write(out.resolve(name + ".key"), out.resolve(name + ".crt"));
            Peer peer = Peer.of(name, identity.certificate());
            peers.add(peers.size() < SERVERS.size() ? peer.at("127.0.1." + (peers.size() + 1) + ":" + port) : peer);
        }
        Network.of(peers).write(out.resolve("network.yaml"));
        for (String file : List.of("members.csv", "ports.csv", "vrps.json", "run.sh")) {
            write(file, template(file));
        }
        for (String member : MEMBERS) {
            write(member + ".yaml", template("policy.yaml"));
            write(
                    member + ".conf",
                    template("bird.conf").replace("@N@", Integer.toString(MEMBERS.indexOf(member) + 1)));
        }
        return Report.of(
                Map.of("directory", out.toString(), "servers", SERVERS, "members", MEMBERS),
                List.of(
                        "Wrote a trial exchange to " + out
                                + ". It needs BIRD 2. Start everything, and stop it with Ctrl-C:",
                        "  sh " + word("run.sh"),
                        "Then, in another terminal:",
                        "  birdc -s " + word("carol.ctl") + " show route all",
                        "  java -jar mpc-cli.jar sixpack show 203.0.113.0/24 --control " + word("carol.sock"),
                        "  curl http://127.0.4.1:" + port + "/metrics"));
    }

    private String template(String name) throws IOException {
        return Resources.toString(
                        requireNonNull(InitCommand.class.getResource("trial/" + name)), StandardCharsets.UTF_8)
                .replace("@PORT@", Integer.toString(port))
                .replace("@MODE@", mode.toString());
    }

    private void write(String name, String text) throws IOException {
        WholeFile.write(out.resolve(name), file -> file.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Returns a file's path as one word of a shell. */
    private String word(String name) {
        String path = out.resolve(name).toString();
        return path.matches("[\\w./][\\w./-]*")
                ? path
                : "'" + out.resolve(name).toAbsolutePath().toString().replace("'", "'\\''") + "'";
    }
}
