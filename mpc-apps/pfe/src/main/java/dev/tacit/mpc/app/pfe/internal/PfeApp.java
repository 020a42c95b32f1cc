package dev.tacit.mpc.app.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Session;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.App;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.internal.Progress;
import dev.tacit.mpc.pfe.DataOwner;
import dev.tacit.mpc.pfe.FunctionOwner;
import dev.tacit.mpc.pfe.FunctionShape;
import dev.tacit.mpc.pfe.PfeOptions;
import dev.tacit.mpc.pfe.PrivateFunction;
import dev.tacit.mpc.spi.WireEncryption;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Evaluates the first party's secret circuit for the second. A data owner in a process of its own is told no names, so it
 * calls its inputs in1, in2, ... and the outputs out0, out1, ...
 */
public final class PfeApp implements App {
    @Mixin
    private final FunctionFile source = new FunctionFile();

    @Mixin
    private final NamedValues given = new NamedValues();

    @Option(
            names = "--scheme",
            paramLabel = "NAME",
            description = "ec-elgamal (the default), bfv, djn or djn-original. Both parties give the same.")
    private String scheme = "ec-elgamal";

    @Option(names = "--max-gates", paramLabel = "N", description = "As the data's owner, refuse more NAND gates.")
    private int maxGates = WireEncryption.MAX_GATES;

    @Option(names = "--max-input-bits", paramLabel = "N", description = "Refuse more input bits, of both parties.")
    private int maxInputBits = FunctionShape.MAX_BITS;

    @Option(names = "--max-output-bits", paramLabel = "N", description = "Refuse more output bits.")
    private int maxOutputBits = FunctionShape.MAX_BITS;

    /** What a role ends with. The function's owner has no outputs. */
    private record Result(List<BigInteger> outputs, Stats stats) {}

    @Override
    public String name() {
        return "pfe";
    }

    @Override
    public String summary() {
        return "Evaluate one party's secret function on the other's secret data.";
    }

    @Override
    public List<String> examples() {
        return List.of(
                "run --app pfe --input income=50",
                "run --app pfe --network network.yaml --party alice --file rule.txt --pad-to 5000 --input in0=40",
                "run --app pfe --network network.yaml --party bob --max-gates 10000 --input in1=2");
    }

    @Override
    public Report run(Launch launch) throws IOException {
        PfeOptions options = PfeOptions.under(scheme)
                .withKernel(launch.options().kernel())
                .withMaxGates(maxGates)
                .withMaxInputBits(maxInputBits)
                .withMaxOutputBits(maxOutputBits);
        source.checkUse(launch);
        PfeApp uncapped = new PfeApp();
        checkArgument(
                launch.plays(PrivateFunction.DATA_OWNER.index())
                        || maxGates == uncapped.maxGates
                                && maxInputBits == uncapped.maxInputBits
                                && maxOutputBits == uncapped.maxOutputBits,
                "the --max options are caps of the data's owner; leave them out here");
        Launch agreed = launch.withSetting("app", name()).withSetting("scheme", options.scheme());
        return launch.plays(PrivateFunction.FUNCTION_OWNER.index())
                ? withFunction(agreed, options)
                : withoutFunction(agreed, options);
    }

    private Report withFunction(Launch launch, PfeOptions options) throws IOException {
        Program program = source.program();
        Map<String, NamedValues.Value> values = given.read(source.isGiven() ? Map.of() : CreditRule.SAMPLE_INPUTS);
        if (!source.isGiven()) {
            launch.notice("No --file given; using the built-in sample, a credit rule. Its inputs default to "
                    + CreditRule.SAMPLE_INPUTS + ".");
        }
        NamedValues.matchNames(
                values,
                program.inputs().stream()
                        .filter(port -> launch.plays(port.owner().orElseThrow().index()))
                        .collect(ImmutableMap.toImmutableMap(
                                Program.Input::name, port -> port.type().toString())));
        Inputs own = bind(program, values);
        List<BigInteger> data = inputsOf(program, PrivateFunction.DATA_OWNER).stream()
                .filter(port -> values.containsKey(port.name()))
                .map(port -> requireNonNull(values.get(port.name())).as(port))
                .toList();
        PrivateFunction function = source.padded(PrivateFunction.of(program));
        List<String> outputs = Lists.transform(program.outputs(), Program.Output::name);
        if (launch.seat().isPresent()) {
            launch.notice("The data's owner gives "
                    + Lists.transform(inputsOf(program, PrivateFunction.DATA_OWNER), Program.Input::name)
                    + " as in1, in2, ... and gets " + outputs + " as out0, out1, ...");
        }
        Launch.Outcome<Result> outcome = launch.play(
                2,
                session -> session.me().equals(PrivateFunction.FUNCTION_OWNER)
                        ? offer(session, function, own, options, launch.seat().isPresent())
                        : accept(session, options, shape -> data),
                Result::stats);
        return report(outcome, outputs::get);
    }

    private Report withoutFunction(Launch launch, PfeOptions options) throws IOException {
        Map<String, NamedValues.Value> values = given.read(Map.of());
        return report(
                launch.play(2, session -> accept(session, options, shape -> byPosition(shape, values)), Result::stats),
                index -> "out" + index);
    }

    private static Result offer(
            Session session, PrivateFunction function, Inputs inputs, PfeOptions options, boolean showsProgress) {
        FunctionOwner owner = FunctionOwner.offer(session, function, options);
        if (showsProgress) {
            withProgress(function.shape(), owner::prepare);
        }
        owner.run(inputs);
        return new Result(List.of(), owner.stats());
    }

    private static Result accept(
            Session session, PfeOptions options, Function<FunctionShape, List<BigInteger>> inputsFor) {
        DataOwner owner = DataOwner.accept(session, options);
        List<BigInteger> inputs = inputsFor.apply(owner.shape());
        withProgress(owner.shape(), owner::prepare);
        return new Result(owner.run(inputs), owner.stats());
    }

    private static void withProgress(FunctionShape shape, Consumer<IntConsumer> work) {
        try (Progress progress = new Progress("Garbling", shape.gates())) {
            work.accept(progress::advance);
        }
    }

    private static Inputs bind(Program program, Map<String, NamedValues.Value> values) {
        Inputs inputs = Inputs.none();
        for (Program.Input port : inputsOf(program, PrivateFunction.FUNCTION_OWNER)) {
            inputs = inputs.and(
                    port.name(), requireNonNull(values.get(port.name())).as(port));
        }
        return inputs;
    }

    private static List<BigInteger> byPosition(FunctionShape shape, Map<String, NamedValues.Value> values) {
        Map<String, String> wanted = new LinkedHashMap<>();
        shape.inputs().forEach(bits -> wanted.put("in" + (wanted.size() + 1), bits + " bits"));
        NamedValues.matchNames(values, wanted);
        List<BigInteger> inputs = new ArrayList<>();
        wanted.forEach((name, size) -> {
            BigInteger value =
                    requireNonNull(values.get(name)).number(shape.inputs().get(inputs.size()));
            checkArgument(shape.fits(inputs.size(), value), "input %s: the value does not fit %s", name, size);
            inputs.add(value);
        });
        return inputs;
    }

    private static List<Program.Input> inputsOf(Program program, Party party) {
        return program.inputs().stream()
                .filter(port -> port.owner().orElseThrow().equals(party))
                .toList();
    }

    private static Report report(Launch.Outcome<Result> outcome, IntFunction<String> names) {
        Result learned = outcome.byParty().get(PrivateFunction.DATA_OWNER.index());
        if (learned == null) {
            return Report.of(Map.of(), List.of("Done. Only the data's owner learns the outputs."), outcome.stats());
        }
        Map<String, String> result = new LinkedHashMap<>();
        learned.outputs().forEach(value -> result.put(names.apply(result.size()), "0x" + value.toString(16)));
        return Report.of(
                result,
                result.entrySet().stream()
                        .map(each -> each.getKey() + " = " + each.getValue())
                        .toList(),
                outcome.stats());
    }
}
