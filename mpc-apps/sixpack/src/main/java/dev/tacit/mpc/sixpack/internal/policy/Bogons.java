package dev.tacit.mpc.sixpack.internal.policy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Range;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.util.List;
import java.util.stream.Stream;

/** Prefixes and AS numbers that IANA has set aside, and that have no place on the Internet. Immutable. */
record Bogons(List<Prefix> allowedPrefixes, List<Range<Long>> allowedAsns) {
    private static final ImmutableList<Prefix> PREFIXES = Stream.of(
                    "0.0.0.0/8",
                    "10.0.0.0/8",
                    "100.64.0.0/10",
                    "127.0.0.0/8",
                    "169.254.0.0/16",
                    "172.16.0.0/12",
                    "192.0.0.0/24",
                    "192.0.2.0/24",
                    "192.88.99.0/24",
                    "192.168.0.0/16",
                    "198.18.0.0/15",
                    "198.51.100.0/24",
                    "203.0.113.0/24",
                    "224.0.0.0/3",
                    "2001:2::/48",
                    "2001:10::/28",
                    "2001:db8::/32",
                    "2002::/16",
                    "3ffe::/16",
                    "3fff::/20")
            .map(Prefix::parse)
            .collect(ImmutableList.toImmutableList());
    private static final Prefix GLOBAL_UNICAST = Prefix.parse("2000::/3");
    private static final ImmutableList<Range<Long>> ASNS = ImmutableList.of(
            Range.singleton(0L),
            Range.singleton(23_456L),
            Range.closed(64_496L, 131_071L),
            Range.atLeast(4_200_000_000L));

    /** A default route counts as one. */
    boolean includes(Prefix prefix) {
        boolean special = prefix.length() == 0
                || prefix.ipv6() && !GLOBAL_UNICAST.covers(prefix)
                || PREFIXES.stream().anyMatch(bogon -> bogon.covers(prefix));
        return special && allowedPrefixes.stream().noneMatch(allowed -> allowed.covers(prefix));
    }

    boolean appearsIn(AsPath path) {
        return path.asns().anyMatch(asn -> within(ASNS, asn) && !within(allowedAsns, asn));
    }

    private static boolean within(List<Range<Long>> ranges, long asn) {
        return ranges.stream().anyMatch(range -> range.contains(asn));
    }
}
