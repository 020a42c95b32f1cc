package dev.tacit.mpc.sixpack.internal.input;

import dev.tacit.mpc.app.internal.Counted;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import dev.tacit.mpc.sixpack.internal.bgp.Address;
import dev.tacit.mpc.sixpack.internal.protocol.Ranking;
import dev.tacit.mpc.sixpack.internal.protocol.Roster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the members' rankings and the exchange's port preferences. */
public final class PreferenceFiles {
    private PreferenceFiles() {}

    /** Returns the ranks by member, and then by announcer. */
    public static Map<Address, Map<Address, Integer>> rankings(Path file, Roster roster, Consumer<String> warnings)
            throws IOException {
        Map<Address, Map<Address, Integer>> ranks = new HashMap<>();
        for (CsvRow row : rows(file, roster, warnings, "rank", "member", "from")) {
            put(ranks.computeIfAbsent(address(row, "member"), unused -> new HashMap<>()), row, "from", "rank");
        }
        return ranks;
    }

    /** Returns the preferences by member. */
    public static Map<Address, Integer> ports(Path file, Roster roster, Consumer<String> warnings) throws IOException {
        Map<Address, Integer> preferences = new HashMap<>();
        for (CsvRow row : rows(file, roster, warnings, "preference", "member")) {
            put(preferences, row, "member", "preference");
        }
        return preferences;
    }

    static Address address(CsvRow row, String column) {
        String text = row.text(column);
        try {
            return Address.parse(text);
        } catch (IllegalArgumentException e) {
            throw row.error(column + " must be a member's IP address, such as 192.0.2.1");
        }
    }

    private static List<CsvRow> rows(
            Path file, Roster roster, Consumer<String> warnings, String value, String... addresses) throws IOException {
        List<CsvRow> rows = CsvFile.read(
                file, Stream.concat(Stream.of(addresses), Stream.of(value)).toArray(String[]::new));
        List<CsvRow> idle = rows.stream()
                .filter(row -> Stream.of(addresses).anyMatch(column -> !roster.contains(address(row, column))))
                .toList();
        if (!idle.isEmpty()) {
            warnings.accept(file + ": ignored " + Counted.of(idle.size(), "row")
                    + " with an address that is no member's, the first in line "
                    + idle.get(0).line());
        }
        return rows;
    }

    private static void put(Map<Address, Integer> values, CsvRow row, String key, String column) {
        int value = (int) row.integer(column, 0, Ranking.HIGHEST);
        Integer earlier = values.put(address(row, key), value);
        if (earlier != null && earlier != value) {
            throw row.error("contradicts the " + column + " in an earlier row; keep one of them");
        }
    }
}
