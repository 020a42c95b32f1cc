package dev.tacit.mpc.sixpack.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import dev.tacit.mpc.sixpack.internal.bgp.Route;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.testkit.Resaved;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyFileTest {
    private static final String POLICY = """
            Version: 1
            RPKI: vrps.json
            bogon_exceptions: [198.18.0.0/15, as64500 - AS64510]
            rules:
              - {as-path: _666_, rank: Drop}
              - neighbor: [AS1, "2001:DB8::2"]
                prefix:
                  - 8.0.0.0/8{16,20}
                  - 9.0.0.0/8
                  - 2a00::/12+
                rank: 3
              - as-path: ^7( 7)*$
                rank: 9
            """;
    private static final String ROAS = """
            {"metadata": {"roas": 3}, "roas": [
              {"asn": "AS7", "prefix": "1.0.0.0/16", "maxLength": 20, "ta": "x"},
              {"asn": 8, "prefix": "1.0.0.0/24", "maxLength": 24, "expires": 1},
              {"asn": 0, "prefix": "2600::/16", "maxLength": 48}], "aspas": []}
            """;

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1|8.8.0.0/16|1 2|3|line 6",
                "2|8.8.0.0/20|2|3|line 6",
                "3|8.8.0.0/16|3 2|14|length",
                "1|8.8.8.0/24|1|15|length",
                "1|9.0.0.0/8|1|3|line 6",
                "1|9.0.0.0/9|1|15|length",
                "1|2a01:1::/32|1|3|line 6",
                "1|9.0.0.0/8|1 666|0|line 5",
                "3|9.0.0.0/8|3 {5,666}|0|line 5",
                "3|9.0.0.0/8|3 6666|14|length",
                "3|9.0.0.0/8|7 7 7|9|line 12",
                "3|10.1.0.0/16|3|0|bogon",
                "3|0.0.0.0/0|3|0|bogon",
                "3|fc00::/48|3|0|bogon",
                "3|2001:db8:1::/48|3|0|bogon",
                "3|9.0.0.0/8|3 64512|0|bogon",
                "3|9.0.0.0/8|3 4200000000|0|bogon",
                "3|198.18.1.0/24|64505|15|length",
                "3|1.0.0.0/20|3 7|14|length",
                "3|1.0.0.0/21|3 7|0|RPKI",
                "3|1.0.0.0/24|3 8|14|length",
                "3|1.0.0.0/16|3 8|0|RPKI",
                "3|1.0.0.0/16|3 {7}|0|RPKI",
                "3|1.0.0.0/8|3|15|length",
                "3|2600:1::/32|3|0|RPKI"
            })
    void judges(int from, String prefix, String path, int rank, String reason) throws IOException {
        for (int form = 0; form < Resaved.forms(POLICY, false).size(); form++) {
            ImportPolicy.Verdict verdict = read(
                            Resaved.forms(POLICY, false).get(form).replace("VRPS.JSON", "vrps.json"),
                            Resaved.forms(ROAS, false).get(form))
                    .judge(
                            Member.of(Address.parse("2001:db8::" + from), from),
                            Prefix.parse(prefix),
                            AsPath.parse(path));
            assertThat(verdict.rank()).isEqualTo(rank);
            if (form == 0) {
                assertThat(verdict.reason()).contains(reason);
            }
        }
    }

    @Test
    void theLongestPathIsMatchedToo() throws IOException {
        assertThat(read(POLICY, ROAS)
                        .judge(
                                Member.of(Address.parse("192.0.2.7"), 7),
                                Prefix.parse("9.0.0.0/8"),
                                AsPath.parse("7 ".repeat(2048)))
                        .rank())
                .isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Version: 1|version: 2|:1: is of a version", "rank: 3|rank: 16|:11: a rank is",
                        "rank: 3|rang: 3|:11: the key 'rang'",
                "rank: 9|''|:12: the rule needs a rank", "9.0.0.0/8|9.0.0.1/8|:9: a prefix has bits",
                        "{16,20}|{4,20}|:8: the lengths",
                "^7( 7)*$|(7|:12: the as-path is no", "^7( 7)*$|''|:12: a condition is empty",
                        "AS1,|alice,|:6: an AS number",
                "\"maxLength\": 24|\"maxLength\": 12|vrps.json:3: the maxLength", "\"aspas\": []}|''|is not valid JSON",
                        "\"roas\": [|\"x\": [|has no list"
            })
    void namesTheFault(String from, String to, String message) {
        assertThatThrownBy(() -> read(POLICY.replace(from, to), ROAS.replace(from, to)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(message);
    }

    @Test
    @Tag("long")
    void tooManyRoasAreRefused() throws IOException {
        Path file = directory.resolve("many.json");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\"roas\": [");
            for (int i = 0; i < 1 << 22; i++) {
                out.write("{\"asn\":7,\"prefix\":\"1.0.0.0/8\"},");
            }
            out.write("{}]}");
        }
        assertThatThrownBy(() -> Roas.read(file)).hasMessage(file + ":1: is over the limit of 4194304 ROAs");
    }

    private ImportPolicy read(String policy, String roas) throws IOException {
        Files.writeString(directory.resolve("vrps.json"), roas);
        return PolicyFile.read(Files.writeString(directory.resolve("policy.yaml"), policy), file -> {});
    }

    @ParameterizedTest
    @CsvSource({"3320 13335, 14", "174 13335, 0", "3320 1299 13335, 0", "{3320} 13335, 0", "'', 0"})
    void aPathMustStartWithItsAnnouncerAndAvoidItsReceiver(String path, int rank) {
        assertThat(rankAtAs1299(Route.of(AsPath.parse(path)))).isEqualTo(rank);
    }

    @Test
    void aRouteThatFitsNoMessageIsDropped() {
        assertThat(rankAtAs1299(Route.of(AsPath.parse("3320 ".repeat(990))))).isOne();
        assertThat(rankAtAs1299(Route.of(AsPath.parse("3320 ".repeat(1005))))).isZero();
    }

    private static int rankAtAs1299(Route route) {
        return ImportPolicy.DEFAULT
                .judge(
                        Member.of(Address.parse("192.0.2.1"), 1299),
                        Member.of(Address.parse("192.0.2.2"), 3320),
                        Prefix.parse("1.1.1.0/24"),
                        route)
                .rank();
    }
}
