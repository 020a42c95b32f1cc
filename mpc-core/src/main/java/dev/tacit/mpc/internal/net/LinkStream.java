package dev.tacit.mpc.internal.net;

import com.google.common.primitives.Longs;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.Traffic;
import dev.tacit.mpc.internal.Parallel;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.spi.Channel;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.Condition;

/**
 * One stream of a link, with back-pressure by credit: a sender stays within a window of what the receiver has taken,
 * so a stream that nobody reads holds up no other.
 */
final class LinkStream implements Channel {
    private static final int WINDOW = 4 << 20;
    private static final long MAX_ABSORBED = 256L << 20;
    // Charged to every frame, so that the window also bounds the number of tiny ones.
    private static final int FRAME_COST = 256;

    private record Arrival(Buffer payload, boolean last) {}

    private final NettyLink link;
    private final int id;
    private final Condition changed;
    private final Deque<ByteBuf> unsent = new ArrayDeque<>();
    private final Deque<Arrival> arrivals = new ArrayDeque<>();
    private volatile boolean readable;
    private volatile boolean backlogged;

    // Running totals of frame costs, in each direction.
    private long written;
    private long credited;
    private long arrived;
    private long taken;
    private long granted;

    private long bytesSent;
    private long bytesReceived;
    private long rounds;
    private boolean sentLast;

    LinkStream(NettyLink link, int id) {
        this.link = link;
        this.id = id;
        this.changed = link.lock.newCondition();
    }

    @Override
    public String peer() {
        return link.name();
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public void send(Buffer message) {
        try {
            awaitSent();
        } catch (RuntimeException e) {
            message.close();
            throw e;
        }
        link.lock.lock();
        try {
            if (!link.isOpen()) {
                message.close();
                link.checkOpen();
            }
            bytesSent += Channel.countedBytes(message.length());
            sentLast = true;
            unsent.add(Frame.lend(message));
            pump();
        } finally {
            link.lock.unlock();
        }
        link.socket().drive(() -> true);
    }

    @Override
    public Buffer receive(int length) {
        Buffer message = receiveAtMost(length);
        if (message.length() != length) {
            message.close();
            throw reject("sent " + message.length() + " bytes where " + length + " were due");
        }
        return message;
    }

    @Override
    public Buffer receiveAtMost(int limit) {
        List<Buffer> parts = new ArrayList<>(1);
        try {
            long length = 0;
            Arrival arrival;
            do {
                arrival = take();
                parts.add(arrival.payload());
                length += arrival.payload().length();
                if (length > limit) {
                    throw reject("sent a message longer than the " + limit + " bytes that were due");
                }
            } while (!arrival.last());
            if (parts.size() == 1) {
                return parts.remove(0);
            }
            Buffer whole = Buffer.allocateDirty((int) length);
            for (int i = 0; i < parts.size(); i++) {
                whole.write(i * MAX_FRAME, parts.get(i));
            }
            return whole;
        } finally {
            parts.forEach(Buffer::close);
        }
    }

    @Override
    public PeerException reject(String problem) {
        return link.fail(problem, null);
    }

    @Override
    public Traffic traffic() {
        link.lock.lock();
        try {
            return new Traffic(bytesSent, bytesReceived, rounds);
        } finally {
            link.lock.unlock();
        }
    }

    /** Waits until every message has gone to the socket, taking in the peer's meanwhile in case it waits too. */
    void awaitSent() {
        if (backlogged) {
            link.socket().drive(() -> !backlogged || !link.isOpen());
        }
        link.lock.lock();
        try {
            long deadline = 0;
            for (long progress = -1; !unsent.isEmpty(); ) {
                if (progress != written) {
                    progress = written;
                    deadline = link.deadline();
                }
                grant(Math.min(arrived, taken + (link.isAnonymous() ? 0 : MAX_ABSORBED)));
                if (!await(deadline)) {
                    break;
                }
            }
            if (unsent.isEmpty()) {
                return;
            }
        } finally {
            link.lock.unlock();
        }
        throw link.timedOut("has read nothing");
    }

    /** Called with the lock held. */
    void onFrame(Frame.Kind kind, Buffer payload) throws IOException {
        if (kind == Frame.Kind.CREDIT) {
            try (payload) {
                long total = payload.length() == Long.BYTES ? Long.reverseBytes(payload.getLong(0)) : -1;
                if (total < credited || total > written) {
                    throw new IOException("sent garbled flow control");
                }
                credited = total;
            }
            pump();
        } else {
            arrived += payload.length() + FRAME_COST;
            if (arrived > granted + WINDOW || kind == Frame.Kind.PART && payload.length() != MAX_FRAME) {
                payload.close();
                throw new IOException("ignored flow control or the framing");
            }
            arrivals.add(new Arrival(payload, kind == Frame.Kind.MESSAGE));
            readable = true;
        }
        changed.signalAll();
    }

    /** Called with the lock held. What has arrived stays readable. */
    void onEnd() {
        unsent.forEach(ByteBuf::release);
        unsent.clear();
        changed.signalAll();
    }

    void discardReceived() {
        link.lock.lock();
        try {
            arrivals.forEach(arrival -> arrival.payload().close());
            arrivals.clear();
        } finally {
            link.lock.unlock();
        }
    }

    private Arrival take() {
        if (!readable) {
            link.socket().drive(() -> readable || !link.isOpen());
        }
        link.lock.lock();
        try {
            long deadline = link.deadline();
            do {
                Arrival arrival = arrivals.poll();
                if (arrival != null) {
                    readable = !arrivals.isEmpty();
                    bytesReceived += arrival.payload().length() + FRAME_HEADER;
                    rounds += sentLast ? 1 : 0;
                    sentLast = false;
                    taken += arrival.payload().length() + FRAME_COST;
                    grant(taken);
                    return arrival;
                }
                link.checkOpen();
            } while (await(deadline));
        } finally {
            link.lock.unlock();
        }
        throw link.timedOut("has sent nothing");
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private boolean await(long deadline) {
        long left = deadline - System.nanoTime();
        link.socket().parking(1);
        try {
            changed.awaitNanos(left);
        } catch (InterruptedException e) {
            throw Parallel.cancelled();
        } finally {
            link.socket().parking(-1);
        }
        return left > 0;
    }

    private void grant(long total) {
        if (total - granted >= WINDOW / 4 && link.isOpen()) {
            granted = total;
            link.socket().write(Frame.control(Frame.Kind.CREDIT, id, Longs.toByteArray(total)));
        }
    }

    private void pump() {
        for (ByteBuf message = unsent.peek(); message != null; message = unsent.peek()) {
            int length = Math.min(MAX_FRAME, message.readableBytes());
            backlogged = written + length + FRAME_COST > credited + WINDOW;
            if (backlogged) {
                return;
            }
            written += length + FRAME_COST;
            link.socket()
                    .write(
                            length == message.readableBytes()
                                    ? new Frame(Frame.Kind.MESSAGE, id, unsent.remove())
                                    : new Frame(Frame.Kind.PART, id, message.readRetainedSlice(length)));
        }
    }
}
