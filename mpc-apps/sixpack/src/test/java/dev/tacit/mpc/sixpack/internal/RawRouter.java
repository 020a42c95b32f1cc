package dev.tacit.mpc.sixpack.internal;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A router that speaks BGP in hexadecimal, sharing no code with the proxy. It keeps a table of IPv4 /24s. */
final class RawRouter implements AutoCloseable {
    static final HexFormat HEX = HexFormat.of();

    /** The attributes of each prefix, which is the third byte of 198.18.x.0/24. */
    final Map<Integer, String> table = new ConcurrentHashMap<>();
    /** The bodies of all UPDATE messages. */
    final List<String> updates = new CopyOnWriteArrayList<>();

    final AtomicInteger keepalives = new AtomicInteger();
    /** The body of the NOTIFICATION, or nothing if the connection just closed. */
    final CompletableFuture<String> ending = new CompletableFuture<>();

    private final Socket socket;
    private final int number;

    /** Connects as the trial's router of a number, from 1. */
    RawRouter(Trial trial, int number) throws IOException {
        this.number = number;
        this.socket = new Socket(
                InetAddress.getByName("127.0.2." + number), trial.port, InetAddress.getByName("127.0.3." + number), 0);
        new Thread(this::read).start();
    }

    static RawRouter established(Trial trial, int number) throws IOException {
        RawRouter router = new RawRouter(trial, number);
        router.open(0, 64500 + number);
        router.send(4, "");
        return router;
    }

    /** Returns ORIGIN, AS_PATH and NEXT_HOP of a router, whose AS is in the path so many times. */
    static String attributes(int number, int hops) {
        return "40010100" + "4002%02x02%02x".formatted(2 + 4 * hops, hops)
                + "%08x".formatted(64500 + number).repeat(hops) + "400304c00002%02x".formatted(number);
    }

    void open(int holdSeconds, int asn) throws IOException {
        send(1, "045ba0%04x0a000001 08 0206 4104%08x".formatted(holdSeconds, asn));
    }

    void announce(int prefix, int hops, String moreAttributes) throws IOException {
        String all = attributes(number, hops) + moreAttributes;
        send(2, "0000%04x%s18c612%02x".formatted(all.length() / 2, all, prefix));
    }

    void withdraw(int prefix) throws IOException {
        send(2, "000418c612%02x0000".formatted(prefix));
    }

    void send(int type, String body) throws IOException {
        String digits = body.replace(" ", "");
        sendRaw("ff".repeat(16) + "%04x%02x".formatted(19 + digits.length() / 2, type) + digits);
    }

    void sendRaw(String digits) throws IOException {
        socket.getOutputStream().write(HEX.parseHex(digits));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void read() {
        try {
            DataInputStream in = new DataInputStream(socket.getInputStream());
            while (true) {
                in.skipNBytes(16);
                int length = in.readUnsignedShort();
                int type = in.read();
                byte[] body = in.readNBytes(length - 19);
                if (type == 2) {
                    apply(ByteBuffer.wrap(body));
                    updates.add(HEX.formatHex(body));
                } else if (type == 3) {
                    ending.complete(HEX.formatHex(body));
                } else if (type == 4) {
                    keepalives.incrementAndGet();
                }
            }
        } catch (IOException closed) {
            ending.complete("");
        }
    }

    private void apply(ByteBuffer in) {
        for (int left = in.getChar(); left > 0; left -= 4) {
            table.remove(in.getInt() & 0xff);
        }
        byte[] attributes = new byte[in.getChar()];
        in.get(attributes);
        while (in.hasRemaining()) {
            table.put(in.getInt() & 0xff, HEX.formatHex(attributes));
        }
    }
}
