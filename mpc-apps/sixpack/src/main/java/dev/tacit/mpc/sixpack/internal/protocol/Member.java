package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Octets;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * One BGP peer of the route server.
 *
 * @param party its name in a network file
 * @param prefixLimit the most prefixes that it may announce
 */
public record Member(Address address, long asn, String party, int prefixLimit) {
    /** The most bytes that {@link #write} takes. */
    public static final int MAX_BYTES = 128;

    /** Describes a member without a prefix limit. */
    public Member(Address address, long asn, String party) {
        this(address, asn, party, Integer.MAX_VALUE);
    }

    /** Reads what {@link #write} writes. */
    public static Member read(ByteBuffer in) {
        Address address = new Address(in.get() != 0, in.getLong(), in.getLong());
        long asn = Octets.u32(in);
        int prefixLimit = in.getInt();
        String party =
                StandardCharsets.US_ASCII.decode(Octets.take(in, Octets.u8(in))).toString();
        return new Member(address, asn, party, prefixLimit);
    }

    /** Writes a member whose party has a name that a network allows. */
    public void write(ByteBuffer out) {
        out.put((byte) (address.ipv6() ? 1 : 0)).putLong(address.high()).putLong(address.low());
        out.putInt((int) asn).putInt(prefixLimit);
        out.put((byte) party.length()).put(party.getBytes(StandardCharsets.US_ASCII));
    }

    /** Returns this member with another prefix limit. */
    public Member limitedTo(int prefixes) {
        return new Member(address, asn, party, prefixes);
    }

    /** Returns a member that is named after its address. */
    public static Member of(Address address, long asn) {
        return new Member(address, asn, partyOf(address));
    }

    /** Spells an address as a party's name, which has no colon and starts with a letter or digit. */
    public static String partyOf(Address address) {
        return address.toString().replaceFirst("^:", "0:").replace(':', '-');
    }

    @Override
    public String toString() {
        return "AS" + asn + " (" + address + ")";
    }
}
