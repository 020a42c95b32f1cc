package dev.tacit.mpc.internal.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.Identity;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.PeerException;
import dev.tacit.mpc.internal.shared.OpenServer;
import dev.tacit.mpc.spi.Channel;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** Whatever a caller sends after the greetings, on a real socket, a server gets whole messages and then the typed error. */
class FramesFuzzTest extends FuzzTarget {
    private static final Identity SERVER = Identity.generate("server");
    private static final byte[] HELLO =
            frame(0, 0, Hello.of(null, "topic", Map.of()).encode());
    private static final int STREAM = Hashing.sha256()
            .hashString(OpenServer.STREAM, StandardCharsets.UTF_8)
            .asInt();

    private final Acceptor acceptor = new Acceptor(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            SERVER,
            List.of(),
            Options.defaults().withInsecurePlaintext(),
            true);

    @AfterEach
    void stop() {
        acceptor.close();
    }

    @Override
    protected List<byte[]> seeds() {
        return List.of(
                Bytes.concat(
                        frame(2, STREAM, new byte[] {1, 2, 3}),
                        frame(4, 0, new byte[0]),
                        frame(3, STREAM, new byte[8]),
                        frame(5, 0, new byte[0])),
                Bytes.concat(
                        frame(2, STREAM, new byte[0]),
                        frame(6, 0, "north\nwent away".getBytes(StandardCharsets.UTF_8))));
    }

    @Override
    protected void read(byte[] input) throws IOException {
        try (Socket caller =
                new Socket(acceptor.address().getAddress(), acceptor.address().getPort())) {
            caller.setSoLinger(true, 0);
            caller.setTcpNoDelay(true);
            caller.getOutputStream().write(HELLO);
            try (NettyLink link = acceptor.takeAny()) {
                link.agree("topic", Map.of());
                Channel channel = link.channel(OpenServer.STREAM);
                caller.getOutputStream().write(input);
                caller.shutdownOutput();
                Throwable end = catchThrowable(() -> {
                    while (true) {
                        channel.send(channel.receiveAtMost(1000));
                    }
                });
                assertThat(end).isInstanceOf(PeerException.class).hasMessageMatching("[ -~]+");
                assertThat(end.getCause() == null || end.getCause() instanceof IOException)
                        .as("caused by %s", end.getCause())
                        .isTrue();
            }
        }
    }

    @Override
    protected boolean isRefusal(Exception failure) {
        return false;
    }

    static byte[] frame(int type, int stream, byte[] payload) {
        return Bytes.concat(Ints.toByteArray(type << 24 | payload.length), Ints.toByteArray(stream), payload);
    }
}
