package dev.tacit.mpc.sixpack.internal.bgp;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A destination network, with its host bits zero. It holds no {@link Address} because tables keep millions of it. */
public record Prefix(boolean ipv6, long high, long low, short length) implements Comparable<Prefix> {
    /** The most bytes that {@link #write} takes. */
    public static final int MAX_BYTES = 17;

    /** Returns the network of a length around an address. */
    public static Prefix of(Address address, int length) {
        checkLength(address.ipv6(), length);
        return new Prefix(
                address.ipv6(), address.high() & mask(length), address.low() & mask(length - 64), (short) length);
    }

    /** Parses {@code address/length}. */
    public static Prefix parse(String text) {
        int slash = text.indexOf('/');
        Integer length = slash < 0 ? null : Ints.tryParse(text.substring(slash + 1));
        if (length == null) {
            throw new IllegalArgumentException("'" + text + "' is not a prefix such as 192.0.2.0/24");
        }
        return of(Address.parse(text.substring(0, slash)), length);
    }

    /** Reads a length and just enough bytes for it (RFC 4271, 4.3). */
    public static Prefix read(ByteBuffer in, boolean ipv6) {
        int length = Byte.toUnsignedInt(in.get());
        checkLength(ipv6, length);
        long[] words = new long[2];
        for (int bit = 0; bit < length; bit += 8) {
            words[bit / 64] |= Byte.toUnsignedLong(in.get()) << 56 - bit % 64;
        }
        return of(new Address(ipv6, words[0], words[1]), length);
    }

    /** Writes what {@link #read} reads. */
    public void write(ByteBuffer out) {
        out.put((byte) length);
        for (int bit = 0; bit < length; bit += 8) {
            out.put((byte) ((bit < 64 ? high : low) >>> 56 - bit % 64));
        }
    }

    /** Returns the network of a length around this one. */
    public Prefix shortenedTo(int bits) {
        return of(address(), bits);
    }

    /** Returns whether another is this one or lies within it. */
    public boolean covers(Prefix other) {
        return ipv6 == other.ipv6 && length <= other.length && equals(other.shortenedTo(length));
    }

    @Override
    public int compareTo(Prefix other) {
        int order = address().compareTo(other.address());
        return order != 0 ? order : length - other.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Prefix that
                && high == that.high
                && low == that.low
                && length == that.length
                && ipv6 == that.ipv6;
    }

    /** Mixed, since prefixes differ in few bits and hash tables look at the lowest. */
    @Override
    public int hashCode() {
        long mixed = (high ^ high >>> 32 ^ length) * 0x9e37_79b9_7f4a_7c15L + low;
        return (int) ((mixed ^ mixed >>> 32) * 0x9e37_79b9_7f4a_7c15L >>> 32);
    }

    @Override
    public String toString() {
        return address() + "/" + length;
    }

    private Address address() {
        return new Address(ipv6, high, low);
    }

    private static void checkLength(boolean ipv6, int length) {
        checkArgument(
                length >= 0 && length <= 8 * Address.size(ipv6),
                "an %s prefix cannot have %s bits",
                ipv6 ? "IPv6" : "IPv4",
                length);
    }

    private static long mask(int bits) {
        return bits <= 0 ? 0 : -1L << 64 - Math.min(bits, 64);
    }
}
