package dev.tacit.mpc.pfe.internal;

import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Receives messages as arrays. */
public final class Rows {
    private Rows() {}

    public static byte[] receiveAtMost(Channel channel, int limit) {
        try (Buffer message = channel.receiveAtMost(limit)) {
            return message.toByteArray();
        }
    }

    /** Receives one message of so many rows of a length. */
    static List<byte[]> receive(Channel channel, int count, int length) {
        return split(channel.receiveBytes(count * length), length);
    }

    static List<byte[]> split(byte[] all, int length) {
        return IntStream.range(0, all.length / length)
                .mapToObj(i -> Arrays.copyOfRange(all, i * length, (i + 1) * length))
                .toList();
    }
}
