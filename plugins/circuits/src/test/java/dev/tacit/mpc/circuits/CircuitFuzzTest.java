package dev.tacit.mpc.circuits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.testkit.FuzzTarget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every format of gate lists. What is read must also run. */
class CircuitFuzzTest extends FuzzTarget {
    @Override
    protected List<byte[]> seeds() {
        return texts(Stream.concat(
                        CircuitFormatsTest.halfAdders(),
                        Stream.of(
                                "tacit-circuit 1|parties 2|input int1 0 a|input uint1 - b|output uint1 1 c|gates|1 3|2 1 1|1 1|2 1 0 1 2 AND"))
                .map(text -> text.replace('|', '\n'))
                .toArray(String[]::new));
    }

    @Override
    protected void read(byte[] input) throws IOException {
        Circuit circuit = Circuit.read(Path.of("input"), new ByteArrayInputStream(input), Map.of());
        Inputs zeros = Inputs.none();
        for (Circuit.Port port : circuit.inputs()) {
            zeros = zeros.and(port.name(), 0);
        }
        assertThat(circuit.program(circuit.parties().orElse(2)).evaluate(zeros).names())
                .hasSameSizeAs(circuit.outputs());
    }
}
