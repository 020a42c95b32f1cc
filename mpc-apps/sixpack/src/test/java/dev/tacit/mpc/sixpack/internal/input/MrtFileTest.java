package dev.tacit.mpc.sixpack.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Community;
import dev.tacit.mpc.sixpack.internal.bgp.Event;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MrtFileTest {
    private static final String MARKER = "ff".repeat(16);
    private static final String ORIGIN = "40010100";

    @TempDir
    Path directory;

    private final List<String> warnings = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bview.20020722.2337.gz",
                "bview.ipv4_unicast_add_path.gz",
                "bview.ipv6_unicast_add_path.gz",
                "updates.20100722.2015.gz",
                "updates.20160811.1600.gz"
            })
    void readsWhatBgpdumpReads(String name) throws IOException {
        Path text = Prerequisites.data("bgp/mrt/bgpdump/expected/" + name + ".bgp.gz");
        List<Event> events = read(Prerequisites.data("bgp/mrt/bgpdump/" + name));
        List<Event> fromText = new ArrayList<>();
        BgpdumpFile.read(text, fromText::add, warnings::add);
        assertThat(events.stream().map(MrtFileTest::spell).toList()).isEqualTo(columns(text));
        assertThat(events.stream().map(MrtFileTest::withoutLargeCommunities).toList())
                .isEqualTo(fromText);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bird-mrtdump_bgp",
                "bird-mrtdump_rib",
                "bird6-mrtdump_bgp",
                "bird6-mrtdump_rib",
                "quagga_bgp",
                "quagga_rib"
            })
    void readsRoutersOwnDumpsAsBgpdumpDoes(String name) throws Exception {
        Path file = Prerequisites.data("bgp/mrt/mrtparse/" + name);
        Path text = directory.resolve("text");
        Process bgpdump = new ProcessBuilder(
                        Prerequisites.program("bgpdump").toString(), "-v", "-m", "-l", file.toString())
                .redirectOutput(text.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(bgpdump.waitFor()).isZero();
        List<Event> fromText = new ArrayList<>();
        BgpdumpFile.read(text, fromText::add, warnings::add);
        assertThat(read(file)).isNotEmpty().isEqualTo(fromText);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bird", "bird6"})
    void findsPathIdsInPlainRecords(String router) throws IOException {
        assertThat(read(Prerequisites.data("bgp/mrt/mrtparse/" + router + "_bgp")))
                .filteredOn(Event.Announced.class::isInstance)
                .map(Event.Announced.class::cast)
                .isNotEmpty()
                .allMatch(route -> route.pathId() > 0 && route.prefix().length() >= 24);
    }

    @Test
    void keepsEveryWholeRecordOfACutTable() throws IOException {
        AtomicInteger routes = new AtomicInteger();
        Path file = Prerequisites.data("bgp/mrt/collectors/rib6.20151101.0600_firstMB.bz2");
        MrtFile.read(file, event -> routes.incrementAndGet(), warnings::add);
        assertThat(routes).hasValue(149_578); // As many as bgpdump prints.
        assertThat(warnings).singleElement().asString().contains(file.toString(), "cut off");
    }

    @Test
    void aCutAnywhereGivesTheRecordsBeforeIt() throws IOException {
        String record = update(16, "400204 0201 fbf5");
        for (int bytes = 1; bytes < record.length() / 2; bytes++) {
            warnings.clear();
            assertThat(read(write(record + record.substring(0, 2 * bytes)))).hasSize(1);
            assertThat(warnings).singleElement().asString().contains("offset " + record.length() / 2);
        }
    }

    @Test
    void aCutGzipStreamKeepsWhatItHolds() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Path file = directory.resolve("cut.gz");
        try (GZIPOutputStream out = new GZIPOutputStream(packed, true)) {
            out.write(HexFormat.of().parseHex(update(16, "400204 0201 fbf5").repeat(5)));
            out.flush();
            Files.write(file, packed.toByteArray());
        }
        assertThat(read(file)).hasSize(5);
        assertThat(warnings).singleElement().asString().contains("cut off");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    400208 0203 fbf5 5ba0 5ba0 c0110a 0202 00010000 00010001                       | 64501 65536 65537
                    400204 0201 fbf5 c0110a 0202 00010000 00010001                                 | 64501
                    40020a 0201 fbf5 0102 5ba0 0007 c0110a 0102 00010000 00000007                  | 64501 {65536,7}
                    40020a 0301 fde8 0202 fbf5 5ba0 c01106 0201 00010000                           | (65000) 64501 65536
                    400204 0201 5ba0 c01106 0201 00010000 c00706 0007c0000201 c01208 00010000c0000201 | 23456
                    400204 0201 5ba0 c01106 0201 00010000 c00706 5ba0c0000201 c01208 00010000c0000201 | 65536
                    """)
    void restoresFourByteNumbersInRecordsWithMicroseconds(String attributes, String path) throws IOException {
        assertThat(read(write(update(17, attributes))))
                .map(MrtFileTest::spell)
                .containsExactly("192.0.2.1|64501|198.51.100.0/24|" + path);
    }

    @Test
    void readsAnOldTableOfIpv6() throws IOException {
        String address = "20010db8" + "00".repeat(11) + "01";
        String body = "00000000" + address + "20 01 00000000" + address + "fbf5 0007 400204 0201 fbf5";
        assertThat(read(write(record(12, 2, body))))
                .map(MrtFileTest::spell)
                .containsExactly("2001:db8::1|64501|2001:db8::/32|64501");
    }

    @Test
    void damageNamesFileAndOffset() throws IOException {
        String good = update(16, "400204 0201 fbf5");
        for (String bad : List.of(
                update(16, "400204 0202 fbf5"),
                update(16, "400204 0901 fbf5"),
                update(16, "c00803 000000"),
                good.replace("18c63364", "21c63364"),
                good.replace(MARKER, "00".repeat(16)),
                record(13, 2, "00000000 08 0a 0001 0005 00000000 0000"),
                record(999, 0, ""),
                "00000000 0010 0001 7fffffff")) {
            Path file = write(good + bad + good);
            assertThatThrownBy(() -> read(file))
                    .isInstanceOf(IOException.class)
                    .hasMessageContainingAll(file.toString(), "offset " + good.length() / 2, "damaged");
        }
    }

    @Test
    void aCutBzip2StreamKeepsItsWholeBlocks() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (int stream = 0; stream < 2; stream++) {
            try (OutputStream out = new BZip2CompressorOutputStream(packed)) {
                out.write(HexFormat.of().parseHex(update(16, "400204 0201 fbf5").repeat(5)));
            }
        }
        assertThat(read(Files.write(
                        directory.resolve("cut.bz2"), Arrays.copyOf(packed.toByteArray(), packed.size() - 30))))
                .hasSize(5);
        assertThat(warnings).singleElement().asString().contains("cut off");
    }

    private List<Event> read(Path file) throws IOException {
        List<Event> events = new ArrayList<>();
        MrtFile.read(file, events::add, warnings::add);
        return events;
    }

    private Path write(String hex) throws IOException {
        return Files.write(directory.resolve("dump.mrt"), HexFormat.of().parseHex(hex.replace(" ", "")));
    }

    /** An UPDATE for 198.51.100.0/24 from AS64501 on a 2-byte session. */
    private static String update(int type, String attributes) {
        String all = ORIGIN + attributes.replace(" ", "");
        String update = String.format("0000%04x%s18c63364", all.length() / 2, all);
        String message = String.format("%s%04x02%s", MARKER, 19 + update.length() / 2, update);
        return record(type, 1, (type == 17 ? "000f4240" : "") + "fbf5 fbf0 0000 0001 c0000201 c00002fe" + message);
    }

    private static String record(int type, int subtype, String body) {
        String hex = body.replace(" ", "");
        return String.format("00000000%04x%04x%08x%s", type, subtype, hex.length() / 2, hex);
    }

    private static String spell(Event event) {
        String peer = event.peer() + "|" + event.asn();
        if (event instanceof Event.Announced route) {
            return peer + "|" + route.prefix() + "|" + route.path().spelled();
        }
        return event instanceof Event.Withdrawn route ? peer + "|" + route.prefix() : peer;
    }

    /** The same columns straight from bgpdump's text, so that a fault shared by both readers cannot hide. */
    private static List<String> columns(Path text) throws IOException {
        List<String> rows = new ArrayList<>();
        for (String line : InputFile.readText(text, 64).lines().toList()) {
            String[] field = line.split("\\|", -1);
            String peer = Address.parse(field[3]) + "|" + field[4];
            if (!field[2].equals("STATE")) {
                String path = field[2].equals("W") ? "" : "|" + field[field[0].endsWith("_AP") ? 7 : 6];
                rows.add(peer + "|" + Prefix.parse(field[5]) + path);
            } else if (field[5].equals("6") && !field[6].equals("6")) {
                rows.add(peer);
            }
        }
        return rows;
    }

    private static Event withoutLargeCommunities(Event event) {
        if (!(event instanceof Event.Announced route)) {
            return event;
        }
        List<Community> standard = route.communities().stream()
                .filter(Community.Standard.class::isInstance)
                .toList();
        return new Event.Announced(route.peer(), route.asn(), route.prefix(), route.pathId(), route.path(), standard);
    }
}
