package dev.tacit.mpc.sixpack.internal.input;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.bgp.Asn;
import dev.tacit.mpc.sixpack.internal.protocol.Member;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads who the members are, from an IX-F Member Export or from CSV. */
public final class MembersFile {
    private static final int MAX_MEBIBYTES = 64;

    private static final Pattern EXPORT = Pattern.compile("(?i)^\\s*+\\{|\"member_list\"");

    private MembersFile() {}

    /** Returns the members. The id picks one exchange from an export that covers several. */
    public static Roster read(Path file, Optional<String> ixpId) throws IOException {
        Optional<JsonNode> export = readExport(file);
        List<Member> listed = export.isPresent() ? List.of() : csv(file);
        try {
            return new Roster(export.map(root -> export(root, ixpId.map(Ascii::toLowerCase)))
                    .orElse(listed));
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    private static List<Member> csv(Path file) throws IOException {
        List<Member> members = new ArrayList<>();
        for (CsvRow row : CsvFile.read(file, "member", "asn")) {
            Address address = PreferenceFiles.address(row, "member");
            String asn = row.text("asn");
            long number;
            try {
                number = Asn.parseTyped(asn, "asn");
            } catch (IllegalArgumentException notPlain) {
                number = row.integer("asn", 0, Asn.MAX);
            }
            Member member = new Member(address, number, row.optional("party").orElseGet(() -> Member.partyOf(address)));
            members.add(
                    row.optional("prefix_limit").isEmpty()
                            ? member
                            : member.limitedTo((int) row.integer("prefix_limit", 0, Integer.MAX_VALUE - 1)));
        }
        return members;
    }

    /** Returns nothing for a file that is not JSON. */
    private static Optional<JsonNode> readExport(Path file) throws IOException {
        String text = InputFile.readText(file, MAX_MEBIBYTES);
        if (!EXPORT.matcher(text).find()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(Ascii.toLowerCase(text)));
        } catch (JsonProcessingException e) {
            JsonLocation where = e.getLocation();
            String line = where == null ? "" : ":" + where.getLineNr();
            throw new IOException(file + line + ": is not valid JSON; export it again", e);
        }
    }

    private static List<Member> export(JsonNode root, Optional<String> ixpId) {
        checkArgument(root.path("member_list").isArray(), "is not an IX-F export, since it has no member_list");
        Map<String, List<Member>> byExchange = new TreeMap<>();
        for (JsonNode member : root.path("member_list")) {
            JsonNode number = member.path("asnum");
            for (JsonNode connection : member.path("connection_list")) {
                for (Address address : addresses(connection)) {
                    byExchange
                            .computeIfAbsent(connection.path("ixp_id").asText(), id -> new ArrayList<>())
                            .add(Member.of(
                                    address,
                                    Asn.parseTyped(
                                            number.canConvertToExactIntegral()
                                                    ? number.bigIntegerValue().toString()
                                                    : number.asText(),
                                            "the asnum of " + address)));
                }
            }
        }
        checkArgument(
                !byExchange.isEmpty(),
                "gives no address of a route server's peer; export it with vlan_list, or list member,asn in CSV");
        checkArgument(
                ixpId.map(byExchange::containsKey).orElse(byExchange.size() == 1),
                "has members at the exchanges %s; choose one with --ixp-id",
                byExchange.keySet());
        return requireNonNull(
                byExchange.get(ixpId.orElse(byExchange.keySet().iterator().next())));
    }

    private static List<Address> addresses(JsonNode connection) {
        List<Address> addresses = new ArrayList<>();
        if (!connection.path("state").asText().equalsIgnoreCase("inactive")) {
            for (JsonNode vlan : connection.path("vlan_list")) {
                for (JsonNode family : List.of(vlan.path("ipv4"), vlan.path("ipv6"))) {
                    String address = family.path("address").asText("").strip();
                    if (!address.isEmpty() && family.path("routeserver").asBoolean(true)) {
                        addresses.add(Address.parse(address));
                    }
                }
            }
        }
        return addresses;
    }
}
