package dev.tacit.mpc.contacts.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.github.mangstadt.vinnie.VObjectProperty;
import com.github.mangstadt.vinnie.io.Context;
import com.github.mangstadt.vinnie.io.SyntaxRules;
import com.github.mangstadt.vinnie.io.VObjectDataAdapter;
import com.github.mangstadt.vinnie.io.VObjectPropertyValues;
import com.github.mangstadt.vinnie.io.VObjectReader;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import dev.tacit.mpc.app.internal.CsvFile;
import dev.tacit.mpc.app.internal.CsvRow;
import dev.tacit.mpc.app.internal.InputFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the entries of a file of lines, CSV or vCards, as they were written. The contents decide which it is. */
final class AddressBook {
    private static final int MAX_MEBIBYTES = 64;
    private static final int MAX_LINE = 4096;
    private static final int TOP_CHARACTERS = 1 << 16;
    private static final String VALUE = "value";
    /** The columns that address books export, such as "Phone 1 - Value", "Mobile Phone" and "E-mail 2 Address". */
    private static final Pattern COLUMN = Pattern.compile(
            "contact|number|([a-z0-9']+_){0,3}(phone|telephone|tel|mobile|cell|e_?mail|mail)(_?\\d+)?(_?(value|address|number|no\\.?))?");

    private static final Splitter SEVERAL = Splitter.on(":::").trimResults().omitEmptyStrings();

    /**
     * A phone number or an address, or so its place in the file says.
     *
     * @param value from the column of that name, or empty
     */
    record Entry(String text, long line, String value) {}

    private AddressBook() {}

    /** Lines are streamed, so there may be any number. The other kinds are read whole. */
    static void read(Path file, Consumer<Entry> sink) throws IOException {
        try (BufferedReader in = InputFile.openText(file)) {
            String top = top(file, in);
            Optional<String> column = CsvFile.findColumn(top, COLUMN.asMatchPredicate());
            if (top.lines().anyMatch(line -> line.strip().equalsIgnoreCase("BEGIN:VCARD"))) {
                readCards(InputFile.readText(file, MAX_MEBIBYTES), sink);
            } else if (column.isPresent()) {
                CsvFile.read(file, column.get()).forEach(row -> readRow(row, sink));
            } else {
                readLines(file, in, sink);
            }
        }
    }

    /** Returns the bytes of the longest value, which only CSV can have. */
    static int longestValue(Path file) throws IOException {
        try (BufferedReader in = InputFile.openText(file)) {
            Optional<String> column = CsvFile.findColumn(top(file, in), COLUMN.asMatchPredicate());
            return column.isEmpty()
                    ? 0
                    : CsvFile.read(file, column.get()).stream()
                            .mapToInt(row ->
                                    Utf8.encodedLength(row.optional(VALUE).orElse("")))
                            .max()
                            .orElse(0);
        }
    }

    private static String top(Path file, BufferedReader in) throws IOException {
        checkArgument(
                Files.isRegularFile(file), "%s: is read more than once, so it cannot be a pipe; save it first", file);
        CharBuffer start = CharBuffer.allocate(TOP_CHARACTERS);
        try {
            in.mark(TOP_CHARACTERS + 1);
            while (start.hasRemaining() && in.read(start) >= 0) {
                checkArgument(
                        start.duplicate().flip().chars().allMatch(c -> c != 0),
                        "%s: is not UTF-8 text; save it as UTF-8",
                        file);
            }
            in.reset();
        } catch (IOException e) {
            throw InputFile.explain(file, e);
        }
        return start.flip().toString();
    }

    /** Splits by itself, since a reader's lines have no limit. */
    private static void readLines(Path file, Reader in, Consumer<Entry> sink) throws IOException {
        StringBuilder text = new StringBuilder();
        char[] chunk = new char[TOP_CHARACTERS];
        long line = 1;
        char before = 0;
        try {
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                for (int i = 0; i < count; before = chunk[i++]) {
                    if (chunk[i] != '\n' && chunk[i] != '\r') {
                        checkArgument(
                                text.append(chunk[i]).length() <= MAX_LINE,
                                "%s:%s: is over the limit of %s characters in a line",
                                file,
                                line,
                                MAX_LINE);
                    } else if (chunk[i] == '\r' || before != '\r') {
                        endLine(text, line++, sink);
                    }
                }
            }
        } catch (IOException e) {
            throw InputFile.explain(file, e);
        }
        endLine(text, line, sink);
    }

    private static void endLine(StringBuilder text, long line, Consumer<Entry> sink) {
        String entry = CharMatcher.whitespace().trimFrom(text);
        text.setLength(0);
        if (!entry.isEmpty()) {
            sink.accept(new Entry(entry, line, ""));
        }
    }

    private static void readRow(CsvRow row, Consumer<Entry> sink) {
        row.columns().stream()
                .filter(COLUMN.asMatchPredicate())
                .flatMap(column -> SEVERAL.splitToStream(row.optional(column).orElse("")))
                .forEach(text -> sink.accept(
                        new Entry(text, row.line(), row.optional(VALUE).orElse(""))));
    }

    private static void readCards(String text, Consumer<Entry> sink) throws IOException {
        // The parser takes an empty first line for the end of the file.
        String body = text.stripLeading();
        long skipped = text.substring(0, text.length() - body.length()).lines().count();
        try (VObjectReader cards = new VObjectReader(new StringReader(body), SyntaxRules.vcard())) {
            cards.setDefaultQuotedPrintableCharset(StandardCharsets.UTF_8);
            cards.parse(new VObjectDataAdapter() {
                @Override
                public void onProperty(VObjectProperty property, Context context) {
                    String value =
                            VObjectPropertyValues.unescape(property.getValue()).strip();
                    if (property.getName().strip().matches("(?i)TEL|EMAIL") && !value.isEmpty()) {
                        sink.accept(new Entry(value, skipped + context.getLineNumber(), ""));
                    }
                }
            });
        }
    }
}
