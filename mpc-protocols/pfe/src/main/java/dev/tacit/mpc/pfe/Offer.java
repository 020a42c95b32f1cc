package dev.tacit.mpc.pfe;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.pfe.internal.Rows;
import dev.tacit.mpc.spi.Channel;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The first message: a version, the scheme's name, and the {@link FunctionShape}. */
final class Offer {
    private static final String STREAM = "pfe";
    private static final int VERSION = 1;
    private static final int MAX_BYTES = (2 * FunctionShape.MAX_BITS + 1024) * Integer.BYTES;

    private Offer() {}

    static Party peer(Session session) {
        checkArgument(session.network().peers().size() == 2, "private function evaluation is for two parties");
        return Party.of(1 - session.me().index());
    }

    static Channel channel(Session session) {
        return session.channel(peer(session), STREAM);
    }

    static void send(Channel channel, String scheme, FunctionShape shape) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        out.writeByte(VERSION);
        out.writeUTF(scheme);
        out.writeInt(shape.gates());
        out.writeInt(shape.hiddenInputBits());
        out.writeInt(shape.inputs().size());
        shape.inputs().forEach(out::writeInt);
        shape.outputs().forEach(out::writeInt);
        channel.send(out.toByteArray());
    }

    static FunctionShape receive(Channel channel, String scheme) {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(Rows.receiveAtMost(channel, MAX_BYTES)));
        try {
            if (in.readByte() != VERSION) {
                throw channel.reject("uses another version of private function evaluation");
            }
            if (!in.readUTF().equals(scheme)) {
                throw channel.reject("uses another scheme than " + scheme);
            }
            int gates = in.readInt();
            int hidden = in.readInt();
            int inputs = in.readInt();
            List<Integer> widths = new ArrayList<>();
            while (in.available() > 0) {
                widths.add(in.readInt());
            }
            checkArgument(inputs >= 0 && inputs <= widths.size());
            return new FunctionShape(gates, hidden, widths.subList(0, inputs), widths.subList(inputs, widths.size()));
        } catch (IOException | IllegalArgumentException e) {
            throw channel.reject("offered a function of a malformed size");
        }
    }
}
