package dev.tacit.mpc.sixpack.internal.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.sixpack.internal.bgp.Event;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** MRT dumps, and the text that bgpdump makes of them. */
class MrtFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        String ipv6 = "20010db8" + "00".repeat(11) + "01";
        return Stream.concat(
                        Stream.of(
                                        update(
                                                16,
                                                "40020a 0201 fbf5 0102 5ba0 0007 c0110a 0102 00010000 00000007 c00804 fbf50001"),
                                        update(
                                                17,
                                                "400204 0201 fbf5 c0200c 0000fbf5 00000001 00000002 800e1c 0002 01 10"
                                                        + ipv6 + "00 30 20010db80001 800f03 000201"),
                                        record(16, 0, "fbf5 fbf0 0000 0001 c0000201 c00002fe 0006 0001"),
                                        record(
                                                16,
                                                1,
                                                "fbf5 fbf0 0000 0001 c0000201 c00002fe" + "ff".repeat(16)
                                                        + "0025 01 04 fbf5 005a c0000201 08 0206 4504 00010103"),
                                        record(
                                                12,
                                                2,
                                                "00000000" + ipv6 + "20 01 00000000" + ipv6
                                                        + "fbf5 0007 400204 0201 fbf5"),
                                        record(13, 1, "c00002fe 0000 0001 02 c0000201 c0000201 0000fbf5")
                                                + record(
                                                        13,
                                                        2,
                                                        "00000000 08 0a 0001 0000 00000000 0009 400206 0201 0000fbf5"))
                                .map(HexFormat.of()::parseHex),
                        texts(
                                "BGP4MP|1|A|192.0.2.1|64501|10.0.0.0/8|64501 (1 2) {3,4}|IGP|192.0.2.1|0|0|0:1 no-export|1:2:3|NAG||\n"
                                        + "BGP4MP_AP|2|W|2001:db8::1|64502|2001:db8::/32|7\nBGP4MP|3|STATE|192.0.2.1|64501|6|1\n")
                                .stream())
                .toList();
    }

    @Override
    protected void read(byte[] input) throws IOException {
        Consumer<Event> sink = event -> {
            if (event instanceof Event.Announced route) {
                assertThat(Prefix.parse(route.prefix().toString())).isEqualTo(route.prefix());
                assertThat(route.path().spelled()).matches("[\\d ,(){}\\[\\]]*");
            }
        };
        if (input.length > 0 && input[0] == 'B') {
            BgpdumpFile.read(file("input", input), sink, warning -> {});
        } else {
            MrtFile.read(file("input", input), sink, warning -> {});
        }
    }

    @Override
    protected boolean isRefusal(Exception failure) {
        return failure instanceof IOException;
    }

    private static String update(int type, String attributes) {
        String all = "40010100" + attributes.replace(" ", "");
        return record(
                type,
                1,
                (type == 17 ? "000f4240" : "") + "fbf5 fbf0 0000 0001 c0000201 c00002fe" + "ff".repeat(16)
                        + "%04x 02 0000 %04x %s 18c63364".formatted(27 + all.length() / 2, all.length() / 2, all));
    }

    private static String record(int type, int subtype, String body) {
        String hex = body.replace(" ", "");
        return "00000000%04x%04x%08x%s".formatted(type, subtype, hex.length() / 2, hex);
    }
}
