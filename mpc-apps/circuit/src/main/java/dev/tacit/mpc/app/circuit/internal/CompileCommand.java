package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Cost;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Verb;
import dev.tacit.mpc.circuits.BristolFashion;
import dev.tacit.mpc.circuits.SavedCircuit;
import dev.tacit.mpc.spi.Sharing;
import dev.tacit.mpc.spi.WholeFile;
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
        description = "Print a circuit's gates, rounds and bytes per sharing, and export it.",
        footer = "%nExample:%n  java -jar mpc-cli.jar compile int_div_8.aby --widths 8,8 --bristol divide.txt")
public final class CompileCommand implements Verb {
    private static final String ROW = "%-10s %12s %12s %8s %14s %14s";

    private interface Text {
        void writeTo(Writer out) throws IOException;
    }

    @Parameters(paramLabel = "FILE", description = "The circuit.")
    private Path file;

    @Option(names = "--bristol", paramLabel = "OUT", description = "Write the gates in Bristol Fashion.")
    private @Nullable Path bristol;

    @Option(names = "--graphviz", paramLabel = "OUT", description = "Write the gates as a Graphviz graph.")
    private @Nullable Path graphviz;

    @Option(
            names = "--save",
            paramLabel = "OUT",
            description = "Write the gates with the ports' names and parties, to run without Yosys.")
    private @Nullable Path save;

    @Mixin
    private final CircuitOptions options = new CircuitOptions();

    @Override
    public Report run(Launch launch) throws IOException {
        Circuit circuit = options.assign(options.read(file));
        int parties = options.parties(circuit, launch);
        Program program = options.program(circuit, parties);
        List<String> lines = new ArrayList<>();
        Map<String, Integer> inputs = new LinkedHashMap<>();
        for (Program.Input input : program.inputs()) {
            inputs.put(input.name(), input.type().width());
            lines.add("input  " + input.name() + ": " + input.type() + " from "
                    + input.owner().orElseThrow());
        }
        Map<String, Integer> outputs = new LinkedHashMap<>();
        for (Program.Output output : program.outputs()) {
            outputs.put(output.name(), output.type().width());
            lines.add("output " + output.name() + ": " + output.type() + " to "
                    + Iterables.getFirst(output.recipients(), (Object) "all"));
        }
        lines.add("");
        lines.add(String.format(ROW, parties + " parties", "ANDs", "XORs", "rounds", "setup bytes", "online bytes"));
        Map<String, Map<String, Long>> sharings = new LinkedHashMap<>();
        for (Sharing sharing : CircuitOptions.booleanSharings()) {
            if (parties <= sharing.maxParties()) {
                Map<String, Long> figures = figures(program.in(sharing).cost(parties, launch.options()));
                sharings.put(sharing.name(), figures);
                lines.add(String.format(
                        ROW,
                        Stream.concat(
                                        Stream.of(sharing.name()),
                                        figures.values().stream()
                                                .map(figure -> String.format(Locale.ROOT, "%,d", figure)))
                                .toArray()));
            }
        }
        export(program, lines);
        if (save != null) {
            lines.add(write(
                    save, out -> SavedCircuit.write(circuit, options.goal().orElse(Program.Goal.SIZE), out)));
        }
        return Report.of(
                ImmutableMap.of("parties", parties, "inputs", inputs, "outputs", outputs, "sharings", sharings), lines);
    }

    private static Map<String, Long> figures(Cost cost) {
        return ImmutableMap.of(
                "andGates",
                cost.andGates(),
                "xorGates",
                cost.xorGates(),
                "rounds",
                cost.rounds(),
                "setupBytes",
                cost.setupBytes(),
                "onlineBytes",
                cost.onlineBytes());
    }

    private void export(Program program, List<String> lines) throws IOException {
        if (graphviz != null) {
            lines.add(write(graphviz, out -> Graphviz.write(program, out)));
        }
        if (bristol != null) {
            lines.add(write(bristol, out -> BristolFashion.write(GateList.of(program), out)));
        }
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
