package dev.tacit.mpc.sixpack.internal.bgp;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** Unsigned fields of binary records. Reading past the end is a {@link BufferUnderflowException}. */
public final class Octets {
    private Octets() {}

    public static int u8(ByteBuffer in) {
        return Byte.toUnsignedInt(in.get());
    }

    public static int u16(ByteBuffer in) {
        return in.getChar();
    }

    public static long u32(ByteBuffer in) {
        return Integer.toUnsignedLong(in.getInt());
    }

    /** Moves past so many bytes, and returns them. */
    public static ByteBuffer take(ByteBuffer in, int length) {
        if (length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }
}
