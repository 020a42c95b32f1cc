package dev.tacit.mpc.sixpack.internal.speaker;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** A router's messages end at worst in a NOTIFICATION that can be sent. */
class BgpFuzzTest extends FuzzTarget {
    private static final long ASN = 64501;

    @Override
    protected List<byte[]> seeds() {
        byte[] open = Open.encode(ASN, 90, true);
        String attributes =
                "40010100 4002060201fa56ea01 400304c0000201 80040400000001 c00804fbf50001 c0200c0000fbf50000000100000002 e06302beef"
                        + "800e1c0002011020010db8ffff00000000000000000001003020010db80001 800f0800020120 20010db8";
        byte[] bytes = HexFormat.of().parseHex(attributes.replace(" ", ""));
        return List.of(
                Arrays.copyOfRange(open, Wire.HEADER - 1, open.length),
                Bytes.concat(new byte[] {Wire.UPDATE, 0, 2, 8, 10, 0, (byte) bytes.length}, bytes, new byte[] {
                    24, (byte) 203, 0, 113
                }));
    }

    /** An input is a message's type and its body. */
    @Override
    protected void read(byte[] input) {
        int type = input.length == 0 ? 0 : input[0];
        ByteBuffer message =
                ByteBuffer.wrap(Wire.message(type, Arrays.copyOfRange(input, Math.min(1, input.length), input.length)));
        Wire.check(message);
        ByteBuffer body = message.position(Wire.HEADER).slice();
        if (type == Wire.OPEN) {
            assertThat(Open.read(body, ASN).holdSeconds()).isNotIn(1, 2);
        } else if (type == Wire.UPDATE) {
            UpdateMessage update = new UpdateMessage(body, Set.of(Family.values()));
            assertThat(update.isMalformed() && !update.announced().isEmpty())
                    .as("a malformed route is announced")
                    .isFalse();
        }
    }

    @Override
    protected boolean isRefusal(Exception failure) {
        return failure instanceof Notification notification && notification.encode().length <= Wire.MAX_MESSAGE;
    }
}
