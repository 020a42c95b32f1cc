package dev.tacit.mpc.bgp.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Cuts the graph down to the ASes of a registry, or of some of its countries. */
final class RegionOptions {
    private static final int MAX_MEBIBYTES = 64;

    private static final int DELEGATION_FIELDS = 7;
    private static final Predicate<String> AS_COLUMN =
            Pattern.compile("asn?(_?(number|no))?").asMatchPredicate();
    private static final Predicate<String> COUNTRY_COLUMN =
            Pattern.compile("country(_?code)?|cc").asMatchPredicate();

    @Option(
            names = "--registry",
            paramLabel = "FILE",
            description =
                    "Keep only the ASes of an RIR's delegation file, or of a CSV with the columns asn and country.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--country", paramLabel = "CC", split = ",", description = "Of those, keep only these countries.")
    private List<String> countries = new ArrayList<>();

    List<Path> files() {
        return files;
    }

    LongPredicate read() throws IOException {
        checkArgument(countries.isEmpty() || !files.isEmpty(), "--country needs --registry");
        RangeSet<Long> asns = TreeRangeSet.create();
        Set<String> wanted = countries.stream().map(RegionOptions::code).collect(Collectors.toSet());
        Set<String> unseen = new TreeSet<>(wanted);
        for (Path file : files) {
            read(file, (country, range) -> {
                unseen.remove(code(country));
                if (wanted.isEmpty() || wanted.contains(code(country))) {
                    asns.add(range);
                }
            });
        }
        checkArgument(unseen.isEmpty(), "--registry lists no AS in %s", unseen);
        return files.isEmpty() ? asn -> true : asns::contains;
    }

    private static void read(Path file, BiConsumer<String, Range<Long>> sink) throws IOException {
        List<String> columns = columns(file);
        if (columns.size() == 2) {
            CsvFile.read(file, columns.get(0), columns.get(1))
                    .forEach(row -> sink.accept(
                            row.optional(columns.get(1))
                                    .map(country -> checked(row, country))
                                    .orElse(""),
                            Range.singleton(Asn.of(row, columns.get(0)))));
            return;
        }
        boolean any = false;
        Iterator<String> lines = InputFile.readText(file, MAX_MEBIBYTES).lines().iterator();
        for (int line = 1; lines.hasNext(); line++) {
            // registry|country|type|first|count|date|status
            List<String> fields =
                    Splitter.on('|').trimResults().splitToList(lines.next().toLowerCase(Locale.ROOT));
            if (fields.size() >= DELEGATION_FIELDS
                    && !fields.get(0).startsWith("#")
                    && fields.get(2).equals("asn")
                    && fields.get(6).matches("allocated|assigned")) {
                String where = file + ":" + line;
                long first = Asn.of(where, fields.get(3));
                sink.accept(fields.get(1), Range.closedOpen(first, first + Asn.of(where, fields.get(4))));
                any = true;
            }
        }
        checkArgument(
                any,
                "%s: is neither an RIR's delegation file with ASes nor CSV with the columns asn and country",
                file);
    }

    /** Finds the columns of the AS and the country. It lets go of the text, since a small heap has no room for it twice. */
    private static List<String> columns(Path file) throws IOException {
        String text = InputFile.readText(file, MAX_MEBIBYTES);
        return Stream.of(AS_COLUMN, COUNTRY_COLUMN)
                .flatMap(kind -> CsvFile.findColumn(text, kind).stream())
                .toList();
    }

    private static String code(String country) {
        return country.strip().toUpperCase(Locale.ROOT);
    }

    private static String checked(CsvRow row, String country) {
        if (!country.matches("[A-Za-z]{2}")) {
            throw row.error("a country is a code of two letters, such as DE");
        }
        return country;
    }
}
