package dev.tacit.mpc.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.kernel.Buffer;
import dev.tacit.mpc.testkit.FuzzTarget;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The start of a connection gives the same frames and greeting however its bytes arrive, and keeps no buffer. */
class GreetingFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        return List.of(Bytes.concat(
                FramesFuzzTest.frame(4, 0, new byte[0]),
                FramesFuzzTest.frame(
                        0, 0, Hello.of(null, "topic", Map.of("ot", "iknp")).encode()),
                FramesFuzzTest.frame(2, 7, new byte[20])));
    }

    @Override
    protected void read(byte[] input) throws IOException {
        long buffersBefore = Buffer.inUse();
        try {
            assertThat(frames(input, 3)).isEqualTo(frames(input, input.length));
        } finally {
            assertThat(Buffer.inUse()).isEqualTo(buffersBefore);
        }
    }

    private static List<Object> frames(byte[] input, int step) throws IOException {
        List<Object> frames = new ArrayList<>();
        try (FrameReader reader = new FrameReader((kind, stream, payload) -> {
            try (payload) {
                frames.add(List.of(
                        kind,
                        stream,
                        kind == Frame.Kind.HELLO
                                ? Hello.decode(payload.toByteArray())
                                : ByteBuffer.wrap(payload.toByteArray())));
            }
        })) {
            for (int at = 0; at < input.length; at += step) {
                reader.read(Unpooled.wrappedBuffer(input, at, Math.min(step, input.length - at)));
            }
        }
        return frames;
    }
}
