package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What all roles must agree on.
 *
 * @param routeServerAsn the AS that communities address
 * @param stable whether a member's route changes only when it is withdrawn or outranked (thesis 6.5.5)
 */
public record Exchange(Roster roster, Mode mode, long routeServerAsn, boolean stable) {
    /** The most bytes that {@link #encode} returns. */
    public static final int MAX_BYTES = 16 + Member.MAX_BYTES * Roster.MAX_MEMBERS;

    /** Reads what {@link #encode} returns. */
    static Exchange read(ByteBuffer in) {
        Mode mode = in.get() == 0 ? Mode.SELECT_BEST : Mode.EXPORT_ALL;
        long routeServerAsn = in.getLong();
        boolean stable = in.get() != 0;
        List<Member> members = new ArrayList<>();
        while (in.hasRemaining()) {
            members.add(Member.read(in));
        }
        return new Exchange(new Roster(members), mode, routeServerAsn, stable);
    }

    byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(16 + Member.MAX_BYTES * roster.size());
        out.put((byte) (mode == Mode.SELECT_BEST ? 0 : 1))
                .putLong(routeServerAsn)
                .put((byte) (stable ? 1 : 0));
        roster.members().forEach(member -> member.write(out));
        return Arrays.copyOf(out.array(), out.position());
    }

    /** Returns the terms that each link of a replay compares. */
    Map<String, String> terms() {
        String digest = Hashing.sha256()
                .hashString(roster.members().toString(), StandardCharsets.UTF_8)
                .toString();
        return Map.of("the mode", mode.toString(), "the members", roster.size() + " with SHA-256 " + digest);
    }
}
