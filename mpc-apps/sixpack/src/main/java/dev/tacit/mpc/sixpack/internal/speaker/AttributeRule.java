package dev.tacit.mpc.sixpack.internal.speaker;

import static dev.tacit.mpc.sixpack.internal.bgp.Attribute.OPTIONAL;
import static dev.tacit.mpc.sixpack.internal.bgp.Attribute.TRANSITIVE;

import com.google.common.primitives.Ints;
import dev.tacit.mpc.sixpack.internal.bgp.Attribute;

/** What becomes of an attribute from another AS (RFC 7606, 3 and 7; RFC 8092, 6). */
enum AttributeRule {
    /** It goes on unchanged, also if it is unknown or not transitive (RFC 7947, 2.2). */
    KEEP,
    DISCARD,
    TREAT_AS_WITHDRAW;

    static AttributeRule of(Attribute attribute) {
        int length = attribute.value().length;
        int flags = attribute.flags() & (OPTIONAL | TRANSITIVE);
        boolean wellKnown = flags == TRANSITIVE;
        boolean list = flags == (OPTIONAL | TRANSITIVE) && length > 0;
        return switch (attribute.type()) {
            case Attribute.ORIGIN ->
                keepIf(wellKnown && length == 1 && Byte.toUnsignedInt(attribute.value()[0]) <= 2);
            case Attribute.AS_PATH -> keepIf(wellKnown);
            case Attribute.NEXT_HOP -> keepIf(wellKnown && length == 4);
            case Attribute.MULTI_EXIT_DISC -> keepIf(flags == OPTIONAL && length == 4);
            case Attribute.ATOMIC_AGGREGATE -> wellKnown && length == 0 ? KEEP : DISCARD;
            case Attribute.AGGREGATOR ->
                list && length == 8 && Ints.fromByteArray(attribute.value()) != 0 ? KEEP : DISCARD;
            case Attribute.COMMUNITIES -> keepIf(list && length % 4 == 0);
            case Attribute.EXTENDED_COMMUNITIES -> keepIf(list && length % 8 == 0);
            case Attribute.IPV6_EXTENDED_COMMUNITIES -> keepIf(list && length % 20 == 0);
            case Attribute.LARGE_COMMUNITIES -> keepIf(list && length % 12 == 0);
            case Attribute.LOCAL_PREF,
                    Attribute.ORIGINATOR_ID,
                    Attribute.CLUSTER_LIST,
                    Attribute.AS4_PATH,
                    Attribute.AS4_AGGREGATOR -> DISCARD;
            default -> {
                if ((flags & OPTIONAL) == 0) {
                    throw UpdateMessage.error(2, "has a well-known attribute of no known type", attribute);
                }
                yield KEEP;
            }
        };
    }

    private static AttributeRule keepIf(boolean wellFormed) {
        return wellFormed ? KEEP : TREAT_AS_WITHDRAW;
    }
}
