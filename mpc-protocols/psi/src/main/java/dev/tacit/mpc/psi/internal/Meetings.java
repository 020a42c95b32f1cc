package dev.tacit.mpc.psi.internal;

import dev.tacit.mpc.spi.Channel;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Where the other servers' links for a client wait until the thread that serves that client takes them. */
public final class Meetings {
    // Each waiting link holds a thread, also if its client has long gone.
    private static final int MAX_WAITING = 512;

    private final Map<String, Channel> waiting = new HashMap<>();
    private final Set<Channel> lent = new HashSet<>();
    private final Duration timeout;

    public Meetings(Duration timeout) {
        this.timeout = timeout;
    }

    /** Returns when the stream has been given back, or if nobody came for it in time. */
    public synchronized void lend(String ticket, Channel channel) {
        if (waiting.size() < MAX_WAITING && waiting.putIfAbsent(ticket, channel) == null) {
            notifyAll();
            await(() -> !channel.equals(waiting.get(ticket)), timeout.toNanos());
            waiting.remove(ticket, channel);
            await(() -> !lent.contains(channel), Long.MAX_VALUE);
        }
    }

    public synchronized Optional<Channel> borrow(String ticket) {
        await(() -> waiting.containsKey(ticket), timeout.toNanos() / 2);
        Optional<Channel> channel = Optional.ofNullable(waiting.remove(ticket));
        channel.ifPresent(lent::add);
        notifyAll();
        return channel;
    }

    public synchronized void giveBack(List<Channel> channels) {
        channels.forEach(lent::remove);
        notifyAll();
    }

    private synchronized void await(BooleanSupplier condition, long nanos) {
        try {
            for (long start = System.nanoTime(); !condition.getAsBoolean() && System.nanoTime() - start < nanos; ) {
                TimeUnit.NANOSECONDS.timedWait(this, nanos - (System.nanoTime() - start));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the server is closing");
        }
    }
}
