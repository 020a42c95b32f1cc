package dev.tacit.mpc.app.internal;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Tells every party the public sizes and names that shape a program. All parties make the same calls in the same order.
 * What a peer announces is bounded and checked, and anything else ends in a {@link PeerException}.
 */
public final class Announcements {
    /** The most characters in a name. */
    public static final int MAX_NAME_LENGTH = 200;

    private static final int MAX_BYTES_PER_CHAR = 3;

    private Announcements() {}

    /** Returns whether a name can be announced: it is not empty or too long, and has no control character. */
    public static boolean isName(String name) {
        return !name.isEmpty()
                && name.length() <= MAX_NAME_LENGTH
                && name.chars().noneMatch(Character::isISOControl);
    }

    /** Returns every party's count of something, each from 0 to a limit. The topic is a plural noun for errors. */
    public static List<Integer> counts(Session session, String topic, int own, int limit) {
        return exchange(session, topic, own, Ints.toByteArray(own), channel -> {
            int count = Ints.fromByteArray(channel.receiveBytes(Integer.BYTES));
            if (count < 0 || count > limit) {
                throw channel.reject("announced a number of " + topic + " outside 0 to " + limit);
            }
            return count;
        });
    }

    /** Returns every party's list of up to so many {@linkplain #isName names}. */
    public static List<List<String>> names(Session session, String topic, List<String> own, int limit) {
        byte[] message = (String.join("\n", own) + "\n").getBytes(StandardCharsets.UTF_8);
        int maxBytes = Math.multiplyExact(limit + 1, MAX_BYTES_PER_CHAR * MAX_NAME_LENGTH + 1);
        return exchange(session, topic, own, message, channel -> {
            try (Buffer received = channel.receiveAtMost(maxBytes)) {
                List<String> names = Splitter.on('\n')
                        .omitEmptyStrings()
                        .splitToStream(new String(received.toByteArray(), StandardCharsets.UTF_8))
                        .limit(limit + 1L)
                        .toList();
                if (names.size() > limit || !names.stream().allMatch(Announcements::isName)) {
                    throw channel.reject("announced more than " + limit + " " + topic + ", or a malformed name");
                }
                return names;
            }
        });
    }

    /** Pairs meet in ascending order, so that no cycle of parties can wait to send. */
    private static <T> List<T> exchange(
            Session session, String topic, T own, byte[] message, Function<Channel, T> receive) {
        List<T> byParty = new ArrayList<>();
        for (int party = 0; party < session.network().peers().size(); party++) {
            if (party == session.me().index()) {
                byParty.add(own);
            } else {
                Channel channel = session.channel(Party.of(party), topic);
                channel.send(message);
                byParty.add(receive.apply(channel));
            }
        }
        return List.copyOf(byParty);
    }
}
