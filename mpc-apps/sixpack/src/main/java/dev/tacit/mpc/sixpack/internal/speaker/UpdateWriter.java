package dev.tacit.mpc.sixpack.internal.speaker;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Chars;
import dev.tacit.mpc.sixpack.internal.bgp.Attribute;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Packs the prefixes of one family into UPDATE messages (RFC 4271, 4.3; RFC 4760; RFC 7911). */
record UpdateWriter(Family family, boolean addPath) {
    /** A prefix, and the id that tells its paths apart under add-path. */
    record Destination(Prefix prefix, int pathId) {}

    private static final int LENGTHS = 4;
    private static final int MULTIPROTOCOL_HEAD = 9;
    private static final int MAX_DESTINATION = Integer.BYTES + Prefix.MAX_BYTES;

    /** Returns whether a route can be sent at all. One that arrived as a full message may have no room for a path id. */
    boolean fits(Route route) {
        return family.fits(route.nextHop()) && room(attributes(route), route.nextHop()) >= MAX_DESTINATION;
    }

    List<byte[]> withdraw(List<Destination> destinations) {
        byte[] none = {};
        return Lists.transform(
                pack(destinations, room(none, none)),
                prefixes -> family == Family.IPV4
                        ? message(prefixes, none, none)
                        : message(none, multiprotocol(Attribute.MP_UNREACH_NLRI, prefixes), none));
    }

    List<byte[]> announce(Route route, List<Destination> destinations) {
        byte[] none = {};
        byte[] attributes = attributes(route);
        byte[] nextHop = route.nextHop();
        return Lists.transform(pack(destinations, room(attributes, nextHop)), prefixes -> {
            if (family == Family.IPV4) {
                return message(none, attributes, prefixes);
            }
            byte[] reach = Bytes.concat(new byte[] {(byte) nextHop.length}, nextHop, new byte[1], prefixes);
            // First, so that the prefixes can be found whatever follows (RFC 7606, 5.1).
            return message(none, Bytes.concat(multiprotocol(Attribute.MP_REACH_NLRI, reach), attributes), none);
        });
    }

    /** The path and the next hop are the announcer's own (RFC 7947, 2.2). */
    private byte[] attributes(Route route) {
        List<Attribute> all = new ArrayList<>(route.attributes());
        all.removeIf(attribute -> family == Family.IPV6 && attribute.type() == Attribute.NEXT_HOP);
        all.add(new Attribute(
                Attribute.TRANSITIVE, Attribute.AS_PATH, route.path().toBytes()));
        return Attribute.encode(all);
    }

    private int room(byte[] attributes, byte[] nextHop) {
        int multiprotocol = family == Family.IPV4 ? 0 : MULTIPROTOCOL_HEAD + nextHop.length;
        return Wire.MAX_MESSAGE - Wire.HEADER - LENGTHS - attributes.length - multiprotocol;
    }

    private byte[] multiprotocol(int type, byte[] rest) {
        byte[] value = Bytes.concat(new byte[] {0, (byte) family.afi, Family.UNICAST}, rest);
        return Attribute.encode(List.of(new Attribute(Attribute.OPTIONAL, type, value)));
    }

    private List<byte[]> pack(List<Destination> destinations, int room) {
        List<byte[]> fields = new ArrayList<>();
        ByteBuffer out = ByteBuffer.allocate(Math.min(room, destinations.size() * MAX_DESTINATION));
        for (Iterator<Destination> rest = destinations.iterator(); rest.hasNext(); ) {
            Destination next = rest.next();
            next.prefix().write(addPath ? out.putInt(next.pathId()) : out);
            if (!rest.hasNext() || out.remaining() < MAX_DESTINATION) {
                fields.add(Arrays.copyOf(out.array(), out.position()));
                out.clear();
            }
        }
        return fields;
    }

    private static byte[] message(byte[] withdrawn, byte[] attributes, byte[] announced) {
        return Wire.message(
                Wire.UPDATE,
                Bytes.concat(
                        Chars.toByteArray((char) withdrawn.length),
                        withdrawn,
                        Chars.toByteArray((char) attributes.length),
                        attributes,
                        announced));
    }
}
