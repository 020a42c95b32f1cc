package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;

/** The kinds of message from a server to a proxy, and the reading of any message. */
public final class Messages {
    static final String TOPIC = "sixpack 1";
    static final String STREAM = "routes";

    /** The next part of the log, and shares of its keys. */
    static final byte DELIVERY = 0;
    /** A request has been applied; shares of its winners follow. */
    static final byte ANSWER = 1;
    /** Asks for a sign of life. */
    static final byte BEAT = 2;

    /** How many deliveries a proxy may leave unacknowledged before the servers pass it by. */
    static final int DELIVERY_WINDOW = 4;
    /** How many requests a proxy may have unanswered. */
    static final int REQUEST_WINDOW = 2;
    /** In place of a winner: the prefix has changed since it was ranked, which a later delivery will show. */
    static final int OUTDATED = 0xffff;

    private Messages() {}

    /** Receives and parses a message, and ends the link if it is malformed. */
    public static <T> T receive(Channel from, int limit, Function<ByteBuffer, T> parser) {
        try (Buffer message = from.receiveAtMost(limit)) {
            return parser.apply(message.asByteBuffer().order(ByteOrder.BIG_ENDIAN));
        } catch (IllegalArgumentException e) {
            throw from.reject("sent a bad message: " + e.getMessage());
        } catch (BufferUnderflowException e) {
            throw from.reject("sent a bad message: it is too short");
        }
    }

    static byte[] rest(ByteBuffer in) {
        byte[] rest = new byte[in.remaining()];
        in.get(rest);
        return rest;
    }
}
