package dev.tacit.mpc.fss.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tacit.mpc.spi.CorrelatedOts.BLOCK;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Shares;
import dev.tacit.mpc.Values;
import dev.tacit.mpc.kernel.AesCtr;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** What every protocol of this module asks of its session and of shares. */
public final class Pairing {
    private Pairing() {}

    public static Party other(Session session) {
        checkArgument(session.network().peers().size() == 2, "function secret sharing is for two parties");
        return Party.of(1 - session.me().index());
    }

    public static Channel channel(Session session) {
        return session.channel(other(session), "fss");
    }

    /** Returns this party's values, once it is clear that they are its XOR shares. */
    public static Values own(Session session, Shares shares) {
        checkArgument(
                shares.form() == Shares.Form.XOR
                        && shares.parties() == 2
                        && shares.party().equals(session.me()),
                "these are not this party's XOR shares among two");
        return shares.values();
    }

    public static Shares shares(Session session, Values values) {
        return new Shares(Shares.Form.XOR, session.me(), 2, values);
    }

    /** Ends the session unless the peer gives the same public terms. Returns 16 fresh public bytes that both have. */
    public static byte[] agree(Session session, String terms) {
        Channel channel = channel(session);
        byte[] text = terms.getBytes(StandardCharsets.UTF_8);
        byte[] mine = AesCtr.random(session.options().kernel()).nextBytes(BLOCK);
        channel.send(text);
        channel.send(mine);
        try (Buffer theirs = channel.receiveAtMost(1024)) {
            if (!Arrays.equals(theirs.toByteArray(), text)) {
                throw channel.reject("asked for something other than " + terms);
            }
        }
        return Blocks.xor(mine, channel.receiveBytes(BLOCK));
    }

    /** Sends this party's XOR share of a message and returns the message. */
    public static byte[] open(Channel channel, byte[] share) {
        channel.send(share);
        return Blocks.xor(share, channel.receiveBytes(share.length));
    }
}
