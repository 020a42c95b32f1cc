package dev.tacit.mpc.testkit;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One direction of a link with a delay and a bandwidth. */
final class SlowWire implements Runnable {
    private record Packet(byte[] bytes, long arrival) {}

    private final Socket from;
    private final Socket to;
    private final Duration delay;
    private final double megabitsPerSecond;
    private final Executor threads;
    private final BlockingQueue<Packet> inFlight = new LinkedBlockingQueue<>();

    SlowWire(Socket from, Socket to, Duration delay, double megabitsPerSecond, Executor threads) {
        this.from = from;
        this.to = to;
        this.delay = delay;
        this.megabitsPerSecond = megabitsPerSecond;
        this.threads = threads;
    }

    @Override
    public void run() {
        threads.execute(this::deliver);
        byte[] chunk = new byte[1 << 16];
        long free = System.nanoTime();
        try {
            for (int count = 0; count >= 0; ) {
                count = from.getInputStream().read(chunk);
                free = Math.max(free, System.nanoTime()) + (long) (count * 8e3 / megabitsPerSecond);
                inFlight.add(new Packet(Arrays.copyOf(chunk, Math.max(0, count)), free + delay.toNanos()));
            }
        } catch (IOException closed) {
            Relay.quietly(to);
        }
    }

    private void deliver() {
        try {
            to.setTcpNoDelay(true);
            for (Packet packet = inFlight.take(); packet.bytes.length > 0; packet = inFlight.take()) {
                TimeUnit.NANOSECONDS.sleep(packet.arrival - System.nanoTime());
                to.getOutputStream().write(packet.bytes);
            }
            to.shutdownOutput();
        } catch (IOException | InterruptedException closed) {
            Relay.quietly(from);
        }
    }
}
