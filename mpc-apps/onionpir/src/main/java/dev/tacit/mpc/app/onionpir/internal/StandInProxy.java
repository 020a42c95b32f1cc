package dev.tacit.mpc.app.onionpir.internal;

import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.tacit.mpc.onionpir.internal.Wire;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * A SOCKS5 server on loopback that stands in for Tor in the sample. It hides nothing. It demands credentials, takes only host
 * names, and connects to the one server that it was given.
 */
final class StandInProxy implements Closeable {
    private static final int SOCKS = 5;
    private static final int BY_PASSWORD = 2;
    private static final int BY_NAME = 3;

    private final ServerSocket port = new ServerSocket(0, 128, InetAddress.getLoopbackAddress());
    private final Supplier<InetSocketAddress> target;
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final Set<String> credentials = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("tacit-proxy-%d")
            .build());

    StandInProxy(Supplier<InetSocketAddress> target) throws IOException {
        this.target = target;
        quietly(() -> {
            while (true) {
                Socket client = port.accept();
                open.add(client);
                quietly(() -> serve(client));
            }
        });
    }

    InetSocketAddress address() {
        return (InetSocketAddress) port.getLocalSocketAddress();
    }

    /** The user names that it has seen. Tor would give each a circuit of its own. */
    Set<String> credentials() {
        return Set.copyOf(credentials);
    }

    @Override
    public void close() throws IOException {
        port.close();
        for (Socket socket : open) {
            socket.close();
        }
        threads.shutdownNow();
    }

    /** RFC 1928 with RFC 1929. */
    private void serve(Socket client) throws IOException {
        try (client;
                Socket server = new Socket()) {
            client.setTcpNoDelay(true);
            DataInputStream in = new DataInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            if (in.readByte() != SOCKS || !Bytes.contains(counted(in), (byte) BY_PASSWORD)) {
                return;
            }
            out.write(new byte[] {SOCKS, BY_PASSWORD});
            in.skipNBytes(1);
            credentials.add(Wire.text(counted(in)));
            counted(in);
            out.write(new byte[] {1, 0});
            in.skipNBytes(3);
            if (in.readByte() != BY_NAME) {
                return;
            }
            counted(in);
            in.skipNBytes(Short.BYTES);
            server.setTcpNoDelay(true);
            server.connect(target.get());
            out.write(new byte[] {SOCKS, 0, 0, 1, 0, 0, 0, 0, 0, 0});
            quietly(() -> {
                try (client) {
                    server.getInputStream().transferTo(out);
                }
            });
            in.transferTo(server.getOutputStream());
        } finally {
            open.remove(client);
        }
    }

    private static byte[] counted(DataInputStream in) throws IOException {
        return in.readNBytes(in.readUnsignedByte());
    }

    /** A socket that closes ends its own work and nothing else. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void quietly(Repeated.Work work) {
        threads.submit(() -> {
            work.run();
            return work;
        });
    }
}
