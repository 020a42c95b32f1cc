package dev.tacit.mpc.sixpack.internal.bgp;

import static dev.tacit.mpc.sixpack.internal.bgp.Octets.take;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u16;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One path attribute (RFC 4271, 4.3). The flags leave out how the length is encoded. */
public record Attribute(int flags, int type, byte[] value) {
    public static final int OPTIONAL = 0x80;
    public static final int TRANSITIVE = 0x40;
    public static final int PARTIAL = 0x20;

    public static final int ORIGIN = 1;
    public static final int AS_PATH = 2;
    public static final int NEXT_HOP = 3;
    public static final int MULTI_EXIT_DISC = 4;
    public static final int LOCAL_PREF = 5;
    public static final int ATOMIC_AGGREGATE = 6;
    public static final int AGGREGATOR = 7;
    public static final int COMMUNITIES = 8;
    public static final int ORIGINATOR_ID = 9;
    public static final int CLUSTER_LIST = 10;
    public static final int MP_REACH_NLRI = 14;
    public static final int MP_UNREACH_NLRI = 15;
    public static final int EXTENDED_COMMUNITIES = 16;
    public static final int AS4_PATH = 17;
    public static final int AS4_AGGREGATOR = 18;
    public static final int IPV6_EXTENDED_COMMUNITIES = 25;
    public static final int LARGE_COMMUNITIES = 32;

    private static final int EXTENDED_LENGTH = 0x10;

    /** Reads flags, type, length and value. */
    public static Attribute read(ByteBuffer in) {
        int flags = u8(in);
        int type = u8(in);
        ByteBuffer part = take(in, (flags & EXTENDED_LENGTH) != 0 ? u16(in) : u8(in));
        byte[] value = new byte[part.remaining()];
        part.get(value);
        return new Attribute(flags & (OPTIONAL | TRANSITIVE | PARTIAL), type, value);
    }

    /** Returns some attributes as they stand in a message, by type. */
    public static byte[] encode(Collection<Attribute> attributes) {
        ByteBuffer out = ByteBuffer.allocate(
                attributes.stream().mapToInt(Attribute::size).sum());
        attributes.stream().sorted(Comparator.comparingInt(Attribute::type)).forEach(attribute -> attribute.write(out));
        return out.array();
    }

    private int size() {
        return value.length + (value.length > 0xff ? 4 : 3);
    }

    private void write(ByteBuffer out) {
        if (value.length > 0xff) {
            out.put((byte) (flags | EXTENDED_LENGTH)).put((byte) type).putChar((char) value.length);
        } else {
            out.put((byte) flags).put((byte) type).put((byte) value.length);
        }
        out.put(value);
    }

    /** Returns the communities in it, which other types have none of. */
    public List<Community> communities() {
        List<Community> communities = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(value);
        while (type == COMMUNITIES && in.hasRemaining()) {
            communities.add(new Community.Standard(u16(in), u16(in)));
        }
        while (type == LARGE_COMMUNITIES && in.hasRemaining()) {
            communities.add(new Community.Large(Octets.u32(in), Octets.u32(in), Octets.u32(in)));
        }
        return communities;
    }

    /** Returns it without some communities, or empty if it had no others. */
    public Optional<Attribute> without(Predicate<Community> unwanted) {
        List<Community> communities = communities();
        if (communities.isEmpty()) {
            return Optional.of(this);
        }
        int size = value.length / communities.size();
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        for (int i = 0; i < communities.size(); i++) {
            if (!unwanted.test(communities.get(i))) {
                kept.write(value, i * size, size);
            }
        }
        return kept.size() == 0 ? Optional.empty() : Optional.of(new Attribute(flags, type, kept.toByteArray()));
    }
}
