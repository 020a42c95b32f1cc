package dev.tacit.mpc.sixpack.internal.policy;

import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Ranking;
import java.util.List;
import java.util.function.Predicate;

/** How a member ranks and filters what it is offered. It never leaves the proxy. Immutable. */
public final class ImportPolicy {
    /** Drops bogons, and prefers shorter paths. */
    public static final ImportPolicy DEFAULT = new ImportPolicy(new Bogons(List.of(), List.of()), Roas.NONE, List.of());

    /** Of a message's 4,096 bytes, what its headers, a next hop and one prefix leave. */
    private static final int MAX_ROUTE_BYTES = 4000;

    /** A rank, 0 to drop, and its reason in words that complete "because". */
    public record Verdict(int rank, String reason) {
        @Override
        public String toString() {
            return "a private verdict";
        }
    }

    /** Applies if one condition of each kind holds. A kind without conditions always does. */
    record Rule(
            List<Predicate<Member>> neighbours,
            List<Predicate<Prefix>> prefixes,
            List<Predicate<AsPath>> paths,
            Verdict verdict) {
        boolean matches(Member from, Prefix prefix, AsPath path) {
            return holds(neighbours, from) && holds(prefixes, prefix) && holds(paths, path);
        }

        private static <T> boolean holds(List<Predicate<T>> conditions, T value) {
            return conditions.isEmpty() || conditions.stream().anyMatch(condition -> condition.test(value));
        }
    }

    private final Bogons bogons;
    private final Roas roas;
    private final List<Rule> rules;

    ImportPolicy(Bogons bogons, Roas roas, List<Rule> rules) {
        this.bogons = bogons;
        this.roas = roas;
        this.rules = rules;
    }

    /** Returns a member's verdict on a route. One that its router could not use is dropped, or it might win and hide the others. */
    public Verdict judge(Member me, Member from, Prefix prefix, Route route) {
        Verdict ruled = judge(from, prefix, route.path());
        boolean foreign = !route.path().startsWith(from.asn());
        boolean loop = route.path().asns().anyMatch(asn -> asn == me.asn());
        if (route.toBytes().length > MAX_ROUTE_BYTES) {
            return new Verdict(0, "its attributes leave no room in a BGP message");
        }
        if (foreign || loop) {
            return new Verdict(
                    0, foreign ? "its path does not start with its announcer's AS" : "its path has your own AS");
        }
        return ruled;
    }

    /** No rule saves a bogon or an invalid route, and the first that matches counts. */
    Verdict judge(Member from, Prefix prefix, AsPath path) {
        // No check is skipped for an earlier one's outcome, or the decoy of a denied route would be judged sooner.
        boolean bogonPrefix = bogons.includes(prefix);
        boolean bogonPath = bogons.appearsIn(path);
        boolean invalid = roas.isInvalid(prefix, path);
        Verdict ranked = rules.stream()
                .filter(rule -> rule.matches(from, prefix, path))
                .map(Rule::verdict)
                .findFirst()
                .orElseGet(() -> new Verdict(Ranking.byLength(path), "of the length of its path"));
        if (bogonPrefix || bogonPath) {
            return new Verdict(0, bogonPrefix ? "the prefix is a bogon" : "its path has a bogon AS number");
        }
        return invalid ? new Verdict(0, "it is RPKI-invalid") : ranked;
    }
}
