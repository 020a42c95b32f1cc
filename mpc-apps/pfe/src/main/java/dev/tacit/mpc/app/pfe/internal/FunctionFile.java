package dev.tacit.mpc.app.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.circuit.internal.ReaderOptions;
import dev.tacit.mpc.pfe.PrivateFunction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that only the function's owner gives. */
final class FunctionFile {
    @Option(names = "--file", paramLabel = "FILE", description = "The secret circuit. Default: a credit rule.")
    private @Nullable Path file;

    @Option(
            names = "--assign",
            paramLabel = "PORT=PARTY",
            split = ",",
            description = "Who supplies an input: 0, the function's owner, or 1. Default: they alternate.")
    private Map<String, Integer> owners = new LinkedHashMap<>();

    @Mixin
    private final ReaderOptions reader = new ReaderOptions();

    @Option(names = "--pad-to", paramLabel = "GATES", description = "Add idle gates up to this public size.")
    private @Nullable Integer paddedGates;

    boolean isGiven() {
        return file != null;
    }

    /** Refuses these options where they would have no effect. */
    void checkUse(Launch launch) {
        checkArgument(
                isGiven() || owners.isEmpty() && reader.isEmpty(),
                "--assign and the options for reading a circuit need --file");
        if (launch.seat().isPresent()) {
            launch.checkOwnInput(PrivateFunction.FUNCTION_OWNER.index(), "--file", isGiven());
            checkArgument(isGiven() || paddedGates == null, "--pad-to is for the function's owner, who has --file");
        }
    }

    Program program() throws IOException {
        return file == null ? CreditRule.program() : assigned(reader.read(file)).program(2);
    }

    PrivateFunction padded(PrivateFunction function) {
        return paddedGates == null ? function : function.paddedTo(paddedGates);
    }

    private Circuit assigned(Circuit circuit) {
        List<String> names = Lists.transform(circuit.inputs(), Circuit.Port::name);
        owners.forEach((name, party) -> {
            checkArgument(names.contains(name), "--assign: the circuit has no input %s, only %s", name, names);
            checkArgument(party == 0 || party == 1, "--assign: input %s comes from party 0 or 1", name);
        });
        List<Circuit.Port> inputs = Lists.transform(
                circuit.inputs(),
                port -> new Circuit.Port(
                        port.name(),
                        Optional.ofNullable(owners.get(port.name()))
                                .map(Party::of)
                                .or(port::party)));
        return new Circuit(circuit.function(), inputs, circuit.outputs(), circuit.parties());
    }
}
