package dev.tacit.mpc.sixpack.internal.input;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.take;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u16;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u32;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u8;

import com.google.common.collect.ImmutableSet;
import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Event;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Reads routing tables and update logs in MRT format (RFC 6396, with add-path from RFC 8050). */
public final class MrtFile {
    private static final int HEADER = 12;
    private static final int MAX_RECORD = 16 << 20;
    private static final int TABLE_DUMP = 12;
    private static final int TABLE_DUMP_V2 = 13;
    private static final int BGP4MP = 16;
    private static final int BGP4MP_ET = 17;
    private static final ImmutableSet<Integer> OSPF_AND_ISIS = ImmutableSet.of(11, 32, 33, 48, 49);

    private record Neighbour(Address address, long asn) {}

    private final Consumer<Event> sink;
    private final BgpMessages messages;
    private final List<Neighbour> neighbours = new ArrayList<>();
    private long offset;
    private long skipped;

    private MrtFile(Consumer<Event> sink) {
        this.sink = sink;
        this.messages = new BgpMessages(sink, () -> skipped++);
    }

    /** Passes on the file's events in order. A damaged record is an error; a cut one at the end is a warning. */
    public static void read(Path file, Consumer<Event> sink, Consumer<String> warnings) throws IOException {
        MrtFile reader = new MrtFile(sink);
        try (InputStream in = InputFile.open(file)) {
            try {
                reader.records(new DataInputStream(in));
            } catch (EOFException e) {
                warnings.accept(file + ": is cut off in the record at offset " + reader.offset
                        + "; using the whole records before it");
            } catch (IOException | IllegalArgumentException | BufferUnderflowException e) {
                String problem = e instanceof BufferUnderflowException ? "a field runs past its end" : e.getMessage();
                throw new IOException(file + ": the record at offset " + reader.offset + " is damaged: " + problem, e);
            }
        }
        if (reader.skipped > 0) {
            warnings.accept(
                    file + ": skipped " + Counted.of(reader.skipped, "record or attribute", "records or attributes")
                            + " other than IPv4 or IPv6 unicast routes from a peer");
        }
    }

    private void records(DataInputStream in) throws IOException {
        while (in.read() >= 0) {
            in.readFully(new byte[3]); // The rest of the time stamp.
            int type = in.readUnsignedShort();
            int subtype = in.readUnsignedShort();
            long length = Integer.toUnsignedLong(in.readInt());
            BiConsumer<Integer, ByteBuffer> reader = readerOf(type);
            checkArgument(length <= MAX_RECORD, "its length is over the limit of %s MiB", MAX_RECORD >> 20);
            byte[] body = new byte[(int) length];
            in.readFully(body);
            reader.accept(subtype, ByteBuffer.wrap(body));
            offset += HEADER + length;
        }
    }

    private BiConsumer<Integer, ByteBuffer> readerOf(int type) {
        return switch (type) {
            case TABLE_DUMP -> this::tableDump;
            case TABLE_DUMP_V2 -> this::tableDumpV2;
            case BGP4MP -> this::bgp4mp;
            case BGP4MP_ET ->
                (subtype, in) -> {
                    in.getInt(); // Microseconds.
                    bgp4mp(subtype, in);
                };
            default -> {
                checkArgument(OSPF_AND_ISIS.contains(type), "MRT has no type %s (for text, use --bgpdump)", type);
                yield (subtype, in) -> skipped++;
            }
        };
    }

    private void tableDump(int family, ByteBuffer in) {
        boolean ipv6 = isIpv6(family);
        in.getInt(); // View and sequence number.
        Prefix prefix = Prefix.of(Address.read(in, ipv6), u8(in));
        take(in, 5); // Status and time.
        entry(new Neighbour(Address.read(in, ipv6), u16(in)), prefix, 0, in, false);
        checkUsedUp(in);
    }

    private void tableDumpV2(int subtype, ByteBuffer in) {
        switch (subtype) {
            case 1 -> peerIndex(in);
            case 2 -> rib(in, false, false);
            case 4 -> rib(in, true, false);
            case 8 -> rib(in, false, true);
            case 10 -> rib(in, true, true);
            default -> skipped++;
        }
    }

    private void peerIndex(ByteBuffer in) {
        neighbours.clear();
        in.getInt(); // The collector's identifier, and then the view's name.
        take(in, u16(in));
        for (int left = u16(in); left > 0; left--) {
            int flags = u8(in);
            in.getInt(); // The peer's identifier.
            neighbours.add(new Neighbour(Address.read(in, (flags & 1) != 0), (flags & 2) != 0 ? u32(in) : u16(in)));
        }
        checkUsedUp(in);
    }

    private void rib(ByteBuffer in, boolean ipv6, boolean pathIds) {
        in.getInt(); // Sequence number.
        Prefix prefix = Prefix.read(in, ipv6);
        for (int left = u16(in); left > 0; left--) {
            int peer = u16(in);
            checkArgument(peer < neighbours.size(), "no peer index before it lists peer %s", peer);
            in.getInt(); // Time.
            entry(neighbours.get(peer), prefix, pathIds ? u32(in) : 0, in, true);
        }
        checkUsedUp(in);
    }

    private void entry(Neighbour from, Prefix prefix, long pathId, ByteBuffer in, boolean fourByteAsns) {
        PathAttributes attributes = new PathAttributes(take(in, u16(in)), fourByteAsns);
        sink.accept(new Event.Announced(
                from.address(), from.asn(), prefix, pathId, attributes.path(), attributes.communities()));
    }

    private void bgp4mp(int subtype, ByteBuffer in) {
        switch (subtype) {
            case 0 -> stateChange(neighbour(in, false), in);
            case 5 -> stateChange(neighbour(in, true), in);
            case 1 -> message(in, false, false);
            case 4 -> message(in, true, false);
            case 8 -> message(in, false, true);
            case 9 -> message(in, true, true);
            default -> skipped++;
        }
    }

    private void stateChange(Neighbour neighbour, ByteBuffer in) {
        if (Event.PeeringLost.between(u16(in), u16(in))) {
            sink.accept(new Event.PeeringLost(neighbour.address(), neighbour.asn()));
        }
        checkUsedUp(in);
    }

    private void message(ByteBuffer in, boolean fourByteAsns, boolean pathIds) {
        Neighbour from = neighbour(in, fourByteAsns);
        messages.read(new BgpMessages.Sender(from.address(), from.asn(), fourByteAsns, pathIds), in);
    }

    private static Neighbour neighbour(ByteBuffer in, boolean fourByteAsns) {
        long asn = fourByteAsns ? u32(in) : u16(in);
        take(in, fourByteAsns ? 6 : 4); // The collector's AS and interface.
        boolean ipv6 = isIpv6(u16(in));
        Address address = Address.read(in, ipv6);
        take(in, Address.size(ipv6)); // The collector's address.
        return new Neighbour(address, asn);
    }

    private static boolean isIpv6(int family) {
        checkArgument(
                family == BgpMessages.AFI_IPV4 || family == BgpMessages.AFI_IPV6,
                "address family %s is neither IPv4 nor IPv6",
                family);
        return family == BgpMessages.AFI_IPV6;
    }

    private static void checkUsedUp(ByteBuffer in) {
        checkArgument(!in.hasRemaining(), "it has %s bytes after its last field", in.remaining());
    }
}
