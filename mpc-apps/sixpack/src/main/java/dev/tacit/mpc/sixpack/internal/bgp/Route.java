package dev.tacit.mpc.sixpack.internal.bgp;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Chars;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An AS path and the other attributes that travel with it. The next hop of either family is held as a NEXT_HOP
 * attribute. Immutable; {@code toString} does not show it.
 */
public final class Route {
    private static final byte[] NONE = {};

    private final AsPath path;
    private final byte[] attributes;

    private Route(AsPath path, byte[] attributes) {
        this.path = path;
        this.attributes = attributes;
    }

    /** Returns a route that has nothing but a path. */
    public static Route of(AsPath path) {
        return new Route(path, NONE);
    }

    /** Returns a route with further attributes. */
    public static Route of(AsPath path, Collection<Attribute> others) {
        return new Route(path, Attribute.encode(others));
    }

    /** Reads what {@link #toBytes} returns, followed by any zeros: no attribute has flags of zero. */
    public static Route read(ByteBuffer in) {
        AsPath path = AsPath.read(Octets.take(in, in.getChar()), true);
        int start = in.position();
        while (in.hasRemaining() && in.get(in.position()) != 0) {
            Attribute.read(in);
        }
        byte[] attributes = in.position() == start ? NONE : new byte[in.position() - start];
        in.get(start, attributes);
        return new Route(path, attributes);
    }

    /** Returns the path's length in bytes, the path, and the other attributes. */
    public byte[] toBytes() {
        byte[] encoded = path.toBytes();
        return Bytes.concat(Chars.toByteArray((char) encoded.length), encoded, attributes);
    }

    /** Returns the AS path. */
    public AsPath path() {
        return path;
    }

    /** Returns the other attributes, by type. */
    public List<Attribute> attributes() {
        List<Attribute> all = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(attributes); in.hasRemaining(); ) {
            all.add(Attribute.read(in));
        }
        return all;
    }

    /** Returns the next hop's bytes: an address, which in IPv6 a link-local one may follow. */
    public byte[] nextHop() {
        return attributes().stream()
                .filter(attribute -> attribute.type() == Attribute.NEXT_HOP)
                .map(Attribute::value)
                .findFirst()
                .orElse(NONE);
    }

    /** Returns the standard and the large communities. */
    public List<Community> communities() {
        return attributes().stream()
                .flatMap(attribute -> attribute.communities().stream())
                .toList();
    }

    /** Returns this route without some communities. */
    public Route without(Predicate<Community> unwanted) {
        return of(
                path,
                attributes().stream()
                        .flatMap(attribute -> attribute.without(unwanted).stream())
                        .toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Route that && path.equals(that.path) && Arrays.equals(attributes, that.attributes);
    }

    @Override
    public int hashCode() {
        return 31 * path.hashCode() + Arrays.hashCode(attributes);
    }

    @Override
    public String toString() {
        return "a route";
    }
}
