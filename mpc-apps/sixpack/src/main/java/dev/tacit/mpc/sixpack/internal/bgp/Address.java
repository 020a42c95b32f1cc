package dev.tacit.mpc.sixpack.internal.bgp;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.net.InetAddresses;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;

/** An IP address, left-aligned in 128 bits. Unlike the JDK's, it keeps an IPv4-mapped address apart from IPv4. */
public record Address(boolean ipv6, long high, long low) implements Comparable<Address> {
    /** Returns the length of a family's addresses in bytes. */
    public static int size(boolean ipv6) {
        return ipv6 ? 16 : 4;
    }

    /** Reads a whole address. */
    public static Address read(ByteBuffer in, boolean ipv6) {
        return ipv6 ? new Address(true, in.getLong(), in.getLong()) : new Address(false, (long) in.getInt() << 32, 0);
    }

    /** Parses a literal, and never asks a name server. */
    public static Address parse(String text) {
        checkArgument(!text.contains("%") && InetAddresses.isInetAddress(text), "'%s' is not an IP address", text);
        ByteBuffer bytes = ByteBuffer.wrap(InetAddresses.forString(text).getAddress());
        boolean ipv6 = text.contains(":");
        return ipv6 && bytes.remaining() == size(false)
                ? new Address(true, 0, 0xffffL << 32 | Integer.toUnsignedLong(bytes.getInt()))
                : read(bytes, ipv6);
    }

    /** Returns the address of a socket. */
    public static Address of(InetAddress address) {
        return read(ByteBuffer.wrap(address.getAddress()), address instanceof Inet6Address);
    }

    /** Orders IPv4 before IPv6, and then by value. */
    @Override
    public int compareTo(Address other) {
        if (ipv6 != other.ipv6) {
            return Boolean.compare(ipv6, other.ipv6);
        }
        return high != other.high ? Long.compareUnsigned(high, other.high) : Long.compareUnsigned(low, other.low);
    }

    @Override
    public String toString() {
        if (!ipv6) {
            return (high >>> 56) + "." + (high >>> 48 & 0xff) + "." + (high >>> 40 & 0xff) + "." + (high >>> 32 & 0xff);
        }
        try {
            byte[] bytes =
                    ByteBuffer.allocate(size(true)).putLong(high).putLong(low).array();
            return InetAddresses.toAddrString(Inet6Address.getByAddress(null, bytes, -1));
        } catch (UnknownHostException e) {
            throw new IllegalStateException("16 bytes are an IPv6 address", e);
        }
    }
}
