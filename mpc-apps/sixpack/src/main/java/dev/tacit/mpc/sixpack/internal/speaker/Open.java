package dev.tacit.mpc.sixpack.internal.speaker;

import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u16;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u32;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.sixpack.internal.bgp.Capability;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a router's OPEN message says (RFC 4271, 4.2).
 *
 * @param addPath the families for which it takes several paths (RFC 7911)
 */
record Open(int holdSeconds, Set<Family> families, Set<Family> addPath) {
    private static final int VERSION = 4;
    private static final int AS_TRANS = 23456;
    private static final int RECEIVE = 1;
    private static final int SEND = 2;

    /** Returns the proxy's own message. Its identifier is its AS number, which RFC 6286 allows. */
    static byte[] encode(long asn, int holdSeconds, boolean addPath) {
        ByteArrayDataOutput offers = ByteStreams.newDataOutput();
        ByteArrayDataOutput paths = ByteStreams.newDataOutput();
        for (Family family : Family.values()) {
            offers.write(capability(Capability.MULTIPROTOCOL, Ints.toByteArray(family.afi << 16 | Family.UNICAST)));
            paths.writeInt(family.afi << 16 | Family.UNICAST << 8 | SEND);
        }
        offers.write(capability(Capability.ROUTE_REFRESH, new byte[0]));
        offers.write(fourByteAsn(asn));
        if (addPath) {
            offers.write(capability(Capability.ADD_PATH, paths.toByteArray()));
        }
        byte[] parameter = capability(Capability.PARAMETER, offers.toByteArray());
        ByteBuffer body = ByteBuffer.allocate(10 + parameter.length)
                .put((byte) VERSION)
                .putChar((char) (asn > 0xffff ? AS_TRANS : asn))
                .putChar((char) holdSeconds)
                .putInt((int) asn)
                .put((byte) parameter.length)
                .put(parameter);
        return Wire.message(Wire.OPEN, body.array());
    }

    /** Reads a body, and checks it as in 6.2. */
    static Open read(ByteBuffer in, long expectedAsn) {
        try {
            if (u8(in) != VERSION) {
                throw error(1, "the router does not speak BGP-4", (byte) 0, (byte) VERSION);
            }
            in.getChar(); // The capability has the whole AS number.
            int holdSeconds = u16(in);
            if (holdSeconds == 1 || holdSeconds == 2) {
                throw error(6, "the router's hold time is under 3 s");
            }
            if (in.getInt() == 0) {
                throw error(3, "the router's identifier is zero");
            }
            return negotiate(holdSeconds, Capability.readAll(in), expectedAsn);
        } catch (BufferUnderflowException e) {
            throw error(0, "the router's OPEN is malformed");
        }
    }

    private static Open negotiate(int holdSeconds, List<Capability> capabilities, long expectedAsn) {
        Set<Family> families = new HashSet<>();
        Set<Family> addPath = new HashSet<>();
        boolean multiprotocol = false;
        long asn = -1;
        for (Capability capability : capabilities) {
            ByteBuffer value = capability.value();
            if (capability.code() == Capability.OTHER_PARAMETER) {
                throw error(4, "the router's OPEN has a parameter of no known type");
            } else if (capability.code() == Capability.FOUR_BYTE_ASNS) {
                asn = u32(value);
            } else if (capability.code() == Capability.MULTIPROTOCOL) {
                multiprotocol = true;
                Family.of(u16(value), u16(value) & 0xff).ifPresent(families::add);
            }
            while (capability.code() == Capability.ADD_PATH && value.hasRemaining()) {
                Optional<Family> family = Family.of(u16(value), u8(value));
                if ((u8(value) & RECEIVE) != 0) {
                    family.ifPresent(addPath::add);
                }
            }
        }
        if (asn < 0) {
            throw error(7, "the router does not offer 4-byte AS numbers; turn them on", fourByteAsn(expectedAsn));
        }
        if (asn != expectedAsn) {
            throw error(2, "the router is in AS" + asn + " and the exchange lists AS" + expectedAsn);
        }
        return new Open(holdSeconds, multiprotocol ? families : Set.of(Family.IPV4), addPath);
    }

    private static byte[] fourByteAsn(long asn) {
        return capability(Capability.FOUR_BYTE_ASNS, Ints.toByteArray((int) asn));
    }

    private static byte[] capability(int code, byte[] value) {
        return Bytes.concat(new byte[] {(byte) code, (byte) value.length}, value);
    }

    private static Notification error(int subcode, String problem, byte... data) {
        return new Notification(Notification.OPEN_ERROR, subcode, problem, data);
    }
}
