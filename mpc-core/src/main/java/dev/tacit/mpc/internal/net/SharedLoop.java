package dev.tacit.mpc.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelPromise;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.IoRegistration;
import io.netty.util.concurrent.AbstractScheduledEventExecutor;
import io.netty.util.concurrent.DefaultPromise;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.GlobalEventExecutor;
import io.netty.util.concurrent.Promise;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An event loop that a protocol's thread can drive itself. A message then costs no hand-over between threads, and its
 * bytes stay in the cache of the core that made them.
 *
 * <p>One thread at a time <em>holds</em> the loop. Its own thread stands aside for a short lease after each such visit,
 * and serves whenever the lease has run out or some thread is parked and depends on it.
 */
final class SharedLoop extends AbstractScheduledEventExecutor implements IoEventLoop {
    private static final long LEASE_NANOS = 2_000_000;
    private static final long HANDOVER_NANOS = 200_000;
    private static final long POLL_NANOS = 100_000;
    private static final long IDLE_NANOS = 1_000_000_000;

    private final IoEventLoopGroup group;
    private final IoHandler handler;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Thread> holder = new AtomicReference<>();
    private final AtomicInteger parked = new AtomicInteger();
    private final Promise<Boolean> termination = new DefaultPromise<>(GlobalEventExecutor.INSTANCE);
    private final Poll poll = new Poll();
    private volatile @Nullable Thread own;
    private volatile @Nullable Thread visitor;
    private volatile long leaseEnd = System.nanoTime();
    private volatile boolean stopping;
    private volatile boolean stopped;

    SharedLoop(IoEventLoopGroup group, Executor threads, IoHandlerFactory factory) {
        super(group);
        this.group = group;
        this.handler = factory.newHandler(this);
        threads.execute(this::serve);
    }

    /**
     * Does the pending I/O on this thread, and goes on for up to a lease until the condition holds, if the loop is free.
     * It polls before it sleeps, since a near peer often answers sooner than a sleeping core wakes.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding only lets a peer on the same core run; no result depends on it.
    void drive(BooleanSupplier done) {
        Thread me = Thread.currentThread();
        long start = System.nanoTime();
        visitor = me;
        leaseEnd = start + LEASE_NANOS;
        if (!acquire(me, start)) {
            return;
        }
        try {
            runTasks();
            long waited = 0;
            do {
                if (waited > 0 && waited < POLL_NANOS) {
                    Thread.yield();
                }
                turn(done.getAsBoolean() || waited < POLL_NANOS ? 0 : LEASE_NANOS - waited);
                waited = System.nanoTime() - start;
            } while (!done.getAsBoolean() && waited < LEASE_NANOS);
        } finally {
            leaseEnd = System.nanoTime() + LEASE_NANOS;
            holder.set(null);
            if (parked.get() > 0 || !tasks.isEmpty() || stopping) {
                rouse();
            }
        }
    }

    /** Says that a thread is about to park until I/O happens, or with -1 that it has woken. */
    void parking(int change) {
        if (parked.addAndGet(change) > 0 && change > 0) {
            rouse();
        }
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (stopped && tasks.remove(task)) {
            throw new RejectedExecutionException("the event loop has ended");
        }
        if (!inEventLoop()) {
            handler.wakeup();
            // The visitor will be back in a moment to do its own writes.
            if (!Thread.currentThread().equals(visitor)) {
                rouse();
            }
        }
    }

    @Override
    public boolean inEventLoop(Thread thread) {
        return thread.equals(holder.get());
    }

    @Override
    public IoEventLoopGroup parent() {
        return group;
    }

    @Override
    public IoEventLoop next() {
        return this;
    }

    @Override
    public Future<IoRegistration> register(IoHandle handle) {
        if (!inEventLoop()) {
            return submit(() -> handler.register(handle));
        }
        // At once, as Netty's own loops do: by a later turn the socket may be closed, and its number another's.
        try {
            return newSucceededFuture(handler.register(handle));
        } catch (Exception e) {
            return newFailedFuture(e);
        }
    }

    @Override
    public ChannelFuture register(Channel channel) {
        return register(new DefaultChannelPromise(channel, this));
    }

    @Override
    public ChannelFuture register(ChannelPromise promise) {
        return register(promise.channel(), promise);
    }

    @Override
    public ChannelFuture register(Channel channel, ChannelPromise promise) {
        channel.unsafe().register(this, promise);
        return promise;
    }

    @Override
    public boolean isCompatible(Class<? extends IoHandle> type) {
        return handler.isCompatible(type);
    }

    @Override
    public boolean isIoType(Class<? extends IoHandler> type) {
        return handler.getClass().equals(type);
    }

    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        shutdown();
        return termination;
    }

    @Override
    public void shutdown() {
        stopping = true;
        handler.wakeup();
        rouse();
    }

    @Override
    public Future<?> terminationFuture() {
        return termination;
    }

    @Override
    public boolean isShuttingDown() {
        return stopping;
    }

    @Override
    public boolean isShutdown() {
        return stopped;
    }

    @Override
    public boolean isTerminated() {
        return termination.isDone();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return termination.await(timeout, unit);
    }

    @SuppressWarnings("ThreadPriorityCheck") // The loop's own thread may need this core to let go.
    private boolean acquire(Thread me, long start) {
        while (!holder.compareAndSet(null, me)) {
            Thread current = holder.get();
            if (current != null
                    && (!current.equals(own) || !standsAside() || System.nanoTime() - start > HANDOVER_NANOS)) {
                return false;
            }
            handler.wakeup();
            Thread.yield();
        }
        return true;
    }

    private boolean standsAside() {
        return leaseEnd - System.nanoTime() > 0 && parked.get() == 0 && !stopping;
    }

    private void rouse() {
        leaseEnd = System.nanoTime();
        LockSupport.unpark(own);
    }

    private void serve() {
        Thread me = Thread.currentThread();
        own = me;
        while (!stopped) {
            if (standsAside() || !holder.compareAndSet(null, me)) {
                LockSupport.parkNanos(LEASE_NANOS);
            } else if (stopping) {
                stop();
            } else {
                try {
                    turn(IDLE_NANOS);
                } finally {
                    holder.set(null);
                }
            }
        }
    }

    /** Keeps the loop for good, so that no visitor touches its closed descriptors. */
    private void stop() {
        runTasks();
        handler.prepareToDestroy();
        runTasks();
        cancelScheduledTasks();
        stopped = true;
        runTasks();
        handler.destroy();
        termination.setSuccess(true);
    }

    private void turn(long maxWaitNanos) {
        poll.maxWaitNanos = maxWaitNanos;
        handler.run(poll);
        runTasks();
    }

    private void runTasks() {
        fetchFromScheduledTaskQueue(tasks);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            safeExecute(task);
        }
    }

    /** How long the holder may wait for I/O. */
    private final class Poll implements IoHandlerContext {
        long maxWaitNanos;

        @Override
        public boolean canBlock() {
            return maxWaitNanos > 0 && tasks.isEmpty() && !stopping && !hasScheduledTasks();
        }

        @Override
        public long delayNanos(long now) {
            return Math.min(maxWaitNanos, SharedLoop.this.delayNanos(now, maxWaitNanos));
        }

        @Override
        public long deadlineNanos() {
            return ticker().nanoTime() + delayNanos(System.nanoTime());
        }
    }
}
