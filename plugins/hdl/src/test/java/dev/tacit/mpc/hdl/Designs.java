package dev.tacit.mpc.hdl;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Cost;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Subroutine;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.gmw.Gmw;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads designs and evaluates them in the clear. */
final class Designs {
    private Designs() {}

    static Circuit read(Path file, String text, String... settings) throws IOException {
        Map<String, String> named = new HashMap<>();
        for (int i = 0; i < settings.length; i += 2) {
            named.put(settings[i], settings[i + 1]);
        }
        return Circuit.read(file, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), named);
    }

    /** Cuts a number into the inputs and joins the outputs into one, the first port lowest. */
    static BigInteger evaluate(Subroutine function, BigInteger packed) {
        Type all =
                Type.uint(function.parameters().stream().mapToInt(Type::width).sum());
        return Program.build(p -> {
                    SecretInt rest = p.input("in", Party.of(0), all);
                    List<SecretInt> arguments = new ArrayList<>();
                    for (Type type : function.parameters()) {
                        arguments.add(rest.to(type));
                        rest = rest.shiftRight(type.width());
                    }
                    p.output("out", SecretInt.concat(function.call(arguments.toArray(SecretInt[]::new))));
                })
                .evaluate(Inputs.of("in", all.wrap(packed)))
                .getBigInteger("out");
    }

    static int[] truthTable(Circuit circuit, int rows) {
        return IntStream.range(0, rows)
                .map(row ->
                        evaluate(circuit.function(), BigInteger.valueOf(row)).intValueExact())
                .toArray();
    }

    static Cost cost(Circuit circuit, Program.Goal goal) {
        return circuit.program(2).in(Gmw.SHARING).optimizedFor(goal).cost(2);
    }

    /** Under GMW each layer of ANDs is a round, on top of those that any program takes. */
    static long depth(Circuit circuit, Program.Goal goal) {
        Circuit free = Circuit.of(Subroutine.define(
                List.of(Type.BIT, Type.BIT), (p, in) -> List.of(in.get(0).xor(in.get(1)))));
        return cost(circuit, goal).rounds() - cost(free, goal).rounds();
    }
}
