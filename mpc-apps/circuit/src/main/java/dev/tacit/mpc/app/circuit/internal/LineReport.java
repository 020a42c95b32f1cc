package dev.tacit.mpc.app.circuit.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.html.HtmlEscapers;
import dev.tacit.mpc.LineCost;
import dev.tacit.mpc.Origin;
import dev.tacit.mpc.spi.Plugins;
import dev.tacit.mpc.spi.Sharing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Shows what each function and line of source code takes: as a table, as data, and as a drawing. */
final class LineReport {
    private static final String ROW = "%-34s %-11s %12s %10s %8s %14s %10s";
    private static final List<String> COLOURS = List.of("lightblue", "palegreen", "lightsalmon", "khaki", "plum");

    private final List<LineCost> lines;
    private final Map<String, List<LineCost>> byFunction;
    private final List<String> sharings;

    LineReport(List<LineCost> lines) {
        this.lines = lines;
        this.byFunction = lines.stream()
                .collect(Collectors.groupingBy(
                        line -> line.origin().function(), LinkedHashMap::new, Collectors.toList()));
        this.sharings =
                Plugins.all(Sharing.class).stream().map(Sharing::name).sorted().toList();
    }

    static double millis(Duration time) {
        return TimeUnit.MICROSECONDS.convert(time) / 1000.0;
    }

    List<String> table() {
        List<String> rows = Lists.newArrayList(
                String.format(ROW, "function, line", "sharing", "ANDs", "products", "rounds", "bytes", "ms"));
        byFunction.forEach((function, own) -> {
            rows.add(row(function.isEmpty() ? "(no function)" : function, own));
            own.forEach(line -> rows.add(row("  " + place(line.origin()), List.of(line))));
        });
        return rows;
    }

    List<? extends Map<String, Object>> data() {
        return lines.stream()
                .map(line -> ImmutableMap.<String, Object>of(
                        "file",
                        line.origin().file(),
                        "function",
                        line.origin().function(),
                        "line",
                        line.origin().line(),
                        "sharing",
                        line.sharing(),
                        "andGates",
                        line.andGates(),
                        "multiplications",
                        line.multiplications(),
                        "rounds",
                        line.rounds(),
                        "bytes",
                        line.bytes(),
                        "millis",
                        millis(line.time())))
                .toList();
    }

    /** Draws a box for each function, a node in it for each line with a row for each sharing, and the flow of values. */
    void draw(Appendable out) throws IOException {
        Map<Origin, List<LineCost>> byLine = lines.stream()
                .collect(Collectors.groupingBy(LineCost::origin, LinkedHashMap::new, Collectors.toList()));
        List<Origin> nodes = List.copyOf(byLine.keySet());
        out.append(
                "digraph program {\n  graph [fontname=Helvetica];\n  node [shape=plain, fontname=Helvetica, fontsize=11];\n");
        int cluster = 0;
        for (Map.Entry<String, List<LineCost>> function : byFunction.entrySet()) {
            out.append("  subgraph cluster" + cluster++ + " {\n    label=<<b>" + escape(function.getKey())
                    + " </b>>; labeljust=l; style=rounded; color=gray;\n");
            for (Origin origin : function.getValue().stream()
                    .map(LineCost::origin)
                    .distinct()
                    .toList()) {
                out.append("    n" + nodes.indexOf(origin)
                        + " [label=<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" cellpadding=\"4\"><tr><td>"
                        + escape(place(origin)) + "</td></tr>");
                for (LineCost line : requireNonNull(byLine.get(origin))) {
                    out.append(String.format(
                            Locale.ROOT,
                            "<tr><td bgcolor=\"%s\">%s: %,d ANDs, %,d products<br/>%,d rounds, %,d bytes, %,.2f ms</td></tr>",
                            COLOURS.get(Math.floorMod(sharings.indexOf(line.sharing()), COLOURS.size())),
                            escape(line.sharing()),
                            line.andGates(),
                            line.multiplications(),
                            line.rounds(),
                            line.bytes(),
                            millis(line.time())));
                }
                out.append("</table>>];\n");
            }
            out.append("  }\n");
        }
        for (List<LineCost> line : byLine.values()) {
            for (Origin source : line.get(0).reads()) {
                out.append("  n" + nodes.indexOf(source) + " -> n"
                        + nodes.indexOf(line.get(0).origin()) + ";\n");
            }
        }
        out.append("}\n");
    }

    private static String row(String label, List<LineCost> parts) {
        Function<ToLongFunction<LineCost>, String> sum = figure -> String.format(
                Locale.ROOT, "%,d", parts.stream().mapToLong(figure).sum());
        Set<String> used = parts.stream().map(LineCost::sharing).collect(Collectors.toSet());
        return String.format(
                ROW,
                label,
                used.size() == 1 ? parts.get(0).sharing() : "mixed",
                sum.apply(LineCost::andGates),
                sum.apply(LineCost::multiplications),
                sum.apply(LineCost::rounds),
                sum.apply(LineCost::bytes),
                String.format(
                        Locale.ROOT,
                        "%,.2f",
                        millis(parts.stream().map(LineCost::time).reduce(Duration.ZERO, Duration::plus))));
    }

    private static String place(Origin origin) {
        return origin.equals(Origin.UNKNOWN)
                ? "(no line)"
                : Path.of(origin.file()).getFileName() + ":" + origin.line();
    }

    private static String escape(String text) {
        return HtmlEscapers.htmlEscaper().escape(text).replace("\\", "&#92;");
    }
}
