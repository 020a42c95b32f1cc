package dev.tacit.mpc.sixpack.internal.bgp;

import static dev.tacit.mpc.sixpack.internal.bgp.Octets.take;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u16;
import static dev.tacit.mpc.sixpack.internal.bgp.Octets.u8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Something that a speaker offers in its OPEN message (RFC 5492). */
public record Capability(int code, ByteBuffer value) {
    /** Stands for an optional parameter of another type than capabilities. */
    public static final int OTHER_PARAMETER = -1;

    public static final int MULTIPROTOCOL = 1;
    public static final int ROUTE_REFRESH = 2;
    public static final int FOUR_BYTE_ASNS = 65;
    public static final int ADD_PATH = 69;

    /** The type of the optional parameter that holds them. */
    public static final int PARAMETER = 2;

    private static final int EXTENDED_PARAMETERS = 255;

    /** Reads an OPEN's optional parameters, from their length on. */
    public static List<Capability> readAll(ByteBuffer in) {
        List<Capability> all = new ArrayList<>();
        int length = u8(in);
        boolean extended = length > 0 && u8(in.duplicate()) == EXTENDED_PARAMETERS; // RFC 9072
        if (extended) {
            in.get();
            length = u16(in);
        }
        for (ByteBuffer parameters = take(in, length); parameters.hasRemaining(); ) {
            int type = u8(parameters);
            ByteBuffer value = take(parameters, extended ? u16(parameters) : u8(parameters));
            if (type != PARAMETER) {
                all.add(new Capability(OTHER_PARAMETER, value));
            }
            while (type == PARAMETER && value.hasRemaining()) {
                all.add(new Capability(u8(value), take(value, u8(value))));
            }
        }
        return all;
    }
}
