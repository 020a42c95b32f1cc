package dev.tacit.mpc.sixpack.internal.service;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.sixpack.internal.policy.ImportPolicy;
import dev.tacit.mpc.sixpack.internal.protocol.Exchange;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.MemberProxy;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Offer;
import dev.tacit.mpc.sixpack.internal.speaker.Neighbour;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells a proxy's members what they were offered for one prefix, and why one route won. */
final class Explanation {
    private final Prefix prefix;
    private final ImportPolicy policy;
    private final List<String> lines = new ArrayList<>();

    private Explanation(Prefix prefix, ImportPolicy policy) {
        this.prefix = prefix;
        this.policy = policy;
    }

    static Report of(Prefix prefix, Collection<Port> ports, Optional<MemberProxy> proxy, ImportPolicy policy) {
        Explanation text = new Explanation(prefix, policy);
        if (proxy.isEmpty()) {
            text.lines.add("The proxy is not connected to the servers.");
        }
        List<Map<String, ?>> members = new ArrayList<>();
        for (Port port : ImmutableList.sortedCopyOf(
                Comparator.comparing((Port each) -> each.member().address()), ports)) {
            members.add(text.member(port, proxy));
        }
        return Report.of(
                ImmutableMap.of("prefix", prefix.toString(), "connected", proxy.isPresent(), "members", members),
                text.lines);
    }

    private Map<String, ?> member(Port port, Optional<MemberProxy> proxy) {
        Member me = port.member();
        List<Offer> offers =
                proxy.map(connected -> connected.offers(me, prefix)).orElse(List.of());
        List<Address> inUse = Lists.transform(port.rib().choices(prefix), Neighbour.Choice::from);
        lines.add(prefix + " for " + me + (port.isEstablished() ? ":" : ", whose router is not connected:"));
        List<Map<String, ?>> told = new ArrayList<>();
        offers.forEach(
                offer -> told.add(offer(me, offer, inUse.contains(offer.from().address()))));
        String outcome;
        if (port.rib().retained().contains(prefix)) {
            outcome = "The router keeps what it had from " + Joiner.on(", ").join(inUse) + " for the grace time.";
        } else if (proxy.isPresent() && !proxy.get().isDecided(prefix)) {
            outcome = "The servers are selecting; ask again.";
        } else {
            outcome = proxy.map(connected -> outcome(offers, connected.exchange()))
                    .orElse("The router has no route.");
        }
        lines.add("  " + outcome);
        return ImmutableMap.of(
                "member",
                me.address().toString(),
                "offers",
                told,
                "inUse",
                inUse.stream().map(Address::toString).toList(),
                "outcome",
                outcome);
    }

    private Map<String, ?> offer(Member me, Offer offer, boolean inUse) {
        Map<String, Object> told = new LinkedHashMap<>();
        told.put("from", offer.from().address().toString());
        told.put("asn", offer.from().asn());
        told.put("exported", offer.route().isPresent());
        String lead = (inUse ? "* " : "  ") + offer.from() + ": ";
        if (offer.route().isEmpty()) {
            lines.add(lead + (offer.from().asn() == me.asn() ? "your own AS's route" : "not exported to you"));
            return told;
        }
        Route route = offer.route().get();
        ImportPolicy.Verdict verdict = policy.judge(me, offer.from(), prefix, route);
        String nextHop =
                Address.read(ByteBuffer.wrap(route.nextHop()), prefix.ipv6()).toString();
        told.put("asPath", route.path().spelled());
        told.put("nextHop", nextHop);
        told.put("rank", verdict.rank());
        told.put("because", verdict.reason());
        lines.add(lead + "path " + route.path().spelled() + ", next hop " + nextHop + ", "
                + (verdict.rank() == 0 ? "dropped" : "rank " + verdict.rank()) + " because " + verdict.reason());
        return told;
    }

    private static String outcome(List<Offer> offers, Exchange exchange) {
        Optional<Offer> winner = offers.stream().filter(Offer::held).findFirst();
        if (winner.isEmpty()) {
            return offers.isEmpty() ? "Nobody announces exactly this prefix." : "No route is usable.";
        }
        if (exchange.mode() == Mode.EXPORT_ALL) {
            return "The router gets every route marked *, or without add-path the first of the highest rank.";
        }
        List<Offer> usable = offers.stream().filter(offer -> offer.rank() > 0).toList();
        String won = winner.get().from() + " won ";
        if (usable.size() == 1) {
            return won + "as the only usable route.";
        }
        List<Offer> tied = usable.stream()
                .filter(offer -> offer.rank() == winner.get().rank())
                .toList();
        if (tied.size() == 1) {
            return won + "by the highest rank.";
        }
        return won + "a tie of ranks " + (exchange.stable() ? "as the route in use, or else " : "")
                + "by the exchange's port preferences"
                + (tied.get(0).held() ? ", or where those are equal by the lowest AS number and address." : ".");
    }
}
