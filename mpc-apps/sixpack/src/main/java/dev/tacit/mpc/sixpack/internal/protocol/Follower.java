package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.primitives.Longs;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Session;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The second server's side of the {@link Sequencer}. */
final class Follower extends Sequencer {
    private static final long ALIVE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final int parties;
    private long lastAlive = System.nanoTime();

    Follower(Session session, int parties) {
        super(session);
        this.parties = parties;
    }

    @Override
    void opened(Visit visit) {
        visits.put(visit.party, visit);
        note(OPENED, visit.party, Longs.toByteArray(visit.nonce));
    }

    @Override
    void received(Visit visit, Request request) {
        note(RECEIVED, visit.party, request.digest().asBytes());
    }

    @Override
    void closed(Visit visit) {
        note(CLOSED, visit.party, new byte[0]);
    }

    @Override
    List<Step> next(boolean busy, boolean stocked) {
        checkAlive();
        List<Step> next = new ArrayList<>();
        for (Step step : Step.receive(steps, parties)) {
            if (step.kind() == Step.Kind.FORGET) {
                release(step.party());
            } else {
                next.add(step);
            }
        }
        if (System.nanoTime() - lastAlive > ALIVE_NANOS) {
            lastAlive = System.nanoTime();
            note(ALIVE, 0, new byte[0]);
        }
        return next;
    }

    private synchronized void note(byte kind, int party, byte[] detail) {
        try {
            notes.send(ByteBuffer.allocate(NOTE_BYTES)
                    .put(kind)
                    .putChar((char) party)
                    .put(detail)
                    .array());
        } catch (PeerException e) {
            // The steps come over the same link, and those that have arrived are still to be taken.
            return;
        }
    }
}
