package dev.tacit.mpc.hdl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** BLIF and AIGER. */
class NetlistsTest {
    private static final Program.Goal SIZE = Program.Goal.SIZE;
    private static final Path FILE = Path.of("design");

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aMultiplexerInAndInverterFormTakesOneAnd(String newline) throws IOException {
        Circuit mux = Designs.read(FILE, """
                aag 6 3 0 1 3
                2
                4
                6
                13
                12 9 11
                10 3 6
                8 2 4
                i0 s
                i1 x[1]
                i2 x[0]
                o0 y
                c
                The gates are given last to first.
                """.replace("\n", newline));
        assertThat(mux.inputs()).extracting(Circuit.Port::name).containsExactly("s", "x");
        assertThat(Designs.truthTable(mux, 8)).containsExactly(0, 0, 1, 0, 0, 1, 1, 1);
        assertThat(Designs.cost(mux, SIZE).bitAnds()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"adder", "bar", "ctrl", "dec", "int2float", "max", "multiplier", "sin"})
    void theEpflNetlistsGiveTheirVectorsWithNoMoreAnds(String name) throws IOException {
        Path directory = Prerequisites.data("netlists");
        JsonNode netlist = new ObjectMapper()
                .readTree(directory.resolve("vectors.json").toFile())
                .get("netlists")
                .get("epfl/" + name);
        assertThat(netlist.get("files")).hasSize(2);
        assertThat(netlist.get("vectors")).isNotEmpty();
        for (JsonNode file : netlist.get("files")) {
            Circuit circuit = Circuit.read(directory.resolve(file.asText()));
            for (JsonNode vector : netlist.get("vectors")) {
                assertThat(Designs.evaluate(
                                circuit.function(),
                                new BigInteger(vector.get("in").asText(), 16)))
                        .isEqualTo(new BigInteger(vector.get("out").asText(), 16));
            }
            assertThat(Designs.cost(circuit, SIZE).bitAnds())
                    .isBetween(
                            1L,
                            name.equals("adder")
                                    ? 130
                                    : netlist.get("aig").get("and_count").asLong());
        }
    }

    @Test
    void inputsWithoutNamesAreCutByWidths() throws IOException {
        Circuit circuit = Designs.read(FILE, "aig 4 3 0 1 1\n8\n\2\4", "widths", "1,2");
        assertThat(circuit.function().parameters()).containsExactly(Type.uint(1), Type.uint(2));
        assertThat(Designs.truthTable(circuit, 8)).containsExactly(0, 0, 0, 0, 0, 1, 0, 1);
    }

    @Test
    void blifAsPeopleWriteIt() throws IOException {
        Circuit circuit = Designs.read(FILE, "\ufeff" + """
                # Two half adders, and constants.
                .MODEL top
                .inputs a[1] a[2] \\
                \tc[0]

                .outputs y[0] y[1] y[2] y[4]
                .names k1 k2 y[1]   # neither carry
                00 0
                .subckt half p=t q=c[0] s=y[0] k=k2
                .subckt half p=a[1] q=a[2] s=t k=k1
                .names y[2]
                .names y[4]
                1
                .exdc
                .names y[2]
                1
                .end
                .model half
                .inputs p q
                .outputs s k
                .names p q s
                01 1
                10 1
                .names p q k
                11 1
                .end
                """.replace("\n", "\r\n"));
        assertThat(Designs.truthTable(circuit, 8)).containsExactly(16, 17, 17, 18, 17, 18, 18, 19);
        assertThat(Designs.cost(circuit, SIZE).bitAnds()).isOne();
    }

    @Test
    void tablesOfAnyFunctionKeepTheirMeaning() throws IOException {
        Random random = new Random(4);
        for (int inputs = 1; inputs <= 7; inputs++) {
            for (int trial = 0; trial < 6; trial++) {
                boolean parity = trial == 0;
                int[] table = IntStream.range(0, 1 << inputs)
                        .map(row -> parity ? Integer.bitCount(row) % 2 : random.nextInt(2))
                        .toArray();
                String names = IntStream.range(0, inputs)
                        .mapToObj(i -> "x[" + i + "] ")
                        .collect(Collectors.joining());
                StringBuilder text = new StringBuilder(".inputs " + names + "\n.outputs y\n.names " + names + "y\n");
                for (int row = 0; row < table.length; row++) {
                    if (table[row] == 1) {
                        text.append(new StringBuilder(Integer.toBinaryString(row | 1 << inputs)
                                                .substring(1))
                                        .reverse())
                                .append(" 1\n");
                    }
                }
                Circuit circuit = Designs.read(FILE, text + ".end\n");
                assertThat(Designs.truthTable(circuit, table.length)).isEqualTo(table);
                if (parity && inputs <= 6) {
                    assertThat(Designs.cost(circuit, SIZE).bitAnds()).isZero();
                }
            }
        }
    }

    @Test
    void aLongChainBecomesAShallowTree() throws IOException {
        int inputs = 1 << 14;
        StringBuilder text = new StringBuilder("aag %d %d 0 1 %d\n".formatted(2 * inputs - 1, inputs, inputs - 1));
        IntStream.rangeClosed(1, inputs).forEach(i -> text.append(2 * i).append('\n'));
        text.append(4 * inputs - 1).append('\n');
        for (int i = inputs - 1; i > 0; i--) {
            text.append("%d %d %d\n".formatted(2 * (inputs + i), i == 1 ? 3 : 2 * (inputs + i - 1), 2 * i + 3));
        }
        Circuit any = Designs.read(FILE, text.toString());
        assertThat(Designs.truthTable(any, 3)).containsExactly(0, 1, 1);
        assertThat(Designs.depth(any, SIZE)).isEqualTo(14);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aag 2 1 1 1 0;2;4 2;4                               | design:1: has a latch
            aag 3 1 0 1 2;2;4;4 2 6;6 4 2                       | design:5: a combinational loop
            aag 3 1 0 1 1;2;4;4 2 6                             | design:4: literal 6 is read, but nothing drives it
            aag 3 1 0 1 2;2;4;4 2 2                             | design:4: the file ends before
            aag 2 1 0 1 1;2;4;4 2 9                             | design:4: expected 3 of the numbers from 0 to 5
            aig 3 2 0 1 1;6;                                    | design: its ANDs are cut off
            aig 2000000000 2 0 1 1                              | design:1: expected 5 of the numbers from 0 to 4194304
            .inputs a;.outputs y;.latch a y 0;.end              | design:3: has a latch
            .inputs a;.outputs y;.names a y y;11 1;.end         | design:3: a combinational loop runs through y
            .inputs a;.outputs y;.names a y;1 1;.names y;.end   | design:5: y has more than one driver
            .inputs a;.outputs y;.names a y;11 1;.end           | design:4: expected 1 of 0, 1 and -
            .inputs a;.outputs y;.names a y;1 1;0 0;.end        | design:5: expected 1 of 0, 1 and -
            .inputs a;.outputs y;.names a y                     | design: has no .end
            .inputs a[0] a[999999999];.outputs a[0];.end        | design: a circuit has 1 to 1048576 input bits
            .model m;.inputs a;.outputs a;.subckt m a=a;.end    | design:4: a model contains itself
            .inputs a;.outputs y;.gate inv A=a Y=y;.end         | design:3: .gate refers to logic outside
            """)
    void faultsAreNamedWithTheirLine(String lines, String message) {
        assertThatThrownBy(() -> Designs.read(FILE, lines.replace(';', '\n')))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(message);
    }
}
