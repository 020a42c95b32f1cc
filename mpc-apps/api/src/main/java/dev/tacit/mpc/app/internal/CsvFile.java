package dev.tacit.mpc.app.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.ProxyReader;

/**
 * CSV as people and spreadsheets save it: separated by commas, semicolons, tabs or bars, with the header in any letter
 * case and order, perhaps under a title, and with empty rows anywhere.
 */
public final class CsvFile {
    private static final int MAX_MEBIBYTES = 64;
    private static final int MAX_CELLS = 1 << 22;
    private static final int MAX_ROW_CHARACTERS = 1 << 20;
    private static final int HEADER_WITHIN_ROWS = 20;
    private static final ImmutableList<Character> SEPARATORS = ImmutableList.of(',', ';', '\t', '|');
    private static final CharMatcher BLANK = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200b\ufeff"));

    /** A number once it is normalized, which turns a minus sign into an underscore or drops it. */
    private static final Pattern NUMBER = Pattern.compile("[+\\u2212]?\\d[\\d.,]*+(e[+_]?\\d+)?");

    /** Where a formula would start, also for a spreadsheet that splits at semicolons or tabs, or takes full-width signs. */
    private static final Pattern FORMULA =
            Pattern.compile("(?:^|(?<=[;\\t\\r\\n]))(?=[\\h\\v\\u200b\\ufeff\"]*+[-=+@\\uff0d\\uff1d\\uff0b\\uff20])");

    private CsvFile() {}

    /** Reads the rows under the first header that has the given columns. Other columns may stand beside them. */
    public static List<CsvRow> read(Path file, String... columns) throws IOException {
        return read(file, MAX_CELLS, columns);
    }

    /** Reads as {@link #read(Path, String...)} does, and refuses the file as soon as it has more than so many rows. */
    public static List<CsvRow> read(Path file, int maxRows, String... columns) throws IOException {
        return readAny(file, maxRows, Stream.of(columns).map(List::of).toList());
    }

    /** Reads as {@link #read(Path, int, String...)} does, where each column may have any of several names. */
    public static List<CsvRow> readAny(Path file, int maxRows, List<List<String>> columns) throws IOException {
        String text = InputFile.readText(file, MAX_MEBIBYTES);
        // Parsing starts at the header's line, since a title need not be CSV at all.
        List<String> top = top(text, HEADER_WITHIN_ROWS);
        for (char separator : SEPARATORS) {
            for (int line = 0; line < top.size(); line++) {
                List<String> found = names(top.get(line), separator);
                if (columns.stream()
                        .allMatch(any -> any.stream().map(CsvFile::normalize).anyMatch(found::contains))) {
                    return rows(file, text, line, separator, maxRows);
                }
            }
        }
        throw new IllegalArgumentException(file + ": needs a header with the columns "
                + String.join(",", Lists.transform(columns, any -> any.get(0))));
    }

    /** Returns a column of a wanted kind from the widest header among the first lines of a text, for {@link #read}. */
    public static Optional<String> findColumn(String text, Predicate<String> wanted) {
        return top(text, HEADER_WITHIN_ROWS).stream()
                .flatMap(line -> SEPARATORS.stream().map(separator -> names(line, separator)))
                .filter(names -> names.stream().anyMatch(wanted))
                .max(Comparator.comparingInt(List::size))
                .flatMap(names -> names.stream().filter(wanted).findFirst());
    }

    /**
     * Reads a table of numbers whose columns may have any names, each with a letter in it. The header is the widest row
     * of such names that stands directly above a row with a number. There is at least one row.
     */
    public static List<CsvRow> readNumbers(Path file, int maxRows) throws IOException {
        String text = InputFile.readText(file, MAX_MEBIBYTES);
        List<String> top = top(text, 2 * HEADER_WITHIN_ROWS);
        int widest = 0;
        int headerLine = 0;
        char headerSeparator = ',';
        for (char separator : SEPARATORS) {
            List<String> above = List.of();
            int aboveLine = 0;
            for (int line = 0; line < top.size(); line++) {
                List<String> cells = names(top.get(line), separator).stream()
                        .filter(cell -> !cell.isEmpty())
                        .toList();
                if (above.size() > widest
                        && above.stream().allMatch(CsvFile::isName)
                        && cells.stream().anyMatch(NUMBER.asMatchPredicate())) {
                    widest = above.size();
                    headerLine = aboveLine;
                    headerSeparator = separator;
                }
                if (!cells.isEmpty()) {
                    above = cells;
                    aboveLine = line;
                }
            }
        }
        checkArgument(
                widest > 0, "%s: needs a header that names each column, such as x,y,z, above rows of numbers", file);
        return rows(file, text, headerLine, headerSeparator, maxRows);
    }

    /** Writes a file whole or not at all. Text that a spreadsheet would take for a formula gets an apostrophe first. */
    public static void write(Path file, List<String> header, Iterable<? extends List<?>> rows) throws IOException {
        WholeFile.write(file, out -> {
            CSVPrinter printer = CSVFormat.DEFAULT
                    .builder()
                    .setRecordSeparator('\n')
                    .get()
                    .print(new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)));
            for (List<?> row : Iterables.<List<?>>concat(List.of(header), rows)) {
                printer.printRecord(row.stream()
                        .map(cell -> cell instanceof Number
                                ? cell
                                : FORMULA.matcher(cell.toString()).replaceAll("'"))
                        .toList());
            }
            printer.flush();
        });
    }

    static String normalize(String name) {
        return BLANK.or(CharMatcher.anyOf("-_")).trimAndCollapseFrom(name, '_').toLowerCase(Locale.ROOT);
    }

    private static boolean isName(String cell) {
        return cell.codePoints().anyMatch(Character::isLetter)
                && !NUMBER.matcher(cell).matches();
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setIgnoreEmptyLines(false)
                .get();
    }

    /** A line that is too long for a row is cut, so that looking for the header stays cheap. */
    private static List<String> top(String text, int lines) {
        return text.lines()
                .limit(lines)
                .map(line -> Ascii.truncate(line, MAX_ROW_CHARACTERS, ""))
                .toList();
    }

    private static List<String> names(String line, char separator) {
        return Splitter.on(separator)
                .splitToStream(line.replace("\"", ""))
                .map(CsvFile::normalize)
                .toList();
    }

    private static List<CsvRow> rows(Path file, String text, int headerLine, char separator, int maxRows)
            throws IOException {
        // Rows take far more memory than their text, so none is kept until all are known to be within the limits.
        parse(file, text, headerLine, separator, maxRows, row -> {});
        List<CsvRow> rows = new ArrayList<>();
        parse(file, text, headerLine, separator, maxRows, rows::add);
        return rows;
    }

    private static void parse(
            Path file, String text, int headerLine, char separator, int maxRows, Consumer<CsvRow> sink)
            throws IOException {
        BufferedReader lines = new BufferedReader(new StringReader(text));
        for (int i = 0; i < headerLine; i++) {
            lines.readLine();
        }
        Ration ration = new Ration(lines);
        int rows = 0;
        List<String> header = List.of();
        long line = headerLine;
        try (CSVParser parser = format(separator).parse(ration)) {
            for (CSVRecord record : parser) {
                ration.renew();
                line = headerLine + parser.getCurrentLineNumber();
                List<String> cells = record.stream().map(BLANK::trimFrom).toList();
                if (header.isEmpty()) {
                    header = new ArrayList<>(Lists.transform(cells, CsvFile::normalize));
                    // A separator at the end of the header makes no column, or the 99 of a price typed as 19,99 would
                    // vanish.
                    while (header.size() > 1 && header.get(header.size() - 1).isEmpty()) {
                        header.remove(header.size() - 1);
                    }
                } else if (!cells.stream().allMatch(String::isEmpty)) {
                    int limit = Math.min(maxRows, MAX_CELLS / header.size());
                    checkArgument(++rows <= limit, "%s:%s: is over the limit of %s rows", file, line, limit);
                    sink.accept(new CsvRow(file, line, byColumn(file, line, header, cells), separator == ','));
                }
            }
        } catch (UncheckedIOException e) {
            String problem = ration.isUsedUp()
                    ? "a row is over the limit of 1 MiB, or a quote is not closed"
                    : "a quote is not closed, or has text after it";
            throw new IOException(file + ":" + (line + 1) + ": " + problem, e);
        }
    }

    private static Map<String, String> byColumn(Path file, long line, List<String> header, List<String> cells) {
        Map<String, String> byColumn = new LinkedHashMap<>();
        for (int i = 0; i < Math.max(header.size(), cells.size()); i++) {
            String cell = i < cells.size() ? cells.get(i) : "";
            if (i >= header.size()) {
                checkArgument(
                        cell.isEmpty(),
                        "%s:%s: has more cells than the header; quote a cell that holds the separator",
                        file,
                        line);
            } else if (!header.get(i).isEmpty()) {
                checkArgument(
                        byColumn.put(header.get(i), cell) == null, "%s: has two columns named %s", file, header.get(i));
            }
        }
        return byColumn;
    }

    /** Gives the parser, which has no limit of its own, only enough for a row at a time. */
    private static final class Ration extends ProxyReader {
        private int left = MAX_ROW_CHARACTERS;

        Ration(Reader text) {
            super(text);
        }

        void renew() {
            left = MAX_ROW_CHARACTERS;
        }

        boolean isUsedUp() {
            return left < 0;
        }

        @Override
        protected void afterRead(int count) throws IOException {
            left -= count;
            if (isUsedUp()) {
                throw new IOException("the row is too long");
            }
        }
    }
}
