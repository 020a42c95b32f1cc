package dev.tacit.mpc.sixpack.internal.policy;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.primitives.Ints;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.AsPath;
import dev.tacit.mpc.sixpack.internal.bgp.Asn;
import dev.tacit.mpc.sixpack.internal.bgp.Prefix;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Route origin validation (RFC 6811) against the JSON that Routinator and rpki-client export. Immutable. */
final class Roas {
    static final Roas NONE = new Roas(ImmutableListMultimap.of());

    // Several times as many as the whole RPKI holds.
    private static final int MAX_ROAS = 1 << 22;

    private record Authorization(long asn, int maxLength) {}

    private final ImmutableListMultimap<Prefix, Authorization> byPrefix;
    private final int[] ipv4Lengths;
    private final int[] ipv6Lengths;

    private Roas(ImmutableListMultimap<Prefix, Authorization> byPrefix) {
        this.byPrefix = byPrefix;
        this.ipv4Lengths = lengths(byPrefix.keySet(), false);
        this.ipv6Lengths = lengths(byPrefix.keySet(), true);
    }

    static Roas read(Path file) throws IOException {
        long line = 1;
        try (Reader text = InputFile.openText(file);
                JsonParser json = new ObjectMapper().createParser(text)) {
            checkArgument(json.nextToken() == JsonToken.START_OBJECT, "is not a validator's JSON export");
            ImmutableListMultimap.Builder<Prefix, Authorization> all = ImmutableListMultimap.builder();
            boolean listed = false;
            int count = 0;
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                boolean roas = json.currentName().equalsIgnoreCase("roas");
                if (json.nextToken() == JsonToken.START_ARRAY && roas) {
                    listed = true;
                    while (json.nextToken() != JsonToken.END_ARRAY) {
                        line = json.currentTokenLocation().getLineNr();
                        checkArgument(++count <= MAX_ROAS, "is over the limit of %s ROAs", MAX_ROAS);
                        add(json.readValueAsTree(), all);
                    }
                }
                json.skipChildren();
            }
            checkArgument(listed, "has no list named roas; export JSON from Routinator or rpki-client");
            checkArgument(json.nextToken() == null, "goes on after the export's end");
            return new Roas(all.build());
        } catch (JsonProcessingException e) {
            String where = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw new IOException(file + where + ": is not valid JSON; export it again", e);
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ":" + line + ": " + e.getMessage(), e);
        }
    }

    /** Returns whether some ROA covers a route and none matches it. */
    boolean isInvalid(Prefix prefix, AsPath path) {
        boolean covered = false;
        for (int length : prefix.ipv6() ? ipv6Lengths : ipv4Lengths) {
            if (length > prefix.length()) {
                break;
            }
            for (Authorization roa : byPrefix.get(prefix.shortenedTo(length))) {
                if (prefix.length() <= roa.maxLength()
                        && roa.asn() != 0
                        && path.origin().orElse(0) == roa.asn()) {
                    return false;
                }
                covered = true;
            }
        }
        return covered;
    }

    private static void add(JsonNode roa, ImmutableListMultimap.Builder<Prefix, Authorization> all) {
        Map<String, String> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        roa.properties()
                .forEach(field -> fields.put(
                        field.getKey().replace("_", ""),
                        field.getValue().asText("").strip()));
        Prefix prefix = Prefix.parse(fields.getOrDefault("prefix", ""));
        String stated = fields.getOrDefault("maxLength", "");
        Integer maxLength = stated.isEmpty() ? Integer.valueOf(prefix.length()) : Ints.tryParse(stated);
        if (maxLength == null || maxLength < prefix.length() || maxLength > 8 * Address.size(prefix.ipv6())) {
            throw new IllegalArgumentException("the maxLength is not a whole number that fits the prefix");
        }
        all.put(prefix, new Authorization(Asn.parseTyped(fields.getOrDefault("asn", ""), "the asn"), maxLength));
    }

    private static int[] lengths(Set<Prefix> prefixes, boolean ipv6) {
        return prefixes.stream()
                .filter(prefix -> prefix.ipv6() == ipv6)
                .mapToInt(Prefix::length)
                .distinct()
                .sorted()
                .toArray();
    }
}
