package dev.tacit.mpc.sixpack.internal.service;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Messages;
import dev.tacit.mpc.spi.Channel;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps two operators' lists of members compared. Both servers call in step. For one thread. */
final class Consensus {
    private static final byte[] UNCHANGED = {};

    private final Channel other;
    private final Consumer<String> log;
    private Membership ours = new Membership(Map.of());
    private Membership theirs = ours;
    private Membership common = ours;

    Consensus(Session session, Consumer<String> log) {
        this.other = session.channel(Party.of(1 - session.me().index()), "members");
        this.log = log;
    }

    /** Returns the members that both operators list now. No list is empty, so an empty message says "as before". */
    Membership agree(Membership own) {
        boolean changed = !own.equals(ours);
        ours = own;
        other.send(changed ? own.encode() : UNCHANGED);
        Membership news = Messages.receive(other, Membership.MAX_BYTES, Membership::read);
        if (!news.certificates().isEmpty()) {
            theirs = news;
            changed = true;
        }
        if (changed) {
            common = ours.commonWith(theirs);
            Set<Address> admitted =
                    common.certificates().keySet().stream().map(Member::address).collect(Collectors.toSet());
            Stream.concat(ours.certificates().keySet().stream(), theirs.certificates().keySet().stream())
                    .map(Member::address)
                    .filter(address -> !admitted.contains(address))
                    .distinct()
                    .forEach(address -> log.accept(address
                            + " is no member until both operators list it with the same AS, party and certificate."));
        }
        return common;
    }
}
