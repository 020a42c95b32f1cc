package dev.tacit.mpc.app.onionpir.internal;

import dev.tacit.mpc.app.Verb;
import picocli.CommandLine.Command;

/** The roles of the messenger. */
@Command(
        name = "onionpir",
        description = "Run a messenger that hides who talks to whom.",
        footer = "%nExample:%n  java -jar mpc-cli.jar onionpir client --help",
        subcommands = {ServerCommand.class, MirrorCommand.class, ClientCommand.class})
public final class OnionPirCommand implements Verb {}
