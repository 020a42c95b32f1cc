package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Forecast;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.app.Verb;
import dev.tacit.mpc.circuits.BristolFashion;
import dev.tacit.mpc.circuits.SavedCircuit;
import dev.tacit.mpc.internal.shared.WholeFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Predicts what a circuit file takes in each sharing, and exports its gates. */
@Command(
        name = "compile",
        description =
                "Print a circuit's gates, rounds, bytes and time per protocol, and by line for C; export or draw it.",
        footer = "%nExample:%n  java -jar mpc-cli.jar compile int_div_8.aby --widths 8,8 --bristol divide.txt"
                + "%n  java -jar mpc-cli.jar compile kmeans.c --profile wan --graphviz kmeans.dot")
public final class CompileCommand implements Verb, Task {
    private static final String ROW = "%-16s %12s %12s %10s %8s %14s %14s %10s";

    private interface Text {
        void writeTo(Writer out) throws IOException;
    }

    @Parameters(paramLabel = "FILE", description = "The circuit.")
    private Path file;

    @Option(names = "--bristol", paramLabel = "OUT", description = "Write the gates in Bristol Fashion.")
    private @Nullable Path bristol;

    @Option(
            names = "--graphviz",
            paramLabel = "OUT",
            description = "Write a Graphviz graph: of the lines of a C file, or else of the gates.")
    private @Nullable Path graphviz;

    @Option(
            names = "--save",
            paramLabel = "OUT",
            description = "Write the gates with the ports' names and parties, to run without Yosys.")
    private @Nullable Path save;

    @Mixin
    private final CircuitOptions options = new CircuitOptions();

    @Mixin
    private final SelectionOptions selection = new SelectionOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        Circuit circuit = options.assign(options.read(file));
        int parties = options.parties(circuit, launch);
        checkArgument(!selection.isPlain(), "--protocol plain has no costs to show; leave it out");
        Program program = selection.tune(options.program(circuit, parties), launch.options());
        Program chosen = SelectionOptions.place(program, selection.protocol());
        boolean hasLines = circuit.inputs().stream().anyMatch(port -> port.notation() != Circuit.Notation.BITS);
        LineReport byLine = new LineReport(hasLines ? chosen.costByLine(parties) : List.of());
        List<String> lines = new ArrayList<>();
        Map<String, Integer> inputs = new LinkedHashMap<>();
        for (Program.Input input : program.inputs()) {
            lines.add("input  " + input.name() + ": "
                    + PortValues.typeName(circuit.inputs().get(inputs.size()), input.type()) + " from "
                    + input.owner().orElseThrow());
            inputs.put(input.name(), input.type().width());
        }
        Map<String, Integer> outputs = new LinkedHashMap<>();
        for (Program.Output output : program.outputs()) {
            lines.add("output " + output.name() + ": "
                    + PortValues.typeName(circuit.outputs().get(outputs.size()), output.type()) + " to "
                    + Iterables.getFirst(output.recipients(), (Object) "all"));
            outputs.put(output.name(), output.type().width());
        }
        lines.add("");
        lines.add(String.format(
                ROW, parties + " parties", "ANDs", "XORs", "products", "rounds", "setup bytes", "online bytes", "ms"));
        Map<String, Map<String, Number>> sharings = new LinkedHashMap<>();
        for (String protocol : SelectionOptions.all(parties)) {
            // Gates leave a ring nothing to do.
            if (hasLines || !protocol.contains("+") || protocol.equals(selection.protocol())) {
                Program placed =
                        protocol.equals(selection.protocol()) ? chosen : SelectionOptions.place(program, protocol);
                try {
                    Map<String, Number> figures =
                            figures(placed.cost(parties, launch.options()), placed.forecast(parties));
                    sharings.put(protocol, figures);
                    lines.add(row(protocol, figures));
                } catch (IllegalArgumentException beyondALimit) {
                    if (protocol.equals(selection.protocol())) {
                        throw beyondALimit;
                    }
                    lines.add(String.format("%-16s %s", protocol, beyondALimit.getMessage()));
                }
            }
        }
        if (hasLines) {
            lines.add("");
            lines.add("Under " + selection.protocol() + ":");
            lines.addAll(byLine.table());
        }
        if (graphviz != null) {
            lines.add(write(graphviz, hasLines ? byLine::draw : out -> Graphviz.write(program, out)));
        }
        if (bristol != null) {
            lines.add(write(bristol, out -> BristolFashion.write(GateList.of(program), out)));
        }
        if (save != null) {
            lines.add(write(
                    save, out -> SavedCircuit.write(circuit, options.goal().orElse(Program.Goal.SIZE), out)));
        }
        return Report.of(
                ImmutableMap.of(
                        "parties",
                        parties,
                        "inputs",
                        inputs,
                        "outputs",
                        outputs,
                        "sharings",
                        sharings,
                        "lines",
                        byLine.data()),
                lines);
    }

    private static Map<String, Number> figures(Cost cost, Forecast forecast) {
        return ImmutableMap.of(
                "andGates",
                cost.andGates(),
                "xorGates",
                cost.xorGates(),
                "multiplications",
                cost.multiplications(),
                "rounds",
                cost.rounds(),
                "setupBytes",
                cost.setupBytes(),
                "onlineBytes",
                cost.onlineBytes(),
                "millis",
                LineReport.millis(forecast.total()));
    }

    private static String row(String protocol, Map<String, Number> figures) {
        Stream<String> cells = figures.values().stream()
                .map(figure -> figure instanceof Double millis
                        ? String.format(Locale.ROOT, "%,.2f", millis)
                        : String.format(Locale.ROOT, "%,d", figure.longValue()));
        return String.format(ROW, Stream.concat(Stream.of(protocol), cells).toArray());
    }

    private String write(Path target, Text text) throws IOException {
        checkArgument(
                !Files.exists(target) || !Files.isSameFile(target, file),
                "%s is the circuit itself; export to another file",
                target);
        WholeFile.write(target, stream -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
            text.writeTo(out);
            out.flush();
        });
        return "Wrote " + target;
    }
}
