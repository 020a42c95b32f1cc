package dev.tacit.mpc.circuits.internal;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.spi.CircuitFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The netlists of ABY. Each line of input wires, the server's or the client's, is one input. */
public final class AbyFormat implements CircuitFormat {
    @Override
    public String name() {
        return "aby";
    }

    @Override
    public boolean recognizes(String fileName, String start) {
        // Brackets separate fields, so a line of a netlist such as c[0] would pass for one of inputs.
        return Lines.of(start.replace('[', '_')).stream().anyMatch(line -> line.matches("[SC] \\d[\\d ]*"));
    }

    @Override
    public Circuit read(Path file, InputStream contents, Map<String, String> settings) throws IOException {
        Lines lines = new Lines(file, contents);
        Wiring wiring = new Wiring(lines);
        GateList.Builder gates = wiring.gates;
        List<Integer> inputs = new ArrayList<>();
        while (lines.next()) {
            switch (lines.word(0)) {
                case "S", "C" -> {
                    IntStream.range(1, lines.size()).map(wiring::id).forEach(wiring::input);
                    inputs.add(lines.size() - 1);
                }
                case "O" -> IntStream.range(1, lines.size()).map(wiring::id).forEach(wiring::output);
                case "0" -> wiring.write(result(lines, wiring, 0), GateList.FALSE);
                case "1" -> wiring.write(result(lines, wiring, 0), GateList.TRUE);
                case "I" -> wiring.write(result(lines, wiring, 1), gates.xor(wiring.read(1), GateList.TRUE));
                case "X" -> wiring.write(result(lines, wiring, 2), gates.xor(wiring.read(1), wiring.read(2)));
                case "A" -> wiring.write(result(lines, wiring, 2), gates.and(wiring.read(1), wiring.read(2)));
                case "M" ->
                    wiring.write(
                            result(lines, wiring, 3),
                            gates.xor(
                                    wiring.read(1),
                                    gates.and(wiring.read(3), gates.xor(wiring.read(1), wiring.read(2)))));
                default -> {
                    // ABY skips such lines, and its files have some. A skipped gate leaves its wire undefined.
                }
            }
        }
        return wiring.circuit(inputs, List.of(wiring.outputBits()), settings);
    }

    private static int result(Lines lines, Wiring wiring, int operands) {
        lines.checkSize(operands + 2, operands + " operands and a result after " + lines.word(0));
        return wiring.id(operands + 1);
    }
}
