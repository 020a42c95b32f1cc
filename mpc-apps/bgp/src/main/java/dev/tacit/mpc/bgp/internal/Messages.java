package dev.tacit.mpc.bgp.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** The messages between an AS and a server, and between the servers, that are not shares. */
final class Messages {
    static final String TOPIC = "bgp";
    static final String SHARE = "share";
    /** An empty reply means yes; any other gives the reason for no. */
    static final String YES = "";

    /** May come any number of times before a reply. */
    static final String WORKING = "working";

    static final String FORGOTTEN = "the job is not known here";

    private static final int MAX_TEXT = 1 << 16;
    private static final int MAX_NUMBERS = 1 << 22;

    private Messages() {}

    static void sendText(Channel channel, String text) {
        channel.send(text.getBytes(StandardCharsets.UTF_8));
    }

    static String receiveText(Channel channel) {
        try (Buffer text = channel.receiveAtMost(MAX_TEXT)) {
            return new String(text.toByteArray(), StandardCharsets.UTF_8);
        }
    }

    static void sendNumbers(Channel channel, long... numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Long.BYTES);
        bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(numbers);
        channel.send(bytes.array());
    }

    static long[] receiveNumbers(Channel channel) {
        try (Buffer bytes = channel.receiveAtMost(MAX_NUMBERS * Long.BYTES)) {
            return numbers(bytes);
        }
    }

    static long[] receiveNumbers(Channel channel, int count) {
        try (Buffer bytes = channel.receive(count * Long.BYTES)) {
            return numbers(bytes);
        }
    }

    private static long[] numbers(Buffer bytes) {
        long[] numbers = new long[bytes.length() / Long.BYTES];
        bytes.asByteBuffer().asLongBuffer().get(numbers);
        return numbers;
    }
}
