package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.app.Verb;
import picocli.CommandLine.Command;

/** The roles of private route computation. */
@Command(
        name = "bgp",
        description = "Run the two servers that compute BGP routes, or use them as an AS.",
        footer = "%nExample:%n  java -jar mpc-cli.jar bgp route --help",
        subcommands = {ServerCommand.class, ShareCommand.class, RouteCommand.class})
public final class BgpCommand implements Verb {}
