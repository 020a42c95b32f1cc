package dev.tacit.mpc.sixpack.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.sixpack.internal.bench.Drill;
import dev.tacit.mpc.sixpack.internal.bench.Workload;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times the whole service. */
@Command(
        name = "bench",
        description = {
            "Time the loading of a table, and then single updates, from a member's proxy to every member's, with TLS.",
            "The servers are two processes of sixpack server. The members' proxies run here, without BGP."
        },
        footer = SixpackCommand.EXAMPLE + "bench --mode export-all")
final class BenchCommand implements Task {
    @Option(
            names = "--mode",
            paramLabel = "MODE",
            converter = SixpackApp.ModeName.class,
            description = "select-best (the default) or export-all.")
    private Mode mode = Mode.SELECT_BEST;

    @Option(names = "--members", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int members = 500;

    @Option(
            names = "--proxies",
            paramLabel = "N",
            description = "How many proxies, each with its own links, they share. Default: ${DEFAULT-VALUE}.")
    private int proxies = 4;

    @Option(names = "--prefixes", paramLabel = "N", description = "The size of the table. Default: ${DEFAULT-VALUE}.")
    private int prefixes = 250_000;

    @Option(
            names = "--updates",
            paramLabel = "N",
            description = "How many to time, after as many to warm up. Default: ${DEFAULT-VALUE}.")
    private int updates = 1000;

    @Override
    public Report run(Launch launch) throws IOException {
        checkArgument(
                members >= 2 && members <= Roster.MAX_MEMBERS, "--members must be from 2 to %s", Roster.MAX_MEMBERS);
        checkArgument(proxies >= 1 && proxies <= members, "--proxies must be from 1 to the number of members");
        checkArgument(prefixes >= 1 && prefixes <= 1 << 22, "--prefixes must be from 1 to %s", 1 << 22);
        checkArgument(updates >= 1 && updates <= 1 << 20, "--updates must be from 1 to %s", 1 << 20);
        return Drill.run(new Workload(members, proxies, prefixes, mode), updates, launch);
    }
}
