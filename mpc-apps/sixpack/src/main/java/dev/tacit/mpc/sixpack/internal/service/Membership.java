package dev.tacit.mpc.sixpack.internal.service;

import com.google.common.collect.Maps;
import com.google.common.hash.HashCode;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Members as one operator lists them, or as both do. Immutable.
 *
 * @param certificates the digest of each member's certificate; party names are in lower case
 */
record Membership(Map<Member, HashCode> certificates) {
    private static final int DIGEST_BYTES = 32;
    static final int MAX_BYTES = Roster.MAX_MEMBERS * (Member.MAX_BYTES + DIGEST_BYTES);

    static Membership read(ByteBuffer in) {
        Map<Member, HashCode> certificates = new HashMap<>();
        while (in.hasRemaining()) {
            Member member = Member.read(in);
            byte[] digest = new byte[DIGEST_BYTES];
            in.get(digest);
            certificates.put(member, HashCode.fromBytes(digest));
        }
        return new Membership(certificates);
    }

    byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(certificates.size() * (Member.MAX_BYTES + DIGEST_BYTES));
        certificates.forEach((member, digest) -> {
            member.write(out);
            out.put(digest.asBytes());
        });
        return Arrays.copyOf(out.array(), out.position());
    }

    /** Returns those that both list alike, each with the lower limit. So either operator removes, and both add. */
    Membership commonWith(Membership other) {
        Map<Member, Member> theirs = Maps.uniqueIndex(other.certificates.keySet(), member -> member.limitedTo(0));
        Map<Member, HashCode> common = new HashMap<>();
        certificates.forEach((member, digest) -> {
            Member same = theirs.get(member.limitedTo(0));
            if (same != null && digest.equals(other.certificates.get(same))) {
                common.put(member.limitedTo(Math.min(member.prefixLimit(), same.prefixLimit())), digest);
            }
        });
        return new Membership(common);
    }
}
