package dev.tacit.mpc.sixpack.internal;

import dev.tacit.mpc.app.Verb;
import picocli.CommandLine.Command;

/** The long-lived roles of SIXPACK. */
@Command(
        name = "sixpack",
        description = "Run an Internet exchange's route server that sees no path, policy or ranking, for real routers.",
        footer = SixpackCommand.EXAMPLE + "init --out trial",
        subcommands = {
            InitCommand.class,
            ServerCommand.class,
            MemberCommand.class,
            ShowCommand.class,
            BenchCommand.class
        })
public final class SixpackCommand implements Verb {
    static final String EXAMPLE = "%nExample:%n  java -jar mpc-cli.jar sixpack ";
}
