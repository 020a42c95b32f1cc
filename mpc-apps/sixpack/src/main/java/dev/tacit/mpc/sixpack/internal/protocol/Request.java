package dev.tacit.mpc.sixpack.internal.protocol;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A proxy's message to one server. The other server gets the same but for the sealed routes and the shares.
 *
 * @param serial counts the proxy's requests, so that shares of different ones are never paired
 * @param acknowledged how many more deliveries the proxy has worked through
 * @param cursor how far it had read the log when it ranked
 * @param shares of a key and a policy for each announcement, and then of a rank for each question, route and member
 */
record Request(int serial, int acknowledged, long cursor, Batch batch, List<Question> questions, byte[] shares) {
    /** Asks for the best of so many routes to a prefix. */
    record Question(Prefix prefix, int routes) {}

    /** A proxy asks no further question in a request that has so many ranks. */
    static final int RANKS = 1 << 19;

    static final int QUESTIONS = 2048;

    private static final int MAX_BYTES = Batch.MAX_BYTES + 2 * RANKS + Roster.MAX_MEMBERS * Roster.MAX_MEMBERS;

    /** Receives a request of the proxy of some members, whose numbers are sorted. */
    static Request receive(Channel from, int[] members, Roster roster) {
        return Messages.receive(from, MAX_BYTES, in -> {
            int serial = in.getInt();
            int acknowledged = in.getChar();
            long cursor = in.getLong();
            Batch batch = Batch.read(in, announcer -> Arrays.binarySearch(members, announcer) >= 0);
            checkArgument(!batch.updates().contains(new Update.Rerank()), "it speaks for the servers");
            int count = in.getChar();
            checkArgument(count <= QUESTIONS, "it has too many questions");
            List<Question> questions = new ArrayList<>(count);
            long due = (long) batch.announcements() * secretBytes(roster);
            for (int i = 0; i < count; i++) {
                Question question = new Question(Prefix.read(in, in.get() != 0), in.getChar());
                checkArgument(question.routes() > 1, "it asks about an uncontested prefix");
                questions.add(question);
                due += (long) question.routes() * members.length;
            }
            checkArgument(in.remaining() == due, "its shares have the wrong length");
            return new Request(serial, acknowledged, cursor, batch, questions, Messages.rest(in));
        });
    }

    /** Returns the length of an announcement's key and policy. */
    static int secretBytes(Roster roster) {
        return RouteCipher.KEY_BYTES + Policies.bytes(roster.size());
    }

    /** A request that only acknowledges gets no answer. */
    boolean wantsAnswer() {
        return !batch.updates().isEmpty() || !questions.isEmpty();
    }

    byte[] encode(boolean withRoutes) {
        return Bytes.concat(head(withRoutes), shares);
    }

    /** Returns a digest of what both servers must have been sent alike. */
    HashCode digest() {
        return Hashing.sha256().hashBytes(head(false));
    }

    private byte[] head(boolean withRoutes) {
        byte[] updates = batch.encode(withRoutes);
        ByteBuffer out = ByteBuffer.allocate(16 + updates.length + questions.size() * (3 + Prefix.MAX_BYTES));
        out.putInt(serial)
                .putChar((char) acknowledged)
                .putLong(cursor)
                .put(updates)
                .putChar((char) questions.size());
        for (Question question : questions) {
            question.prefix().write(out.put((byte) (question.prefix().ipv6() ? 1 : 0)));
            out.putChar((char) question.routes());
        }
        return Arrays.copyOf(out.array(), out.position());
    }
}
