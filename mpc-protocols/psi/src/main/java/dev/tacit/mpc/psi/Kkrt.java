package dev.tacit.mpc.psi;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import com.google.common.collect.Maps;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.psi.internal.KkrtReceiver;
import dev.tacit.mpc.psi.internal.KkrtSender;
import dev.tacit.mpc.psi.internal.Sha256;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Set intersection between two parties, after Kolesnikov, Kumaresan, Rosulek and Trieu, "Efficient Batched Oblivious PRF
 * with Applications to Private Set Intersection" (2016). The receiver learns the common items, and the sender's value for
 * each. If they follow the protocol, all else that they learn is the sizes of the sets and the length of the longest value.
 * It runs between programs, and has no state.
 */
public final class Kkrt {
    /** The most items in a set. */
    public static final int MAX_ITEMS = 1 << 22;

    /** The longest value. */
    public static final int MAX_VALUE_BYTES = 4096;

    private Kkrt() {}

    /** Offers a set, while the other party receives. */
    public static void send(Session session, Set<String> items) {
        send(session, Maps.asMap(items, item -> new byte[0]));
    }

    /** Offers a set with a value for each item. */
    public static void send(Session session, Map<String, byte[]> items) {
        int longest =
                items.values().stream().mapToInt(value -> value.length).max().orElse(0);
        checkArgument(longest <= MAX_VALUE_BYTES, "a value has at most %s bytes", MAX_VALUE_BYTES);
        byte[] tags = tags(items.keySet());
        int width = longest == 0 ? 0 : Character.BYTES + longest;
        checkArgument(
                (long) items.size() * (BLOCK + width) <= 1 << 30,
                "the items, with values as long as the longest, take over 1 GiB");
        ByteBuffer rows = ByteBuffer.allocate(items.size() * (BLOCK + width));
        int item = 0;
        for (byte[] value : items.values()) {
            rows.position(item * (BLOCK + width)).put(tags, item++ * BLOCK, BLOCK);
            if (width > 0) {
                rows.putChar((char) value.length).put(value);
            }
        }
        Party peer = other(session);
        new KkrtSender(session.options().kernel(), session.ots(peer), session.channel(peer, "kkrt"))
                .send(rows.array(), width, MAX_ITEMS);
    }

    /** Returns those of the items that the sender has, in their order, each with its value or an empty one. */
    public static Map<String, byte[]> receive(Session session, Set<String> items) {
        byte[] tags = tags(items);
        Party peer = other(session);
        Channel channel = session.channel(peer, "kkrt");
        List<String> listed = List.copyOf(items);
        Map<String, byte[]> common = new LinkedHashMap<>();
        new KkrtReceiver(session.options().kernel(), session.ots(peer), channel)
                .receive(tags)
                .forEach((item, padded) -> {
                    int start = Math.min(padded.length, Character.BYTES);
                    int length = start < Character.BYTES
                            ? 0
                            : ByteBuffer.wrap(padded).getChar();
                    if (start + length > padded.length) {
                        throw channel.reject("sent a garbled value");
                    }
                    common.put(listed.get(item), Arrays.copyOfRange(padded, start, start + length));
                });
        return common;
    }

    private static Party other(Session session) {
        checkArgument(session.network().peers().size() == 2, "KKRT is for two parties");
        return Party.of(1 - session.me().index());
    }

    private static byte[] tags(Set<String> items) {
        checkArgument(items.size() <= MAX_ITEMS, "a set has at most %s items", MAX_ITEMS);
        ByteBuffer tags = ByteBuffer.allocate(items.size() * BLOCK);
        Sha256 hash = new Sha256();
        items.forEach(item -> tags.put(hash.of(item.getBytes(StandardCharsets.UTF_8)), 0, BLOCK));
        return tags.array();
    }
}
