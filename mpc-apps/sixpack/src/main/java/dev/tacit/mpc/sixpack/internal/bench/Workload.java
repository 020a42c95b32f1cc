package dev.tacit.mpc.sixpack.internal.bench;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Attribute;
import dev.tacit.mpc.sixpack.internal.bgp.Community;
import dev.tacit.mpc.sixpack.internal.bgp.ExportPolicy;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.sixpack.internal.protocol.Change;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Mode;
import dev.tacit.mpc.sixpack.internal.protocol.Ranking;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * An invented exchange from a fixed seed, shaped like that of the thesis (6.9.2): most prefixes have one route, the mean
 * is 1.9 and the most 25, and members rank each other at random. A fifth of the routes have an export policy.
 */
public final class Workload {
    static final long ROUTE_SERVER_ASN = 64_496;

    private static final long FIRST_ASN = 100_000;
    private static final int MOST_ROUTES = 25;

    /** One member's route. */
    record Announcement(int member, Change.Announce change) {}

    final Mode mode;
    final List<Member> members;
    final List<List<Announcement>> table = new ArrayList<>();

    private final Random random = new Random(11);
    private final byte[][] ranks;
    private final int[] ports;

    /** Deals the members to so many proxies. */
    public Workload(int size, int proxies, int prefixes, Mode mode) {
        this.mode = mode;
        this.members = IntStream.range(0, size)
                .mapToObj(i -> new Member(
                        Address.parse("198.18." + i / 256 + "." + i % 256),
                        FIRST_ASN + i,
                        "proxy" + i * proxies / size))
                .toList();
        this.ports = random.ints(size, 0, Ranking.HIGHEST + 1).toArray();
        this.ranks = new byte[size][size];
        for (byte[] own : ranks) {
            for (int from = 0; from < size; from++) {
                own[from] = (byte) (1 + random.nextInt(Ranking.HIGHEST));
            }
        }
        for (int i = 0; i < prefixes; i++) {
            Prefix prefix = Prefix.of(new Address(false, (0x10000L + i) << 40, 0), 24);
            List<Announcement> routes = new ArrayList<>();
            random.ints(0, size)
                    .distinct()
                    .limit(Math.min(size, routeCount()))
                    .sorted()
                    .forEach(member -> routes.add(invent(member, prefix)));
            table.add(routes);
        }
    }

    static int numberOf(Member member) {
        return (int) (member.asn() - FIRST_ASN);
    }

    int port(Member member) {
        return ports[numberOf(member)];
    }

    Ranking ranking(Member member) {
        byte[] own = ranks[numberOf(member)];
        return (announcer, prefix, route) -> own[numberOf(announcer)];
    }

    /** Returns the routes of any prefix. */
    List<Announcement> anyPrefix() {
        return table.get(random.nextInt(table.size()));
    }

    /** Gives one of a prefix's routes a new path and policy, and returns it. */
    Announcement change(List<Announcement> routes) {
        int at = random.nextInt(routes.size());
        routes.set(at, invent(routes.get(at).member(), routes.get(at).change().prefix()));
        return routes.get(at);
    }

    /** Returns what a route server in the clear gives a member. */
    List<Route> expected(Member member, List<Announcement> routes) {
        byte[] own = ranks[numberOf(member)];
        return routes.stream()
                .filter(route -> route.member() != numberOf(member)
                        && route.change().policy().permits(member.asn()))
                .sorted(Comparator.comparingInt(
                        route -> mode == Mode.EXPORT_ALL ? 0 : -16 * own[route.member()] - ports[route.member()]))
                .limit(mode == Mode.EXPORT_ALL ? MOST_ROUTES : 1)
                .map(route -> route.change().route())
                .toList();
    }

    private int routeCount() {
        if (random.nextInt(100) < 58) {
            return 1;
        }
        if (random.nextInt(100) == 0) {
            return random.nextInt(6, MOST_ROUTES + 1);
        }
        int routes = 2;
        while (routes < MOST_ROUTES && random.nextBoolean()) {
            routes++;
        }
        return routes;
    }

    private Announcement invent(int member, Prefix prefix) {
        StringBuilder path = new StringBuilder().append(FIRST_ASN + member);
        random.ints(random.nextInt(5), 1, 60_000)
                .forEach(asn -> path.append(' ').append(asn));
        Route route = Route.of(
                AsPath.parse(path.toString()),
                List.of(
                        new Attribute(Attribute.TRANSITIVE, Attribute.ORIGIN, new byte[1]),
                        new Attribute(
                                Attribute.TRANSITIVE, Attribute.NEXT_HOP, Ints.toByteArray(0xc612_0000 + member))));
        int kind = random.nextInt(10);
        List<Community> tags = new ArrayList<>();
        if (kind < 2) {
            random.ints(3, 0, members.size())
                    .forEach(other -> tags.add(new Community.Large(ROUTE_SERVER_ASN, kind, FIRST_ASN + other)));
        }
        if (kind == 1) {
            tags.add(new Community.Large(ROUTE_SERVER_ASN, 0, 0));
        }
        return new Announcement(member, new Change.Announce(prefix, route, ExportPolicy.of(tags, ROUTE_SERVER_ASN)));
    }
}
