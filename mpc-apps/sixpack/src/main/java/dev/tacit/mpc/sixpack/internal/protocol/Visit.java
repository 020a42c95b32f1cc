package dev.tacit.mpc.sixpack.internal.protocol;

import com.google.common.util.concurrent.MoreExecutors;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.spi.Channel;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One proxy's link to one server, from its greeting until the servers agree that it has ended. */
final class Visit {
    // Far more than the windows let an honest proxy have under way.
    private static final int MAX_WAITING = 32;

    /** The proxy's place among the roster's parties. */
    final int party;
    /** The numbers of the members that it speaks for, sorted. */
    final int[] members;
    /** Chosen by the proxy and sent to both servers, so that they can tell its two links from earlier ones. */
    final long nonce;
    /** How often the proxy wants to hear from the servers. */
    final long beatNanos;

    private final Channel channel;
    private final Executor writer;
    private final Queue<Request> inbox = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unsent = new AtomicInteger();
    private final AtomicReference<@Nullable PeerException> ended = new AtomicReference<>();
    private final CountDownLatch released = new CountDownLatch(1);

    /** Receives the greeting. */
    Visit(int party, int[] members, Channel channel, Executor threads) {
        this.party = party;
        this.members = members;
        this.channel = channel;
        this.writer = MoreExecutors.newSequentialExecutor(threads);
        ByteBuffer greeting = ByteBuffer.wrap(channel.receiveBytes(2 * Long.BYTES));
        this.nonce = greeting.getLong();
        this.beatNanos = greeting.getLong();
    }

    /** Returns at once, however slow the proxy is. */
    void send(byte[] message) {
        if (unsent.incrementAndGet() > MAX_WAITING) {
            dismiss("has stopped reading");
            return;
        }
        writer.execute(() -> {
            try {
                channel.send(message);
                unsent.decrementAndGet();
            } catch (PeerException e) {
                end(e);
            } catch (CancellationException e) {
                dismiss("must connect again");
            }
        });
    }

    /** Receives the next request into the inbox. */
    Request receive(Roster roster) {
        Request request = Request.receive(channel, members, roster);
        if (inbox.size() >= MAX_WAITING) {
            throw channel.reject("sends requests that the other server does not get, or too many");
        }
        inbox.add(request);
        return request;
    }

    Queue<Request> inbox() {
        return inbox;
    }

    /** Hangs up, and tells the proxy why. */
    void dismiss(String problem) {
        end(new PeerException(channel.peer(), problem));
        channel.reject(problem);
    }

    void end(PeerException reason) {
        ended.compareAndSet(null, reason);
    }

    Optional<PeerException> ending() {
        return Optional.ofNullable(ended.get());
    }

    /** Lets the proxy's next visit begin. */
    void release() {
        released.countDown();
    }

    void awaitRelease() throws InterruptedException {
        released.await();
    }
}
