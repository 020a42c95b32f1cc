package dev.tacit.mpc.hdl.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One {@code .model} of a BLIF file, as its lines. */
record BlifModel(String name, List<Statement> statements) {
    private static final Splitter FIELDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

    /**
     * A line that starts with a dot.
     *
     * @param rows the lines without a dot that follow it
     */
    record Statement(String where, String keyword, List<String> fields, List<Row> rows) {}

    /** A line of a table. */
    record Row(String where, List<String> fields) {
        String last() {
            return fields.get(fields.size() - 1);
        }
    }

    /** Returns the models in the file's order. The don't-care network after {@code .exdc} is left out. */
    static Map<String, BlifModel> parse(Path file, String text) {
        Map<String, BlifModel> models = new LinkedHashMap<>();
        List<Statement> current = new ArrayList<>();
        boolean ended = true;
        for (Row line : lines(file, text)) {
            String first = Ascii.toLowerCase(line.fields.get(0));
            List<String> rest = line.fields.subList(1, line.fields.size());
            if (first.equals(".model") || models.isEmpty()) {
                String name = first.equals(".model") ? String.join(" ", rest) : "";
                current = new ArrayList<>();
                ended = false;
                checkArgument(
                        models.put(name, new BlifModel(name, current)) == null,
                        "%s: the model %s is defined twice",
                        line.where,
                        name);
            }
            checkArgument(!ended, "%s: follows .end, and starts no .model", line.where);
            if (first.equals(".exdc")) {
                current = new ArrayList<>();
            } else if (first.equals(".end")) {
                ended = true;
            } else if (first.startsWith(".")) {
                current.add(new Statement(line.where, first, rest, new ArrayList<>()));
            } else {
                checkArgument(
                        !current.isEmpty()
                                && current.get(current.size() - 1).keyword.equals(".names"),
                        "%s: expected a line that starts with a dot, such as .names",
                        line.where);
                current.get(current.size() - 1).rows.add(line);
            }
        }
        // A table that has lost its last rows would still be a table.
        checkArgument(ended && !models.isEmpty(), "%s: has no .end, so it may be cut off", file);
        return models;
    }

    Stream<Statement> all(String keyword) {
        return statements.stream().filter(statement -> statement.keyword.equals(keyword));
    }

    /** Drops comments and blank lines, and joins a line that ends in a backslash with the next. */
    private static List<Row> lines(Path file, String text) {
        List<Row> rows = new ArrayList<>();
        boolean continued = false;
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            number++;
            String code = (line.contains("#") ? line.substring(0, line.indexOf('#')) : line).strip();
            if (code.isEmpty()) {
                continue;
            }
            if (!continued) {
                rows.add(new Row(file + ":" + number, new ArrayList<>()));
            }
            continued = code.endsWith("\\");
            FIELDS.split(continued ? code.substring(0, code.length() - 1) : code)
                    .forEach(rows.get(rows.size() - 1).fields::add);
        }
        rows.removeIf(row -> row.fields.isEmpty());
        return rows;
    }
}
