package dev.tacit.mpc.contacts.internal;

import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Verb;
import picocli.CommandLine.Command;

/** The roles of private contact discovery. */
@Command(
        name = "contacts",
        description = "Let clients find which of their contacts use a service, without showing it their address books.",
        footer = "%nExample:%n  java -jar mpc-cli.jar contacts lookup --help",
        subcommands = {BuildCommand.class, UpdateCommand.class, ServeCommand.class, LookupCommand.class})
public final class ContactsCommand implements Verb {
    @Override
    public Report run(Launch launch) {
        throw new IllegalArgumentException("name a command: contacts build, update, serve or lookup");
    }
}
