package dev.tacit.mpc.genome.internal.beacon;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Cohort;
import dev.tacit.mpc.genome.internal.cohort.Condition;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import dev.tacit.mpc.genome.internal.engine.Engine;
import dev.tacit.mpc.genome.internal.federation.Budget;
import dev.tacit.mpc.genome.internal.federation.LocalFederation;
import dev.tacit.mpc.genome.internal.federation.Provider;
import dev.tacit.mpc.genome.internal.federation.Rules;
import dev.tacit.mpc.genome.internal.federation.Servers;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BeaconGatewayTest {
    private static final String SEQUENCE = "/g_variants?referenceName=17&referenceBases=G&alternateBases=A&start=";
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    private static LocalFederation federation;
    private static BeaconGateway gateway;

    @BeforeAll
    static void start() throws IOException {
        federation = federation(100);
        gateway = gateway(federation);
        long[] ages = Stream.of(20, 50, 60, 70)
                .mapToLong(age -> Condition.parse("age=" + age).least())
                .toArray();
        try (Servers servers = new Servers(federation.seat("clinic"), Options.defaults())) {
            new Provider(servers)
                    .upload(
                            "main",
                            new Cohort(
                                    4,
                                    Map.of(Variant.parse("17:7577121:G:A"), BitSet.valueOf(new long[] {0b0111})),
                                    Map.of("age", ages)),
                            Assembly.GRCH38,
                            false);
        }
    }

    @AfterAll
    static void stop() throws IOException {
        gateway.close();
        federation.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/info", "/api/info/"})
    void infoFitsItsSchema(String path) throws Exception {
        assertThat(send(to(gateway, path), 200, "Info")
                        .at("/response/apiVersion")
                        .asText())
                .startsWith("v2");
    }

    @ParameterizedTest
    @CsvSource({"7577120,true", "7577121,false"})
    void positionsCountFromZero(String start, boolean exists) throws Exception {
        assertThat(send(to(gateway, SEQUENCE + start), 200, "Boolean").get("responseSummary"))
                .hasToString("{\"exists\":" + exists + "}");
    }

    @ParameterizedTest
    @CsvSource({"&assemblyId=hg38,3", "&filters=age%3E%3D50,2", "&filters=age:%3E50,0"})
    void countsHonourFiltersAndTheThreshold(String more, int count) throws Exception {
        assertThat(send(to(gateway, SEQUENCE + "7577120&requestedGranularity=count" + more), 200, "Count")
                        .at("/responseSummary/numTotalResults")
                        .asInt(-1))
                .isEqualTo(count);
    }

    @Test
    void theSpecificationsSequenceQueryGetsACountAndItsBracketQueryAnError() throws Exception {
        Path queries = Prerequisites.data("vcf/beacon-v2/doc-queries");
        JsonNode answer = send(
                to(gateway, "/g_variants")
                        .POST(HttpRequest.BodyPublishers.ofFile(queries.resolve("variant-query-1.json"))),
                200,
                "Count");
        JsonNode error = send(
                to(gateway, "/g_variants")
                        .POST(HttpRequest.BodyPublishers.ofFile(queries.resolve("variant-query-2.json"))),
                400,
                "Error");

        assertThat(answer.at("/responseSummary/numTotalResults").asInt()).isEqualTo(3);
        assertThat(answer.at("/meta/returnedGranularity").asText()).isEqualTo("count");
        assertThat(error.at("/error/errorMessage").asText()).contains("only sequence queries");
    }

    @ParameterizedTest
    @CsvSource({
        "-1,start is",
        "5&end=9,only sequence",
        "5&assemblyId=GRCh37,assembly GRCh38",
        "5&filters=NCIT:C3262,write a condition",
        "5&start=6,twice",
        "5&requestedGranularity=all,requestedGranularity"
    })
    void whatCannotBeAnsweredIsAnErrorThatSaysWhy(String rest, String why) throws Exception {
        assertThat(send(to(gateway, SEQUENCE + rest), 400, "Error")
                        .at("/error/errorMessage")
                        .asText())
                .contains(why);
    }

    @Test
    void webPagesBadBodiesAndSpentBudgetsHaveTheirStatus() throws Exception {
        send(to(gateway, SEQUENCE + "5").header("Sec-Fetch-Site", "cross-site"), 403, "Error");
        send(to(gateway, "/g_variants").POST(HttpRequest.BodyPublishers.ofString("{")), 400, "Error");
        send(to(gateway, "/individuals"), 404, "Error");
        try (LocalFederation spent = federation(0);
                BeaconGateway other = gateway(spent)) {
            send(to(other, SEQUENCE + "5"), 429, "Error");
        }
    }

    private static JsonNode send(HttpRequest.Builder request, int status, String kind) throws Exception {
        Path schema = Prerequisites.data("vcf/beacon-v2/framework/json/responses/beacon" + kind + "Response.json");
        HttpResponse<String> response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        JsonNode body = new ObjectMapper().readTree(response.body());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                        .getSchema(SchemaLocation.of(schema.toUri().toString()))
                        .validate(body))
                .isEmpty();
        return body;
    }

    private static HttpRequest.Builder to(BeaconGateway target, String path) {
        return HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + target.address().getPort() + path));
    }

    private static LocalFederation federation(int budget) throws IOException {
        return new LocalFederation(
                new Rules(Assembly.GRCH38, Engine.Kind.INDEXED, 1),
                new Budget(budget, Duration.ofDays(1)),
                List.of("clinic"),
                Options.defaults());
    }

    private static BeaconGateway gateway(LocalFederation servers) throws IOException {
        return new BeaconGateway(
                0,
                () -> new Servers(servers.seat(LocalFederation.RESEARCHER), Options.defaults()),
                UnaryOperator.identity());
    }
}
