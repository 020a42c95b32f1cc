package dev.tacit.mpc.sixpack.internal.protocol;

import dev.tacit.mpc.Party;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.spi.Channel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives both servers one order. The second server tells the first what reaches it, and the first schedules what has
 * reached both alike: shares of different requests would combine to noise, and noise as a policy exports at random.
 * The proxies' threads report to it, and one thread takes the steps.
 */
abstract sealed class Sequencer permits Leader, Follower {
    static final byte OPENED = 0;
    static final byte RECEIVED = 1;
    static final byte CLOSED = 2;
    static final byte ALIVE = 3;

    /** A note's kind and party, and a nonce or a digest. */
    static final int NOTE_BYTES = 3 + 32;

    final Channel steps;
    final Channel notes;
    /** By party. A visit stays until it is released. */
    final Map<Integer, Visit> visits = new ConcurrentHashMap<>();

    private volatile @Nullable RuntimeException failure;

    Sequencer(Session session) {
        Party other = Party.of(1 - session.me().index());
        this.steps = session.channel(other, "steps");
        this.notes = session.channel(other, "notes");
    }

    abstract void opened(Visit visit);

    abstract void received(Visit visit, Request request);

    abstract void closed(Visit visit);

    /**
     * Returns the next steps, the same at both servers. They may be none.
     *
     * @param busy whether deliveries are due, so that it must not wait
     * @param stocked whether there is no setup to prepare
     */
    abstract List<Step> next(boolean busy, boolean stocked);

    final Visit visit(int party) {
        Visit visit = visits.get(party);
        if (visit == null) {
            throw steps.reject("is out of step about who is connected");
        }
        return visit;
    }

    final void release(int party) {
        Visit visit = visit(party);
        visits.remove(party);
        visit.release();
    }

    /** Makes {@link #next} throw. */
    final synchronized void fail(RuntimeException reason) {
        if (failure == null) {
            failure = reason;
        }
        notifyAll();
    }

    final void checkAlive() {
        RuntimeException reason = failure;
        if (reason != null) {
            throw reason;
        }
    }
}
