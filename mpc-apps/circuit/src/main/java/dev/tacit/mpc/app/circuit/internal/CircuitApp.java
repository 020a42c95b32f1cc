package dev.tacit.mpc.app.circuit.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableMap;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.Subroutine;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.InputNames;
import dev.tacit.mpc.library.Aes128;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Evaluates a circuit file among parties who each supply some of its inputs. */
public final class CircuitApp implements App {
    private static final Map<String, JsonNode> SAMPLE_INPUTS = ImmutableMap.of(
            "in0", TextNode.valueOf("0x000102030405060708090a0b0c0d0e0f"),
            "in1", TextNode.valueOf("0x00112233445566778899aabbccddeeff"));

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "The circuit. Default: AES-128 of the block in1 under the key in0.")
    private @Nullable Path file;

    @Mixin
    private final SelectionOptions selection = new SelectionOptions();

    @Mixin
    private final CircuitOptions options = new CircuitOptions();

    @Mixin
    private final GivenValues given = new GivenValues();

    @Override
    public String name() {
        return "circuit";
    }

    @Override
    public String summary() {
        return "Evaluate a circuit file on the parties' secret inputs.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app circuit --file adder64.txt --input in0=40 --input in1=0x2",
                "run --app circuit --file auction.v --parameter W=16 --assign sold=0 --input ask=40 --input bid=55",
                "run --app circuit --file merge.c --inputs tables.json",
                "run --app circuit --file adder64.txt --network network.yaml --party alice --input in0=40");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        Circuit circuit = options.assign(file != null ? options.read(file) : sample());
        int parties = options.parties(circuit, launch);
        Program program = options.program(circuit, parties);
        Map<String, JsonNode> values = values(circuit, program, launch);
        if (selection.isPlain()) {
            checkArgument(
                    launch.seat().isEmpty(), "--protocol plain needs every input, so it cannot run with --network");
            return report(
                    circuit,
                    List.of(program.evaluate(inputs(circuit, program, values, party -> true))),
                    Optional.empty());
        }
        Program placed = SelectionOptions.place(selection.tune(program, launch.options()), selection.protocol());
        Launch.Outcome<Outputs> outcome =
                launch.run(placed, parties, party -> inputs(circuit, program, values, owner -> owner == party));
        return report(circuit, outcome.byParty().values(), Optional.of(outcome.stats()));
    }

    private static Circuit sample() {
        return Circuit.of(Subroutine.define(
                List.of(Aes128.BLOCK, Aes128.BLOCK), (p, in) -> List.of(Aes128.encrypt(in.get(0), in.get(1)))));
    }

    private Map<String, JsonNode> values(Circuit circuit, Program program, Launch launch) throws IOException {
        if (file == null && given.isEmpty() && launch.seat().isEmpty()) {
            launch.notice("Using the built-in sample: AES-128 on the key and block of FIPS-197, appendix C.");
            return SAMPLE_INPUTS;
        }
        Map<String, JsonNode> values = given.read();
        Set<String> names = new LinkedHashSet<>();
        List<String> own = new ArrayList<>();
        for (int i = 0; i < circuit.inputs().size(); i++) {
            Program.Input input = program.inputs().get(i);
            if (launch.plays(owner(input))) {
                Circuit.Port port = circuit.inputs().get(i);
                names.add(port.variable());
                own.add(port.name() + " (" + PortValues.typeName(port, input.type()) + ")");
            }
        }
        InputNames.respell(values, names);
        String wanted = own.isEmpty() ? "no input" : String.join(", ", own);
        String who = launch.seat().isPresent() ? "this party" : "the circuit";
        values.keySet()
                .forEach(name ->
                        checkArgument(names.contains(name), "%s has no input %s; it takes %s", who, name, wanted));
        names.forEach(name -> checkArgument(
                values.containsKey(name),
                "input %s is missing; %s takes %s, each as --input NAME=VALUE",
                name,
                who,
                wanted));
        return values;
    }

    private static Inputs inputs(Circuit circuit, Program program, Map<String, JsonNode> values, IntPredicate ofParty) {
        Inputs inputs = Inputs.none();
        for (int i = 0; i < circuit.inputs().size(); i++) {
            Program.Input input = program.inputs().get(i);
            Circuit.Port port = circuit.inputs().get(i);
            if (ofParty.test(owner(input))) {
                inputs = inputs.and(
                        input.name(), PortValues.read(port, input.type(), requireNonNull(values.get(port.variable()))));
            }
        }
        return inputs;
    }

    private static int owner(Program.Input input) {
        return input.owner().orElseThrow().index();
    }

    /** Reports the outputs that any party of this process has learned. */
    private static Report report(Circuit circuit, Collection<Outputs> learned, Optional<Stats> stats) {
        ObjectNode results = JsonNodeFactory.instance.objectNode();
        for (Circuit.Port port : circuit.outputs()) {
            learned.stream()
                    .filter(outputs -> outputs.names().contains(port.name()))
                    .findFirst()
                    .ifPresent(outputs -> PortValues.write(port, outputs.get(port.name()), results));
        }
        Map<String, Object> result = new LinkedHashMap<>();
        List<String> lines = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : results.properties()) {
            JsonNode value = entry.getValue();
            result.put(entry.getKey(), new ObjectMapper().convertValue(value, Object.class));
            lines.add(entry.getKey() + " = " + (value.isContainerNode() ? value.toString() : value.asText()));
        }
        return new Report(result, lines.isEmpty() ? List.of("This party learns no output.") : lines, stats);
    }
}
