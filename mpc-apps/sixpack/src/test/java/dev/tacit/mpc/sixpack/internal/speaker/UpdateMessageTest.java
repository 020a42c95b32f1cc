package dev.tacit.mpc.sixpack.internal.speaker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cases of RFC 7606, and what is written back. */
class UpdateMessageTest {
    private static final String ORIGIN = "40010100";
    private static final String PATH = "4002060201fa56ea01";
    private static final String HOP = "400304c0000201";
    private static final String GOOD = ORIGIN + PATH + HOP;
    private static final String NLRI = "18cb0071";
    private static final String REACH = "800e1c0002011020010db8ffff00000000000000000001003020010db80001";
    private static final Prefix PREFIX = Prefix.parse("203.0.113.0/24");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "40010103" + PATH + HOP,
                "4001020000" + PATH + HOP,
                "c0010100" + PATH + HOP,
                PATH + HOP,
                ORIGIN + HOP,
                ORIGIN + PATH,
                ORIGIN + "4002060202fa56ea01" + HOP,
                ORIGIN + "4002020200" + HOP,
                ORIGIN + "4002060501fa56ea01" + HOP,
                ORIGIN + "4002060301fa56ea01" + HOP,
                ORIGIN + "400206020100000000" + HOP,
                ORIGIN + PATH + "400303c00002",
                ORIGIN + PATH + "40030400000000",
                ORIGIN + PATH + "400304e0000001",
                GOOD + "8004020000",
                GOOD + "c00800",
                GOOD + "c008050000000000",
                GOOD + "c0100400000000",
                GOOD + "c0200400000000",
                GOOD + "c00808000000",
                GOOD + "c0"
            })
    void treatsAsWithdrawn(String attributes) {
        UpdateMessage update = read(attributes, NLRI);
        assertThat(update.withdrawn()).containsExactly(PREFIX);
        assertThat(update.announced()).isEmpty();
        assertThat(update.isMalformed()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "40060100",
                "c00706fbf5c0000201",
                "40050100",
                "80090401020304",
                "800a0100",
                "c0110100",
                "40010107"
            })
    void discardsOnlyTheAttribute(String attribute) {
        assertThat(read(GOOD + attribute, NLRI).announced())
                .hasSize(1)
                .isEqualTo(read(GOOD, NLRI).announced());
    }

    @ParameterizedTest
    @CsvSource({
        GOOD + ",21cb00710000,030a",
        GOOD + ",18cb00,030a",
        ORIGIN + PATH + REACH + REACH + ",'',0301",
        "800e0600020101ff00,'',0309",
        GOOD + "406300," + NLRI + ",0302",
        ORIGIN + "400209,'',0301",
        GOOD + "800e1c00," + NLRI + ",0301"
    })
    void endsTheSession(String attributes, String nlri, String code) {
        Notification reason = (Notification) catchThrowable(() -> read(attributes, nlri));
        assertThat(HexFormat.of().formatHex(reason.encode()))
                .startsWith("ff".repeat(16))
                .matches(".{36}03" + code + ".*");
    }

    @Test
    void aMalformedAttributeWithdrawsBothFamilies() {
        assertThat(read(REACH + GOOD + "c00800", NLRI).withdrawn())
                .containsExactly(Prefix.parse("2001:db8:1::/48"), PREFIX);
    }

    @Test
    void endOfRibIsNoError() {
        for (String attributes : List.of("", "800f03000201")) {
            assertThat(read(attributes, "").isMalformed()).isFalse();
        }
    }

    @Test
    void writesWhatItRead() {
        String unknown = "e06302beef";
        assertThat(rewrite(Family.IPV4, false, GOOD + unknown, NLRI)).isEqualTo(body(GOOD + unknown, NLRI));
        assertThat(rewrite(Family.IPV4, true, GOOD, NLRI)).isEqualTo(body(GOOD, "00000007" + NLRI));
        assertThat(rewrite(Family.IPV6, false, GOOD + REACH, "")).isEqualTo(body(REACH + ORIGIN + PATH, ""));
    }

    @ParameterizedTest
    @EnumSource(Family.class)
    void splitsManyPrefixesIntoMessagesThatFit(Family family) {
        boolean ipv6 = family == Family.IPV6;
        Route route = Iterables.getOnlyElement(
                read(ipv6 ? GOOD + REACH : GOOD, ipv6 ? "" : NLRI).announced().keySet());
        List<Prefix> prefixes = LongStream.range(0, 3000)
                .mapToObj(i -> Prefix.of(new Address(ipv6, i << 32, 0), ipv6 ? 128 : 32))
                .toList();
        List<UpdateWriter.Destination> all =
                Lists.transform(prefixes, prefix -> new UpdateWriter.Destination(prefix, 0));
        UpdateWriter writer = new UpdateWriter(family, false);
        assertThat(writer.announce(route, all))
                .flatMap(message -> parse(message).announced().get(route))
                .isEqualTo(prefixes);
        assertThat(writer.withdraw(all))
                .flatMap(message -> parse(message).withdrawn())
                .isEqualTo(prefixes);
    }

    private static UpdateMessage parse(byte[] message) {
        assertThat(Wire.check(ByteBuffer.wrap(message))).isEqualTo(message.length);
        return new UpdateMessage(ByteBuffer.wrap(message).position(Wire.HEADER), Set.of(Family.values()));
    }

    private static String rewrite(Family family, boolean addPath, String attributes, String nlri) {
        Map.Entry<Route, List<Prefix>> route =
                Iterables.getOnlyElement(read(attributes, nlri).announced().entrySet());
        Route carried = Route.read(ByteBuffer.wrap(Arrays.copyOf(route.getKey().toBytes(), 256)));
        byte[] message = Iterables.getOnlyElement(new UpdateWriter(family, addPath)
                .announce(
                        carried,
                        List.of(new UpdateWriter.Destination(route.getValue().get(0), 7))));
        return HexFormat.of().formatHex(message, Wire.HEADER, message.length);
    }

    private static String body(String attributes, String nlri) {
        return "0000%04x".formatted(attributes.length() / 2) + attributes + nlri;
    }

    private static UpdateMessage read(String attributes, String nlri) {
        return new UpdateMessage(
                ByteBuffer.wrap(HexFormat.of().parseHex(body(attributes, nlri))), Set.of(Family.values()));
    }
}
