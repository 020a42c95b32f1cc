package dev.tacit.mpc.genome.internal.beacon;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import dev.tacit.mpc.genome.internal.cohort.Assembly;
import dev.tacit.mpc.genome.internal.cohort.Condition;
import dev.tacit.mpc.genome.internal.cohort.Variant;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Beacon v2 sequence query to {@code g_variants}. What it cannot answer exactly, such as a range, it refuses. */
record VariantRequest(Variant variant, List<Condition> conditions, Optional<Assembly> assembly) {
    private static final ImmutableList<String> PARAMETERS =
            ImmutableList.of("referenceName", "start", "referenceBases", "alternateBases", "assemblyId");
    private static final ImmutableSet<String> OPTIONS = ImmutableSet.of(
            "requestedGranularity", "skip", "limit", "requestedSchema", "includeResultsetResponses", "testMode");
    private static final Pattern ACCESSION =
            Pattern.compile("(?i)(?:refseq:)?NC_0(?:000(0[1-9]|1\\d|2[0-4])|12920)(?:\\.(\\d{1,2}))?");

    /** The version of each chromosome's RefSeq accession in GRCh37. That of GRCh38 is the next. */
    private static final ImmutableList<Integer> GRCH37_VERSIONS =
            ImmutableList.of(10, 11, 11, 11, 9, 11, 13, 10, 11, 10, 9, 11, 10, 8, 9, 9, 10, 9, 9, 10, 8, 10, 10, 9);

    /** Turns the parameters of a GET into the body of the same POST. */
    static JsonNode bodyOf(String rawQuery) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        ObjectNode query = body.putObject("query");
        ObjectNode parameters = query.putObject("requestParameters");
        for (String pair : Splitter.on('&').omitEmptyStrings().split(rawQuery)) {
            List<String> parts = Splitter.on('=')
                    .limit(2)
                    .splitToStream(pair)
                    .map(part -> URLDecoder.decode(part, StandardCharsets.UTF_8))
                    .toList();
            String name = parts.get(0);
            String value = parts.size() > 1 ? parts.get(1) : "";
            if (name.equals("filters")) {
                Splitter.on(',').omitEmptyStrings().split(value).forEach(query.withArrayProperty(name)::add);
            } else {
                checkArgument(
                        (OPTIONS.contains(name) ? query : parameters).replace(name, query.textNode(value)) == null,
                        "a parameter is given twice");
            }
        }
        return body;
    }

    /** The specification's own examples also put it beside the query. */
    static String granularity(JsonNode body) {
        String asked = body.path("query")
                .path("requestedGranularity")
                .asText(body.path("requestedGranularity").asText("boolean"));
        checkArgument(asked.matches("boolean|count|record"), "requestedGranularity is boolean, count or record");
        return asked;
    }

    static VariantRequest parse(JsonNode body) {
        JsonNode given = body.path("query").path("requestParameters");
        JsonNode parameters = given.has("g_variant") ? given.get("g_variant") : given;
        parameters
                .fieldNames()
                .forEachRemaining(name -> checkArgument(
                        PARAMETERS.contains(name),
                        "only sequence queries are answered, with the parameters %s",
                        PARAMETERS));
        JsonNode starts = parameters.path("start");
        String start = (starts.isArray() && starts.size() == 1 ? starts.get(0) : starts).asText();
        checkArgument(start.matches("\\d{1,10}"), "start is one position, counted from 0");
        String ref = parameters.path("referenceBases").asText();
        String alt = parameters.path("alternateBases").asText();
        checkArgument(
                ref.matches("(?i)[ACGT]+") && alt.matches("(?i)[ACGT]+"),
                "referenceBases and alternateBases are spelled out in A, C, G and T, as in a VCF");

        Optional<Assembly> assembly =
                Assembly.mentionedIn(parameters.path("assemblyId").asText());
        checkArgument(assembly.isPresent() || !parameters.has("assemblyId"), "assemblyId is GRCh37 or GRCh38");
        String name = parameters.path("referenceName").asText();
        int contig = Variant.contigOf(name);
        Matcher accession = ACCESSION.matcher(name);
        if (accession.matches()) {
            contig = accession.group(1) == null ? Variant.contigOf("MT") : Integer.parseInt(accession.group(1)) - 1;
            if (accession.group(1) != null && accession.group(2) != null) {
                int newer = Integer.parseInt(accession.group(2)) - GRCH37_VERSIONS.get(contig);
                Assembly implied = newer == 0 ? Assembly.GRCH37 : Assembly.GRCH38;
                checkArgument(
                        (newer == 0 || newer == 1) && assembly.orElse(implied) == implied,
                        "referenceName is of another assembly");
                assembly = Optional.of(implied);
            }
        }
        checkArgument(contig >= 0, "referenceName is 1 to 22, X, Y, MT, or the RefSeq accession of one");
        JsonNode filters = body.path("query").path("filters");
        checkArgument(filters.isArray() || filters.isMissingNode() || filters.isNull(), "filters is a list");
        return new VariantRequest(
                new Variant(contig, Long.parseLong(start) + 1, ref, alt),
                Streams.stream(filters).map(VariantRequest::condition).toList(),
                assembly);
    }

    private static Condition condition(JsonNode filter) {
        String operator = filter.path("operator").asText("=");
        String text = filter.isTextual()
                ? filter.asText()
                : filter.path("id").asText() + operator + filter.path("value").asText();
        checkArgument(!text.contains("%"), "a filter has no wildcards");
        return Condition.parse(text.replaceFirst("!(?!=)", "!=").replaceFirst(":(?=[<>=!])", ""));
    }
}
