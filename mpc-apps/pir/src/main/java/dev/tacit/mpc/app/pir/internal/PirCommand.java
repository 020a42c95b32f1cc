package dev.tacit.mpc.app.pir.internal;

import dev.tacit.mpc.app.Verb;
import picocli.CommandLine.Command;

/** The roles of private file retrieval. */
@Command(
        name = "pir",
        description = "Publish files on several servers, and fetch them without telling which.",
        footer = "%nExample:%n  java -jar mpc-cli.jar pir get --help",
        subcommands = {BuildCommand.class, ServerCommand.class, ListCommand.class, GetCommand.class})
public final class PirCommand implements Verb {}
