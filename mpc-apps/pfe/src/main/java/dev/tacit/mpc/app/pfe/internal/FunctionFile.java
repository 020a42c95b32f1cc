package dev.tacit.mpc.app.pfe.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.internal.InputFile;
import dev.tacit.mpc.pfe.PrivateFunction;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--read-with",
            paramLabel = "NAME=VALUE",
            description = "A setting for reading the file, such as format=bristol or widths=8,8; repeat it.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--pad-to", paramLabel = "GATES", description = "Add idle gates up to this public size.")
    private @Nullable Integer paddedGates;

    boolean isGiven() {
        return file != null;
    }

    /** Refuses these options where they would have no effect. */
    void checkUse(Launch launch) {
        checkArgument(isGiven() || owners.isEmpty() && settings.isEmpty(), "--assign and --read-with need --file");
        if (launch.seat().isPresent()) {
            launch.checkOwnInput(PrivateFunction.FUNCTION_OWNER.index(), "--file", isGiven());
            checkArgument(isGiven() || paddedGates == null, "--pad-to is for the function's owner, who has --file");
        }
    }

    Program program() throws IOException {
        if (file == null) {
            return CreditRule.program();
        }
        try (InputStream contents = InputFile.open(file)) {
            try {
                return assigned(Circuit.read(file, contents, settings)).program(2);
            } catch (IOException e) {
                throw InputFile.explain(file, e);
            }
        }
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
