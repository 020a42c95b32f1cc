package dev.tacit.mpc.sixpack.internal.speaker;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.take;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u16;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u8;

import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Attribute;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A router's UPDATE, read with the error handling of RFC 7606: a malformed attribute costs the routes that have it, and
 * only prefixes that cannot be found cost the session.
 */
public final class UpdateMessage {
    private record Reach(Family family, byte[] nextHop, List<Prefix> prefixes) {}

    private final Set<Family> families;
    private final List<Prefix> withdrawn = new ArrayList<>();
    private final Map<Route, List<Prefix>> announced = new LinkedHashMap<>();
    private final List<Reach> reaches = new ArrayList<>();
    private final Map<Integer, Attribute> kept = new HashMap<>();
    private final Set<Integer> seen = new HashSet<>();
    private boolean malformed;

    /** Reads a body. Prefixes of a family that was not negotiated are left out. */
    UpdateMessage(ByteBuffer in, Set<Family> families) {
        this.families = families;
        ByteBuffer gone;
        ByteBuffer attributes;
        try {
            gone = take(in, u16(in));
            attributes = take(in, u16(in));
        } catch (BufferUnderflowException e) {
            throw new Notification(Notification.UPDATE_ERROR, 1, "an UPDATE has lengths that do not add up");
        }
        boolean classic = in.hasRemaining();
        try {
            withdrawn.addAll(prefixes(gone, Family.IPV4));
            readAttributes(attributes, classic);
            Attribute nextHop = kept.remove(Attribute.NEXT_HOP);
            if (classic) {
                reaches.add(new Reach(
                        Family.IPV4, nextHop == null ? new byte[0] : nextHop.value(), prefixes(in, Family.IPV4)));
            }
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw new Notification(Notification.UPDATE_ERROR, 10, "an UPDATE has a malformed prefix");
        }
        if (malformed && !classic && !seen.contains(Attribute.MP_REACH_NLRI)) {
            // Its prefixes may be in the part that could not be read (5.2).
            throw new Notification(Notification.UPDATE_ERROR, 1, "an UPDATE has malformed attributes and no prefix");
        }
        if (!reaches.isEmpty()) {
            assemble();
        }
    }

    /** Returns the prefixes that are withdrawn, or treated so. They come before the announced ones. */
    public List<Prefix> withdrawn() {
        return withdrawn;
    }

    /** Returns the routes, each with its prefixes. */
    public Map<Route, List<Prefix>> announced() {
        return announced;
    }

    /** Returns whether routes were treated as withdrawn. */
    public boolean isMalformed() {
        return malformed;
    }

    static Notification error(int subcode, String problem, Attribute culprit) {
        return new Notification(
                Notification.UPDATE_ERROR, subcode, "an UPDATE " + problem, Attribute.encode(List.of(culprit)));
    }

    private void readAttributes(ByteBuffer in, boolean classic) {
        while (in.hasRemaining()) {
            int type = in.remaining() > 1 ? Byte.toUnsignedInt(in.get(in.position() + 1)) : 0;
            boolean multiprotocol = type == Attribute.MP_REACH_NLRI || type == Attribute.MP_UNREACH_NLRI;
            Attribute attribute;
            try {
                attribute = Attribute.read(in);
            } catch (BufferUnderflowException e) {
                if (multiprotocol) {
                    throw new Notification(Notification.UPDATE_ERROR, 1, "an UPDATE has prefixes that are cut off");
                }
                malformed = true;
                return;
            }
            boolean first = seen.add(type);
            if (multiprotocol && !first) {
                throw new Notification(Notification.UPDATE_ERROR, 1, "an UPDATE repeats a multiprotocol attribute");
            } else if (multiprotocol) {
                readMultiprotocol(attribute);
            } else if (first && (classic || type != Attribute.NEXT_HOP)) {
                AttributeRule rule = AttributeRule.of(attribute);
                malformed |= rule == AttributeRule.TREAT_AS_WITHDRAW;
                if (rule == AttributeRule.KEEP) {
                    kept.put(type, attribute);
                }
            }
        }
    }

    private void readMultiprotocol(Attribute attribute) {
        ByteBuffer in = ByteBuffer.wrap(attribute.value());
        try {
            checkArgument((attribute.flags() & ~Attribute.PARTIAL) == Attribute.OPTIONAL);
            Optional<Family> family = Family.of(u16(in), u8(in)).filter(families::contains);
            if (family.isPresent() && attribute.type() == Attribute.MP_UNREACH_NLRI) {
                withdrawn.addAll(prefixes(in, family.get()));
            } else if (family.isPresent()) {
                byte[] nextHop = new byte[u8(in)];
                in.get(nextHop).get();
                checkArgument(family.get().fits(nextHop));
                reaches.add(new Reach(family.get(), nextHop, prefixes(in, family.get())));
            }
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw error(9, "has a malformed multiprotocol attribute", attribute);
        }
    }

    private void assemble() {
        Optional<AsPath> path =
                Optional.ofNullable(kept.remove(Attribute.AS_PATH)).flatMap(UpdateMessage::path);
        malformed |= path.isEmpty()
                || !kept.containsKey(Attribute.ORIGIN)
                || reaches.stream().anyMatch(reach -> !isHost(reach));
        for (Reach reach : reaches) {
            if (malformed) {
                withdrawn.addAll(reach.prefixes());
            } else {
                kept.put(Attribute.NEXT_HOP, new Attribute(Attribute.TRANSITIVE, Attribute.NEXT_HOP, reach.nextHop()));
                announced
                        .computeIfAbsent(Route.of(path.orElseThrow(), kept.values()), route -> new ArrayList<>())
                        .addAll(reach.prefixes());
            }
        }
    }

    /** Passed on, a next hop that no host can have might end other members' sessions. */
    private static boolean isHost(Reach reach) {
        byte[] nextHop = reach.nextHop();
        return reach.family().fits(nextHop)
                && !Arrays.equals(nextHop, new byte[nextHop.length])
                && Byte.toUnsignedInt(nextHop[0]) < (reach.family() == Family.IPV4 ? 224 : 0xff);
    }

    private static Optional<AsPath> path(Attribute attribute) {
        try {
            return Optional.of(AsPath.read(ByteBuffer.wrap(attribute.value()), true))
                    .filter(AsPath::isExternal);
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            return Optional.empty();
        }
    }

    private List<Prefix> prefixes(ByteBuffer in, Family family) {
        List<Prefix> prefixes = new ArrayList<>();
        while (in.hasRemaining()) {
            prefixes.add(Prefix.read(in, family == Family.IPV6));
        }
        return families.contains(family) ? prefixes : List.of();
    }
}
