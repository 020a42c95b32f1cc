package dev.tacit.mpc.bgp.internal;

import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.internal.Counted;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Uploads one AS's shares. */
@Command(
        name = "share",
        description =
                "Secret-share an AS's relations or policy with the two servers, which keep them for all destinations.",
        footer =
                "%nExample:%n  java -jar mpc-cli.jar bgp share --network network.yaml --key AS64500.key --relations ours.txt")
final class ShareCommand implements Task {
    @Option(
            names = "--stub",
            description =
                    "Tell the servers that this AS passes no routes on. It then chooses for itself, which saves them work.")
    private boolean stub;

    @Mixin
    private final MemberOptions options = new MemberOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        return options.play(launch.options(), (member, policy) -> {
            member.share(policy, stub);
            Member.Terms terms = member.terms();
            return Report.of(
                    ImmutableMap.of(
                            "asn", terms.asn(), "neighbours", terms.neighbours().size()),
                    List.of("Both servers have the " + terms.algorithm() + " of AS" + terms.asn() + " for its "
                            + Counted.of(terms.neighbours().size(), "neighbour") + "."));
        });
    }
}
