package dev.tacit.mpc.bgp.internal;

import com.google.common.io.MoreFiles;
import com.google.common.primitives.Longs;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Network;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiFunction;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Who an AS is, and its secrets. */
final class MemberOptions {
    @Option(names = "--network", paramLabel = "FILE", required = true, description = "The two servers' network.yaml.")
    private Path network;

    @Option(
            names = "--key",
            paramLabel = "ASn.key",
            required = true,
            description = "This AS's key, with ASn.crt beside it, as keygen makes them.")
    private Path key;

    @Option(
            names = "--relations",
            paramLabel = "AS-REL",
            required = true,
            description = "Its relations, in CAIDA's format. Other ASes' lines are ignored.")
    private Path relations;

    @Mixin
    private final PolicyOptions policyFiles = new PolicyOptions();

    /** Connects, and gives a role the AS's policy towards the neighbours that the servers know. */
    Report play(Options options, BiFunction<Member, Policy, Report> role) throws IOException {
        LinkFile links = LinkFile.read(relations);
        Identity identity = Identity.read(key, key.resolveSibling(MoreFiles.getNameWithoutExtension(key) + ".crt"));
        try (Member member = new Member(Network.read(network), identity, options)) {
            Member.Terms terms = member.terms();
            Policy policy = new Policy(terms.asn(), Longs.toArray(terms.neighbours()), links);
            policyFiles.apply(terms.algorithm(), Map.of(terms.asn(), policy), links);
            return role.apply(member, policy);
        }
    }
}
