package dev.tacit.mpc.sixpack.internal.protocol;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import dev.tacit.mpc.sixpack.internal.bgp.Octets;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One thing that both servers do, in the order that the first one sets. The party is 0 where none is concerned. */
record Step(Kind kind, int party) {
    /** What is done. */
    enum Kind {
        /** A proxy has greeted both servers. */
        JOIN,
        /** Its next request has reached both alike. */
        TAKE,
        /** It is due a sign of life. */
        BEAT,
        /** One of its links has ended. Requests that were not taken are dropped. */
        LEAVE,
        /** A link to the second server has ended that never had its twin. */
        FORGET,
        RERANK,
        PREPARE
    }

    private static final int BYTES = 3;
    private static final ImmutableList<Kind> KINDS = ImmutableList.copyOf(Kind.values());

    static void send(Channel to, List<Step> steps) {
        ByteBuffer out = ByteBuffer.allocate(BYTES * steps.size());
        steps.forEach(step -> out.put((byte) KINDS.indexOf(step.kind)).putChar((char) step.party));
        to.send(out.array());
    }

    static List<Step> receive(Channel from, int parties) {
        return Messages.receive(from, BYTES * (2 * parties + 2), in -> {
            List<Step> steps = new ArrayList<>();
            while (in.hasRemaining()) {
                int kind = Octets.u8(in);
                int party = in.getChar();
                checkArgument(kind < KINDS.size() && party < parties, "a step is of no known kind or party");
                steps.add(new Step(KINDS.get(kind), party));
            }
            return steps;
        });
    }
}
