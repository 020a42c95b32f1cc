package dev.tacit.mpc.sixpack.internal.speaker;

import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.util.Optional;
import java.util.stream.Stream;

/** IPv4 or IPv6 unicast (RFC 4760). */
enum Family {
    IPV4(1),
    IPV6(2);

    static final int UNICAST = 1;

    final int afi;

    Family(int afi) {
        this.afi = afi;
    }

    static Family of(Prefix prefix) {
        return prefix.ipv6() ? IPV6 : IPV4;
    }

    static Optional<Family> of(int afi, int safi) {
        return Stream.of(values())
                .filter(family -> family.afi == afi && safi == UNICAST)
                .findFirst();
    }

    /** An IPv6 next hop may have a link-local address after it (RFC 2545). */
    boolean fits(byte[] nextHop) {
        return this == IPV4 ? nextHop.length == 4 : nextHop.length == 16 || nextHop.length == 32;
    }
}
