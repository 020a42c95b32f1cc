package dev.tacit.mpc.sixpack.internal.protocol;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Updates as they travel: from a proxy to a server, and from the first server to a proxy. */
record Batch(List<Update> updates) {
    /** The most updates in one. */
    static final int LIMIT = 512;

    static final int MAX_BYTES = Character.BYTES + LIMIT * Update.MAX_BYTES;

    private static final int ANNOUNCE = 0;
    private static final int WITHDRAW = 2;
    private static final int WITHDRAW_ALL = 4;
    private static final int SETTLED = 6;
    private static final int RERANK = 8;
    private static final int IPV6 = 1;

    /** Reads updates, each of which must be about a member that the sender may speak for. */
    static Batch read(ByteBuffer in, IntPredicate announcers) {
        int count = in.getChar();
        checkArgument(count <= LIMIT, "it has too many updates");
        List<Update> updates = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Update update = readUpdate(in);
            checkArgument(announcers.test(update.announcer()), "it speaks for a member that it may not");
            updates.add(update);
        }
        return new Batch(updates);
    }

    int announcements() {
        return Iterables.size(Iterables.filter(updates, Update.Announce.class));
    }

    /** Returns the bytes, with the sealed routes or without. */
    byte[] encode(boolean withRoutes) {
        int most = Character.BYTES + updates.size() * (Update.MAX_BYTES - RouteCipher.MAX_SEALED);
        for (Update.Announce announce : Iterables.filter(updates, Update.Announce.class)) {
            most += withRoutes ? announce.sealed().length : 0;
        }
        ByteBuffer out = ByteBuffer.allocate(most).putChar((char) updates.size());
        for (Update update : updates) {
            out.putChar((char) update.announcer());
            if (update instanceof Update.Announce announce) {
                int length = withRoutes ? announce.sealed().length : 0;
                write(out, ANNOUNCE, announce.prefix());
                out.putChar((char) length).put(announce.sealed(), 0, length);
            } else if (update instanceof Update.Withdraw withdraw) {
                write(out, WITHDRAW, withdraw.prefix());
            } else if (update instanceof Update.WithdrawAll) {
                out.put((byte) WITHDRAW_ALL);
            } else {
                out.put((byte) (update instanceof Update.Settled ? SETTLED : RERANK));
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void write(ByteBuffer out, int kind, Prefix prefix) {
        prefix.write(out.put((byte) (prefix.ipv6() ? kind | IPV6 : kind)));
    }

    private static Update readUpdate(ByteBuffer in) {
        int announcer = in.getChar();
        int kind = in.get();
        boolean ipv6 = (kind & IPV6) != 0;
        return switch (kind & ~IPV6) {
            case ANNOUNCE -> {
                Prefix prefix = Prefix.read(in, ipv6);
                byte[] sealed = new byte[in.getChar()];
                checkArgument(sealed.length <= RouteCipher.MAX_SEALED, "a route is too long");
                in.get(sealed);
                yield new Update.Announce(announcer, prefix, sealed);
            }
            case WITHDRAW -> new Update.Withdraw(announcer, Prefix.read(in, ipv6));
            case WITHDRAW_ALL -> new Update.WithdrawAll(announcer);
            case SETTLED -> new Update.Settled(announcer);
            case RERANK -> new Update.Rerank();
            default -> throw new IllegalArgumentException("an update is of no known kind");
        };
    }
}
