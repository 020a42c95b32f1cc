package dev.tacit.mpc.testkit;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;

/** A TCP relay on loopback between a dialler and a listener, which records what passes and can damage it. */
public final class Relay implements AutoCloseable {
    /** What happens to the link. */
    public enum Fault {
        /** Both connections close. */
        CUT,
        /** One direction ends in order, in the middle of what it carries, and the other stays open. */
        TRUNCATE,
        /** Nothing more passes either way. */
        STALL,
        /** One byte is inverted. */
        GARBLE
    }

    /** A whole message on one stream of a plaintext link. */
    public record Message(int stream, byte[] bytes) {}

    private final InetSocketAddress target;
    private final Duration roundTrip;
    private final double megabitsPerSecond;
    private final ServerSocket server;
    private final ByteArrayOutputStream fromDialler = new ByteArrayOutputStream();
    private final ByteArrayOutputStream fromListener = new ByteArrayOutputStream();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong untilFault = new AtomicLong(Long.MAX_VALUE);
    private volatile Fault fault = Fault.CUT;
    private volatile boolean stalled;
    private volatile boolean struck;

    /** Starts relaying to a listener on loopback. */
    public Relay(InetSocketAddress target) {
        this(target, Duration.ZERO, 0);
    }

    /** Starts relaying as a slow link does, with a bandwidth in each direction, and without recording or damaging. */
    public Relay(InetSocketAddress target, Duration roundTrip, double megabitsPerSecond) {
        this.target = target;
        this.roundTrip = roundTrip;
        this.megabitsPerSecond = megabitsPerSecond;
        try {
            this.server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    /** Returns the address to dial. */
    public InetSocketAddress address() {
        return (InetSocketAddress) server.getLocalSocketAddress();
    }

    /** Damages the link after so many more bytes, counting both directions. */
    public void inject(Fault kind, long afterBytes) {
        fault = kind;
        untilFault.set(afterBytes);
    }

    /** Returns whether the fault's offset has been reached. */
    public boolean struck() {
        return struck;
    }

    /** Returns every byte that one side has sent. */
    public byte[] bytes(boolean ofDialler) {
        return (ofDialler ? fromDialler : fromListener).toByteArray();
    }

    /** Returns the messages that one side has sent, stream by stream, without keep-alives and flow control. */
    public List<Message> messages(boolean ofDialler) {
        List<Message> messages = new ArrayList<>();
        Map<Integer, ByteArrayOutputStream> open = new HashMap<>();
        for (ByteBuffer frames = ByteBuffer.wrap(bytes(ofDialler)); frames.remaining() >= 8; ) {
            int typeAndLength = frames.getInt();
            int stream = frames.getInt();
            byte[] payload = new byte[Math.min(typeAndLength & 0xff_ffff, frames.remaining())];
            frames.get(payload);
            int type = typeAndLength >>> 24;
            if (type == 1 || type == 2) {
                open.computeIfAbsent(stream, unused -> new ByteArrayOutputStream())
                        .writeBytes(payload);
            }
            if (type == 2) {
                messages.add(
                        new Message(stream, requireNonNull(open.remove(stream)).toByteArray()));
            }
        }
        messages.sort(Comparator.comparingInt(Message::stream));
        return messages;
    }

    @Override
    public void close() {
        quietly(server);
        sockets.forEach(Relay::quietly);
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket dialler = server.accept();
                sockets.add(dialler);
                Socket listener = new Socket(target.getAddress(), target.getPort());
                sockets.add(listener);
                if (megabitsPerSecond > 0) {
                    threads.execute(
                            new SlowWire(dialler, listener, roundTrip.dividedBy(2), megabitsPerSecond, threads));
                    threads.execute(
                            new SlowWire(listener, dialler, roundTrip.dividedBy(2), megabitsPerSecond, threads));
                    continue;
                }
                threads.execute(() -> pump(dialler, listener, fromDialler));
                threads.execute(() -> pump(listener, dialler, fromListener));
            }
        } catch (IOException | RejectedExecutionException closed) {
            sockets.forEach(Relay::quietly);
        }
    }

    private void pump(Socket from, Socket to, ByteArrayOutputStream record) {
        byte[] chunk = new byte[1 << 16];
        try {
            to.setTcpNoDelay(true);
            for (int count = from.getInputStream().read(chunk);
                    count >= 0;
                    count = from.getInputStream().read(chunk)) {
                long before = untilFault.getAndAdd(-count);
                boolean hit = before >= 0 && before < count;
                if (hit) {
                    struck = true;
                    if (fault != Fault.GARBLE) {
                        to.getOutputStream().write(chunk, 0, (int) before);
                    }
                    switch (fault) {
                        case CUT -> throw new IOException("cut");
                        case STALL -> stalled = true;
                        case GARBLE -> chunk[(int) before] ^= -1;
                        case TRUNCATE -> {
                            to.shutdownOutput();
                            from.getInputStream().transferTo(OutputStream.nullOutputStream());
                            return;
                        }
                    }
                }
                if (!stalled) {
                    record.write(chunk, 0, count);
                    to.getOutputStream().write(chunk, 0, count);
                }
            }
            if (!stalled) {
                to.shutdownOutput();
            }
        } catch (IOException e) {
            if (!stalled) {
                quietly(from);
                quietly(to);
            }
        }
    }

    static void quietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
