package dev.tacit.mpc.onionpir.internal;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls to the control server. A request is its operation's byte and its fields; a reply is 0 and its fields, or 1 and a
 * reason. Every field has four bytes of length first.
 */
public final class Wire {
    public static final String TOPIC = "onionpir";
    public static final int MAX_BYTES = 2 << 20;
    /** Everything in a drop has this length. */
    public static final int LETTER_BYTES = 2048;
    /** The most letters in a reply. */
    public static final int PAGE = 64;
    /** The most letters in a drop. */
    public static final int DROP_CAPACITY = 1024;
    /** How long a letter waits, at least. */
    public static final Duration RETENTION = Duration.ofDays(14);

    /** An address. */
    public static final byte REGISTER = 0;
    /** An address, its code, a public key and the account's secret. */
    public static final byte CONFIRM = 1;
    /** An address, the account's secret and blinded tokens; gives their signatures. */
    public static final byte TOKENS = 2;
    /** A drop, a token and a letter. */
    public static final byte PUT = 3;
    /** A drop and a position; gives the letters from there on, each after its position. */
    public static final byte GET = 4;
    /** For a mirror, the id of the manifest that it has; gives the newer one, and then its chunks in pieces. */
    public static final byte MIRROR = 5;

    private Wire() {}

    public static byte[] encode(int first, List<byte[]> fields) {
        ByteBuffer out = ByteBuffer.allocate(1
                        + fields.stream()
                                .mapToInt(field -> Integer.BYTES + field.length)
                                .sum())
                .put((byte) first);
        fields.forEach(field -> out.putInt(field.length).put(field));
        return out.array();
    }

    /** Reads the fields after the first byte. */
    public static List<byte[]> decode(byte[] message) {
        checkArgument(message.length > 0, "the message is empty");
        List<byte[]> fields = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(message).position(1); in.hasRemaining(); ) {
            int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
            checkArgument(length >= 0 && length <= in.remaining(), "the message is garbled");
            fields.add(new byte[length]);
            in.get(fields.get(fields.size() - 1));
        }
        return fields;
    }

    /** A refusal is an {@link IllegalArgumentException}. */
    public static List<byte[]> call(Channel server, byte operation, List<byte[]> fields) {
        server.send(encode(operation, fields));
        byte[] reply = receive(server);
        List<byte[]> answer = decode(reply);
        checkArgument(reply[0] == 0, "%s", answer.isEmpty() ? "the server refuses" : text(answer.get(0)));
        return answer;
    }

    public static byte[] receive(Channel channel) {
        try (Buffer message = channel.receiveAtMost(MAX_BYTES)) {
            return message.toByteArray();
        }
    }

    public static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    public static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
