package dev.tacit.mpc.sixpack.internal.speaker;

import com.google.common.primitives.Chars;
import java.nio.ByteBuffer;

/** BGP's message header (RFC 4271, 4.1). */
final class Wire {
    static final int MARKER = 16;
    static final int HEADER = 19;
    static final int MAX_MESSAGE = 4096;

    static final int OPEN = 1;
    static final int UPDATE = 2;
    static final int NOTIFICATION = 3;
    static final int KEEPALIVE = 4;
    static final int ROUTE_REFRESH = 5;

    private Wire() {}

    static byte[] message(int type, byte[] body) {
        return ByteBuffer.allocate(HEADER + body.length)
                .putLong(-1)
                .putLong(-1)
                .putChar((char) (HEADER + body.length))
                .put((byte) type)
                .put(body)
                .array();
    }

    /** Checks a header as in 6.1, and returns the length of its message. */
    static int check(ByteBuffer header) {
        if ((header.getLong(0) & header.getLong(Long.BYTES)) != -1) {
            throw new Notification(Notification.HEADER_ERROR, 1, "a message lacks its marker");
        }
        int length = header.getChar(MARKER);
        byte type = header.get(HEADER - 1);
        boolean fits = switch (type) {
            case OPEN -> length >= HEADER + 10;
            case UPDATE -> length >= HEADER + 4;
            case NOTIFICATION -> length >= HEADER + 2;
            case KEEPALIVE -> length == HEADER;
            case ROUTE_REFRESH -> length == HEADER + 4;
            default -> throw new Notification(Notification.HEADER_ERROR, 3, "a message is of no known type", type);
        };
        if (!fits || length > MAX_MESSAGE) {
            throw new Notification(
                    Notification.HEADER_ERROR, 2, "a message has a bad length", Chars.toByteArray((char) length));
        }
        return length;
    }
}
