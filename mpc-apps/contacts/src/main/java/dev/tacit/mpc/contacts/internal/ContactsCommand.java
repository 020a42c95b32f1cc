package dev.tacit.mpc.contacts.internal;

import dev.tacit.mpc.app.Verb;
import picocli.CommandLine.Command;

/** The roles of private contact discovery. */
@Command(
        name = "contacts",
        description = "Let clients find which of their contacts use a service, without showing it their address books.",
        footer = "%nExample:%n  java -jar mpc-cli.jar contacts lookup --help",
        subcommands = {BuildCommand.class, UpdateCommand.class, ServerCommand.class, LookupCommand.class})
public final class ContactsCommand implements Verb {}
