package dev.tacit.mpc.sixpack.internal.input;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.take;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u16;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u32;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u8;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Attribute;
import dev.tacit.mpc.sixpack.internal.bgp.Capability;
import dev.tacit.mpc.sixpack.internal.bgp.Community;
import dev.tacit.mpc.sixpack.internal.bgp.Event;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Turns BGP messages into events for IPv4 and IPv6 unicast (RFC 4271, RFC 4760, RFC 7911). */
final class BgpMessages {
    /** Who sent a message, and how its record says that it is encoded. */
    record Sender(Address peer, long asn, boolean fourByteAsns, boolean pathIds) {}

    private record Destination(Prefix prefix, long pathId) {}

    static final int AFI_IPV4 = 1;
    static final int AFI_IPV6 = 2;

    private static final int SAFI_UNICAST = 1;
    private static final int HEADER = 19;
    private static final int OPEN = 1;
    private static final int UPDATE = 2;

    private final Consumer<Event> sink;
    private final Runnable onOtherFamily;
    private final Set<Address> offeredPathIds = new HashSet<>();

    BgpMessages(Consumer<Event> sink, Runnable onOtherFamily) {
        this.sink = sink;
        this.onOtherFamily = onOtherFamily;
    }

    void read(Sender sender, ByteBuffer in) {
        long marker = in.getLong();
        checkArgument((marker & in.getLong()) == -1, "the BGP message lacks its marker");
        int length = u16(in);
        int type = u8(in);
        checkArgument(length == HEADER + in.remaining(), "the BGP message and its record differ in length");
        if (type == UPDATE) {
            update(sender, in);
        } else if (type == OPEN) {
            open(sender.peer(), in);
        }
    }

    private void open(Address peer, ByteBuffer in) {
        offeredPathIds.remove(peer);
        take(in, 9); // Version, AS, hold time and identifier.
        if (Capability.readAll(in).stream().anyMatch(capability -> capability.code() == Capability.ADD_PATH)) {
            offeredPathIds.add(peer);
        }
    }

    private void update(Sender sender, ByteBuffer in) {
        List<Destination> withdrawn = destinations(sender, take(in, u16(in)), false);
        PathAttributes attributes = new PathAttributes(take(in, u16(in)), sender.fourByteAsns());
        List<Destination> announced = destinations(sender, in, false);
        attributes
                .value(Attribute.MP_UNREACH_NLRI)
                .ifPresent(value -> withdrawn.addAll(multiprotocol(sender, value, false)));
        attributes
                .value(Attribute.MP_REACH_NLRI)
                .ifPresent(value -> announced.addAll(multiprotocol(sender, value, true)));
        AsPath path = attributes.path();
        List<Community> communities = attributes.communities();
        withdrawn.forEach(
                to -> sink.accept(new Event.Withdrawn(sender.peer(), sender.asn(), to.prefix(), to.pathId())));
        announced.forEach(to -> sink.accept(
                new Event.Announced(sender.peer(), sender.asn(), to.prefix(), to.pathId(), path, communities)));
    }

    private List<Destination> multiprotocol(Sender sender, ByteBuffer in, boolean hasNextHop) {
        int afi = u16(in);
        if (u8(in) != SAFI_UNICAST || afi != AFI_IPV4 && afi != AFI_IPV6) {
            onOtherFamily.run();
            return List.of();
        }
        if (hasNextHop) {
            take(in, u8(in) + 1); // With the reserved byte.
        }
        return destinations(sender, in, afi == AFI_IPV6);
    }

    /**
     * Some routers log add-path messages in plain records. Read without ids, those are malformed or repeat the default
     * route, an id's zero bytes each passing for one. They are read with ids only if the peer's OPEN had the capability.
     */
    private List<Destination> destinations(Sender sender, ByteBuffer in, boolean ipv6) {
        try {
            List<Destination> found = nlri(in.duplicate(), ipv6, sender.pathIds());
            checkArgument(
                    sender.pathIds()
                            || found.stream()
                                            .filter(to -> to.prefix().length() == 0)
                                            .count()
                                    < 2,
                    "its prefixes seem to have path ids, which its subtype does not allow");
            return found;
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            if (!offeredPathIds.contains(sender.peer())) {
                throw e;
            }
            return nlri(in, ipv6, true);
        }
    }

    private static List<Destination> nlri(ByteBuffer in, boolean ipv6, boolean pathIds) {
        List<Destination> found = new ArrayList<>();
        while (in.hasRemaining()) {
            long pathId = pathIds ? u32(in) : 0;
            found.add(new Destination(Prefix.read(in, ipv6), pathId));
        }
        return found;
    }
}
