package dev.tacit.mpc.marketplace.internal;

import com.google.common.collect.ImmutableSet;
import dev.tacit.mpc.app.internal.Announcements;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads CSV files with a row per resource, and refuses a resource that any of them has named before. */
final class ResourceFiles {
    private static final String RESOURCE = "resource";

    private static final Set<String> TOTALS = ImmutableSet.of("total", "totals", "subtotal", "grand total", "sum");

    private final Map<String, String> origins = new HashMap<>();

    /** Reads a provider's offers. */
    List<Offer> offers(Path file, Market market) throws IOException {
        return read(file, market.columns(), market::values);
    }

    /** Reads names alone. */
    List<String> resources(Path file) throws IOException {
        return read(file, List.of(), row -> List.of()).stream()
                .map(Offer::resource)
                .toList();
    }

    private List<Offer> read(Path file, List<Market.Column> columns, Function<CsvRow, List<BigInteger>> values)
            throws IOException {
        String[] header = Stream.concat(Stream.of(RESOURCE), columns.stream().map(Market.Column::name))
                .toArray(String[]::new);
        List<Offer> offers = new ArrayList<>();
        for (CsvRow row : CsvFile.read(file, Catalog.MAX_RESOURCES, header)) {
            String resource = name(row);
            String origin = file + ":" + row.line();
            String earlier = origins.putIfAbsent(Names.key(resource), origin);
            if (earlier != null) {
                throw row.error("repeats the resource of " + earlier + "; remove or rename one");
            }
            if (origins.size() > Catalog.MAX_RESOURCES) {
                throw row.error("is over the limit of " + Catalog.MAX_RESOURCES + " resources in all");
            }
            offers.add(new Offer(resource, values.apply(row), origin));
        }
        return offers;
    }

    private static String name(CsvRow row) {
        String resource = row.text(RESOURCE);
        if (!Announcements.isName(resource)) {
            throw row.error(
                    "a resource's name has up to " + Announcements.MAX_NAME_LENGTH + " characters, all printable");
        }
        if (TOTALS.contains(Names.key(resource))) {
            throw row.error("looks like a row of totals, which could win as an offer; remove or rename it");
        }
        return resource;
    }
}
