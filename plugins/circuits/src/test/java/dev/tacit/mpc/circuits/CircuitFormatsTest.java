package dev.tacit.mpc.circuits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.GateList;
import dev.tacit.mpc.Inputs;
import dev.tacit.mpc.Loopback;
import dev.tacit.mpc.Outputs;
import dev.tacit.mpc.Party;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.SecretInt;
import dev.tacit.mpc.Subroutine;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.arithmetic.Arithmetic;
import dev.tacit.mpc.library.Sorting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Small files in every format: what they compute, the ways they get saved, and the ways they go wrong. */
class CircuitFormatsTest {
    // Each has the inputs a and b, and the output 2 (a AND b) + (a XOR b). A bar ends a line.
    private static final String FASHION =
            "6 9|2 1 1|1 2||1 1 1 2 EQ|4 2 0 2 1 0 3 4 MAND|1 1 1 5 INV|2 1 4 5 6 XOR|1 1 6 7 INV|1 1 3 8 EQW";
    private static final String OLD = "2 4|1 1 2|2 1 0 1 2 XOR|2 1 0 1 3 AND";
    private static final String ABY = "#Inputs|S 0|C 1|0 -2|1 -3|I 0 2|M 0 2 1 9|A 0 1 4|X 4 -2 5|DFFs:|O 9 5";
    private static final String SHDL = "0 input //a|1 input|2 output gate arity 2 table [0 1 1 0] inputs [0 1]"
            + "|3 output gate arity 3 table [ 0 0 0 1 0 0 0 0 ] inputs [ 0 1 2 ]";
    private static final String CHOI = "n 3|d 6 4 1|i 0 2 2|i 1 3 3|i 2 4 3|o 0 4 5|o 1 1 0|o 2 5 5|v 0 1|v 1 1|v 2 1"
            + "|g 0 0 -1 -1 0|g 1 0 -1 -1 0|g 2 0 -1 -1 2 4 5|g 3 0 -1 -1 2 4 5|g 4 2 2 3 0|5 1 2 3 0";

    static Stream<String> halfAdders() {
        return Stream.of(FASHION, OLD, ABY, SHDL, CHOI);
    }

    @ParameterizedTest
    @MethodSource("halfAdders")
    void aFileReadsTheSameHoweverItIsSaved(String text) throws IOException {
        for (String saved : List.of(
                text,
                "\ufeff" + text.replace("|", "\r\n"),
                text.replace("|", "\r"),
                "# A title||" + text.replace(" ", " \t").replace("|", " ||") + "|||",
                text.toLowerCase(Locale.ROOT),
                text.toUpperCase(Locale.ROOT))) {
            Circuit circuit = read(saved, text.equals(SHDL) ? Map.of("widths", "1, 1") : Map.of());
            Program program = circuit.program(circuit.parties().orElse(2));
            assertThat(IntStream.range(0, 4)
                            .mapToLong(i -> program.evaluate(
                                            Inputs.of("in0", i % 2).and("in1", i / 2))
                                    .getLong("out0")))
                    .containsExactly(0L, 1L, 1L, 2L);
        }
    }

    @Test
    void choisOutputsReachOnlyTheirParties() throws IOException {
        Circuit circuit = read(CHOI, Map.of());
        Program program = circuit.program(3);
        List<Outputs> learned = Loopback.run(
                3,
                session -> session.run(
                        program,
                        session.me().index() < 2 ? Inputs.of("in" + session.me().index(), 1) : Inputs.none()));
        assertThat(learned).map(Outputs::names).containsExactly(Set.of("out0"), Set.of(), Set.of("out2"));
        assertThat(learned.get(0).getLong("out0")).isEqualTo(2);
        assertThat(learned.get(2).getLong("out2")).isEqualTo(1);
        assertThatThrownBy(() -> circuit.program(2)).hasMessage("the circuit is for 3 parties, not 2");
    }

    @Test
    void everyTruthTableOfThreeInputs() throws IOException {
        for (int table = 0; table < 256; table++) {
            int bits = table;
            String entries = IntStream.range(0, 8)
                    .mapToObj(i -> String.valueOf(bits >> i & 1))
                    .collect(Collectors.joining(" "));
            Program program = read(
                            "0 input|1 input|2 input|3 output gate arity 3 table [" + entries + "] inputs [0 1 2]",
                            Map.of())
                    .program(2);
            assertThat(IntStream.range(0, 8)
                            .mapToLong(
                                    i -> program.evaluate(Inputs.of("in0", i)).getLong("out0") << i)
                            .sum())
                    .isEqualTo(table);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            2147483648 5|1 1|1 1; c:1: the number of gates must be a number from 0 to 16777216
            16000000 16000002|2 1 1|1 1|2 1 0 1 2 AND; c:4: the file ends after 1 of its 16000000 gates
            2 4|1 1 1||2 1 0 3 2 AND|2 1 2 1 3 AND; c:4: wire 3 is read before it is written
            1 4|2 1 1|1 1|2 1 0 2 3 XOR; c:4: wire 2 is read before it is written
            1 3|2 1 1|1 1|2 1 0 7 2 XOR; c:4: a wire must be a number from 0 to 2, not 7
            1 3|2 1 1|1 1|2 1 0 1 -1 XOR; c:4: a wire must be a number from 0 to 2, not -1
            1 3|2 1 1|1 1|2 1 0 1 1 XOR; c:4: wire 1 is written twice
            1 4|2 1 1|1 1|2 1 0 1 2 XOR; c:4: output wire 3 is undefined
            1 3|2 1 1|1 1|2 1 0 1 2 NAND; c:4: NAND is none of the gates
            1 3|2 1 1|1 1|1 1 0 2 AND; c:4: AND cannot have 1 inputs and 1 outputs
            1 3|2 1 1|1 1|2 1 0 1 2; c:4: expected the two counts
            1 3|2 1 1|1 1|1 1 2 2 EQ; c:4: the constant must be a number from 0 to 1
            0 2|2 1 1|1 1|2 1 0 1 2 AND; c:4: there are more than the header's 0 gates
            1 3|2 64 64|1 1; c:3: the header has 3 wires, too few
            1 3|3 1 1|1 1; c:3: the line before must give the number of inputs
            1 3; c:1: the file ends before the widths of its inputs
            S 0 1|A 0 5 2|O 2; c:2: wire 5 is read before it is written
            S 0 1|A 0 1; c:2: expected 2 operands and a result after A
            S 0 1|A 0 1 2; c:2: the file ends without any output
            0 input|1 output gate arity 1 table [0 1] inputs [1]; c:2: wire 1 is read before it is written
            0 input|1 output gate arity 1 table [0] inputs [0]; c:2: expected N input
            0 input|1 output gate arity 40; c:2: the arity must be a number from 0 to 8
            n 33; c:1: the number of parties must be a number from 2 to 32
            n 2|d 5 4 0|i 0 2 3|i 1 3 3; c:4: wire 3 is written twice
            n 2|d 5 4 0|i 0 2 2|i 1 3 3|o 0 4 4|o 1 4 4|g 4 3 2 3 0; c:7: a gate's type must be a number from 1 to 2
            n 2|d 5 4 0|i 0 2 2|i 1 3 3|o 0 4 4|o 1 4 4; c:6: the file ends after 0 of its 1 gates
            Dear Bob; c: does not start like UTF-8 text in any of the circuit formats [aby, bristol, choi, shdl, tacit]
            """, quoteCharacter = '"')
    void aBadFileIsRefusedWithItsLine(String text, String message) {
        for (String ending : List.of("\n", "\r\n")) {
            assertThatThrownBy(() -> read(text.replace("|", ending), Map.of()))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith(message);
        }
    }

    @Test
    void anEmptyFileAnEndlessLineAndWrongWidthsAreRefused() {
        assertThatThrownBy(() -> read("", Map.of())).hasMessage("c: is empty");
        assertThatThrownBy(() -> read("1 3|" + "1".repeat(17 << 20), Map.of()))
                .hasMessageStartingWith("c:2: a line has at most");
        assertThatThrownBy(() -> read(ABY, Map.of("widths", "1,2")))
                .hasMessageContaining("add up to the circuit's 2 input bits");
    }

    @ParameterizedTest
    @EnumSource(Program.Goal.class)
    void aWrittenProgramReadsBackAsTheSameFunction(Program.Goal goal) throws IOException {
        Type type = Type.uint(8);
        Subroutine step = Subroutine.define(
                List.of(type), (p, in) -> List.of(in.get(0).square().add(3)));
        Program program = Program.build(p -> {
                    SecretInt list = p.input("list", Party.of(0), type, 3);
                    SecretInt x = p.input("x", Party.of(1), type).in(Arithmetic.SHARING);
                    SecretInt looped =
                            p.repeat(3, list, state -> step.call(state).get(0).xor(x));
                    p.output("sorted", Sorting.sort(looped));
                    p.output(
                            "mixed",
                            SecretInt.concat(List.of(
                                    list.sumLanes().divide(x),
                                    p.constant(Type.uint(2), 2),
                                    x,
                                    x.not(),
                                    looped.lane(1),
                                    looped.lane(1))));
                })
                .optimizedFor(goal);
        StringBuilder text = new StringBuilder();
        BristolFashion.write(GateList.of(program), text);
        assertThat(text).contains("\n2 24 8\n2 24 42\n", " EQ\n", " EQW\n", " INV\n");
        Program again = read(text.toString(), Map.of()).program(2);
        Random random = new Random(1);
        for (int i = 0; i < 50; i++) {
            long[] list = random.longs(3, 0, 256).toArray();
            Outputs want = program.evaluate(Inputs.of("list", list).and("x", i));
            Outputs got = again.evaluate(
                    Inputs.of("in0", list[0] | list[1] << 8 | list[2] << 16).and("in1", i));
            assertThat(got.get("out0").toBytes()).isEqualTo(want.get("sorted").toBytes());
            assertThat(got.getLong("out1")).isEqualTo(want.getLong("mixed"));
        }
    }

    @Test
    void aProgramTooLongToWriteIsRefused() {
        Program endless = Program.build(p ->
                p.output("y", p.repeat(1L << 60, p.input("x", Party.of(0), Type.BIT), SecretInt::not)));
        assertThatThrownBy(() -> GateList.of(endless)).hasMessageContaining("too large to spell out");
    }

    private static Circuit read(String text, Map<String, String> settings) throws IOException {
        return Circuit.read(
                Path.of("c"),
                new ByteArrayInputStream(text.replace('|', '\n').getBytes(StandardCharsets.UTF_8)),
                settings);
    }
}
