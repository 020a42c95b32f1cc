package dev.tacit.mpc.pfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.pfe.internal.NandCircuit;
import dev.tacit.mpc.pfe.internal.NandMapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class NandCountTest {
    private static final Type WORD = Type.uint(32);

    @Test
    void randomCircuitsKeepTheirTruthTables() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            GateList.Builder builder = new GateList.Builder();
            List<Integer> wires = new ArrayList<>(List.of(GateList.FALSE, GateList.TRUE));
            IntStream.range(0, 6).forEach(i -> wires.add(builder.input()));
            for (int i = random.nextInt(40); i > 0; i--) {
                int[] in = random.ints(3, 0, wires.size()).map(wires::get).toArray();
                switch (random.nextInt(5)) {
                    case 0 -> wires.add(builder.xor(in[0], GateList.TRUE));
                    case 1 -> wires.add(builder.xor(in[0], in[1]));
                    case 2 -> wires.add(builder.and(in[0], in[1]));
                    case 3 -> wires.add(builder.xor(in[0], builder.and(in[2], builder.xor(in[0], in[1]))));
                    default -> {
                        int half = builder.xor(builder.xor(in[0], random.nextInt(2)), in[2]);
                        wires.add(builder.xor(builder.xor(in[0], in[1]), in[2]));
                        wires.add(builder.xor(in[2], builder.and(half, builder.xor(in[1], in[2]))));
                    }
                }
            }
            int[] outputs = random.ints(8, 0, wires.size()).map(wires::get).toArray();
            GateList gates = builder.build(List.of(6), List.of(8), outputs);
            NandCircuit nands = NandMapping.of(gates, IntStream.range(0, 6).toArray());
            assertThat(truthTables(nands.paddedTo(nands.gates() + trial % 3))).isEqualTo(truthTables(gates));
        }
    }

    @Test
    void addersMultiplexersAndComparatorsTakeTheirKnownSmallForms() {
        assertThat(gates(SecretInt::xor)).isEqualTo(4 * 32);
        assertThat(gates(SecretInt::and)).isEqualTo(2 * 32);
        assertThat(gates(SecretInt::or)).isEqualTo(3 * 32);
        assertThat(gates(SecretInt::add)).isLessThanOrEqualTo(9 * 32);
        assertThat(gates(SecretInt::lessThan)).isLessThanOrEqualTo(5 * 32);
        assertThat(gates((x, y) -> x.bit(0).select(x, y))).isLessThanOrEqualTo(3 * 32 + 1);
        assertThat(gates(SecretInt::multiply)).isLessThanOrEqualTo(11 * 32 * 33 / 2);
    }

    private static int gates(BinaryOperator<SecretInt> operation) {
        return PrivateFunction.of(Program.build(p -> p.output(
                        "z", operation.apply(p.input("x", Party.of(0), WORD), p.input("y", Party.of(1), WORD)))))
                .shape()
                .gates();
    }

    /** Bit r of a long is the wire's value on the input r. */
    private static List<Long> columns() {
        return IntStream.range(0, 6)
                .mapToObj(bit -> LongStream.range(0, 64)
                        .map(row -> (row >> bit & 1) << row)
                        .sum())
                .toList();
    }

    private static List<Long> truthTables(GateList gates) {
        List<Long> wires = new ArrayList<>(List.of(0L, -1L));
        wires.addAll(columns());
        for (int wire = gates.firstGate(); wire < gates.wires(); wire++) {
            long a = wires.get(gates.left(wire));
            long b = wires.get(gates.right(wire));
            wires.add(gates.isAnd(wire) ? a & b : a ^ b);
        }
        return IntStream.of(gates.outputs()).mapToObj(wires::get).toList();
    }

    private static List<Long> truthTables(NandCircuit circuit) {
        List<Long> readable = new ArrayList<>(columns());
        List<Long> outputs = new ArrayList<>();
        for (int gate = 0; gate < circuit.gates(); gate++) {
            long value = ~(readable.get(circuit.operand(2 * gate)) & readable.get(circuit.operand(2 * gate + 1)));
            (gate < circuit.gates() - circuit.outputs() ? readable : outputs).add(value);
        }
        return outputs;
    }
}
