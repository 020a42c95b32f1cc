package dev.tacit.mpc.psi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import dev.tacit.mpc.psi.internal.Oprf;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OprfTest {
    @Test
    void itGivesTheVectorsOfRfc9497() throws IOException {
        JsonNode suite = Streams.stream(new ObjectMapper()
                        .readTree(Prerequisites.data("vectors/rfc9497/allVectors.json")
                                .toFile()))
                .filter(each -> each.path("identifier").asText().equals("P256-SHA256")
                        && each.get("mode").asInt() == 0)
                .findFirst()
                .orElseThrow();
        BigInteger key = new BigInteger(1, bytes(suite, "skSm"));
        assertThat(suite.get("vectors")).hasSize(2).allSatisfy(vector -> {
            BigInteger blind = new BigInteger(1, bytes(vector, "Blind"));
            assertThat(Oprf.blind(bytes(vector, "Input"), blind)).isEqualTo(bytes(vector, "BlindedElement"));
            assertThat(Oprf.blindEvaluate(key, bytes(vector, "BlindedElement")))
                    .isEqualTo(bytes(vector, "EvaluationElement"));
            assertThat(Oprf.finish(bytes(vector, "Input"), blind, bytes(vector, "EvaluationElement")))
                    .isEqualTo(bytes(vector, "Output"));
            assertThat(Oprf.evaluate(key, bytes(vector, "Input"))).isEqualTo(bytes(vector, "Output"));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"00", "02", "04"})
    void whatIsNoPointIsRefused(String type) {
        assertThatThrownBy(() ->
                        Oprf.blindEvaluate(BigInteger.TEN, HexFormat.of().parseHex(type + "00".repeat(31) + "01")))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static byte[] bytes(JsonNode node, String field) {
        return HexFormat.of().parseHex(node.get(field).asText());
    }
}
