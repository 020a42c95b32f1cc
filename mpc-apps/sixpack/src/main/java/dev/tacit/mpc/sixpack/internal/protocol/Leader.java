package dev.tacit.mpc.sixpack.internal.protocol;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.hash.HashCode;
import dev.tacit.mpc.Session;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The first server's side of the {@link Sequencer}. */
final class Leader extends Sequencer {
    private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(8);
    private static final long ALIVE_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    /** What the second server has told of a proxy's link to it. */
    private static final class Twin {
        final long nonce;
        final Queue<HashCode> digests = new ArrayDeque<>();
        boolean closed;
        boolean joined;
        long lastBeat = System.nanoTime();

        Twin(long nonce) {
            this.nonce = nonce;
        }
    }

    private final @Nullable Twin[] twins;
    private final long longestBeatNanos;
    private boolean rerank;
    private long lastWork = System.nanoTime();

    Leader(Session session, int parties) {
        super(session);
        this.twins = new Twin[parties];
        this.longestBeatNanos = session.options().timeout().toNanos() / 4;
    }

    /** Reads the second server's notes until its link ends. */
    void listen() {
        while (true) {
            note(ByteBuffer.wrap(notes.receiveBytes(NOTE_BYTES)));
        }
    }

    synchronized void rerank() {
        rerank = true;
        notifyAll();
    }

    @Override
    synchronized void opened(Visit visit) {
        visits.put(visit.party, visit);
        notifyAll();
    }

    @Override
    synchronized void received(Visit visit, Request request) {
        Twin twin = twins[visit.party];
        if (twin != null && !twin.digests.isEmpty()) {
            notifyAll();
        }
    }

    @Override
    synchronized void closed(Visit visit) {
        notifyAll();
    }

    @Override
    List<Step> next(boolean busy, boolean stocked) {
        List<Step> next = await(busy, stocked);
        Step.send(steps, next);
        return next.stream().filter(step -> step.kind() != Step.Kind.FORGET).toList();
    }

    private synchronized void note(ByteBuffer note) {
        byte kind = note.get();
        int party = note.getChar();
        checkState(party < twins.length, "a note is about no known party");
        Twin twin = twins[party];
        if (kind == OPENED) {
            twins[party] = new Twin(note.getLong());
        } else if (kind == RECEIVED && twin != null) {
            twin.digests.add(HashCode.fromBytes(Messages.rest(note)));
        } else if (kind == CLOSED && twin != null) {
            twin.closed = true;
        } else {
            return;
        }
        notifyAll();
    }

    private synchronized List<Step> await(boolean busy, boolean stocked) {
        for (long start = System.nanoTime(); ; ) {
            checkAlive();
            long now = System.nanoTime();
            List<Step> due = new ArrayList<>();
            for (int party = 0; party < twins.length; party++) {
                schedule(party, now, due);
            }
            if (rerank) {
                rerank = false;
                due.add(new Step(Step.Kind.RERANK, 0));
            }
            if (busy || !due.isEmpty()) {
                lastWork = now;
                return due;
            }
            long left = (stocked ? start + ALIVE_NANOS : lastWork + IDLE_NANOS) - now;
            if (left <= 0) {
                return stocked ? List.of() : List.of(new Step(Step.Kind.PREPARE, 0));
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                throw new CancellationException("the server was stopped");
            }
        }
    }

    /** Takes one request of a proxy at most, so that one with much to say holds up no other. */
    private void schedule(int party, long now, List<Step> due) {
        Twin twin = twins[party];
        Visit visit = visits.get(party);
        if (twin == null || visit == null || !twin.joined) {
            pair(party, twin, visit, due);
            return;
        }
        Request request = visit.inbox().peek();
        boolean ready = request != null && !twin.digests.isEmpty();
        if (request != null && ready && !request.digest().equals(twin.digests.remove())) {
            visit.dismiss("sent other updates to one server than to the other");
        }
        if (twin.closed || visit.ending().isPresent()) {
            twins[party] = null;
            due.add(new Step(Step.Kind.LEAVE, party));
            return;
        }
        if (now - twin.lastBeat > Math.max(ALIVE_NANOS, Math.min(visit.beatNanos, longestBeatNanos))) {
            twin.lastBeat = now;
            due.add(new Step(Step.Kind.BEAT, party));
        }
        if (ready) {
            due.add(new Step(Step.Kind.TAKE, party));
        }
    }

    private void pair(int party, @Nullable Twin twin, @Nullable Visit visit, List<Step> due) {
        if (twin != null && visit != null && twin.nonce == visit.nonce) {
            twin.joined = true;
            due.add(new Step(Step.Kind.JOIN, party));
            return;
        }
        if (visit != null && visit.ending().isPresent()) {
            release(party);
        }
        if (twin != null && twin.closed) {
            twins[party] = null;
            due.add(new Step(Step.Kind.FORGET, party));
        }
    }
}
