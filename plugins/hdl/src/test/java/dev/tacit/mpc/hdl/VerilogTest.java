package dev.tacit.mpc.hdl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tacit.mpc.Circuit;
import dev.tacit.mpc.Program;
import dev.tacit.mpc.Type;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Verilog through Yosys, against Icarus Verilog. */
class VerilogTest {
    private static final Program.Goal SIZE = Program.Goal.SIZE;
    private static final Program.Goal DEPTH = Program.Goal.DEPTH;
    private static final String MANHATTAN = """
            module gap #(parameter W = 8) (input [W-1:0] a, b, output [W-1:0] d);
              assign d = a > b ? a - b : b - a;
            endmodule
            module manhattan #(parameter W = 8) (input [W-1:0] x0, x1, y0, y1, output [W:0] distance);
              wire [W-1:0] dx, dy;
              gap #(W) across(x0, x1, dx), along(y0, y1, dy);
              assign distance = dx + dy;
            endmodule
            """;

    @TempDir
    Path directory;

    @BeforeEach
    void needsYosys() {
        Prerequisites.program("yosys");
    }

    @ParameterizedTest
    @CsvSource({"16, 65, 32, 296, 19", "32, 129, 64, 741, 23", "64, 257, 128, 1778, 27"})
    void theManhattanDistanceMeetsTable41OfDemmlersThesis(String width, long small, long deep, long large, long shallow)
            throws IOException {
        Circuit circuit = read(MANHATTAN, "parameter.W", width);
        int bits = Integer.parseInt(width);
        BigInteger points = Stream.of(3, 10, 500, 100)
                .map(BigInteger::valueOf)
                .reduce((high, low) -> high.shiftLeft(bits).or(low))
                .orElseThrow();
        assertThat(Designs.evaluate(circuit.function(), points)).isEqualTo(407);
        assertThat(Designs.cost(circuit, SIZE).bitAnds()).isLessThanOrEqualTo(small);
        assertThat(Designs.depth(circuit, SIZE)).isLessThanOrEqualTo(deep);
        assertThat(Designs.cost(circuit, DEPTH).bitAnds()).isLessThanOrEqualTo(large);
        assertThat(Designs.depth(circuit, DEPTH)).isLessThanOrEqualTo(shallow);
    }

    @Test
    void operatorsAndGatesAgreeWithIcarus() throws Exception {
        List<String> expressions = new ArrayList<>(List.of(
                "-a",
                "-s",
                "~a",
                "&a[2:0]",
                "^b",
                "!c",
                "a && c",
                "a ~^ b",
                "a << c",
                "s >>> c",
                "a >> c",
                "a[c[1:0] +: 3]",
                "a ** 3",
                "s ** 2",
                "c * c",
                "a + b + c + 9",
                "s + t + u",
                "{a + b} + c",
                "{1'b0, a} + b - c",
                "(a + c) * (b + 1)",
                "$signed(a + b) + u",
                "a / (c | 1)",
                "a % (c | 1)",
                "s / (u | 1)",
                "s % (u | 1)",
                "s / $signed(u | 4'sd1)",
                "a < b ? b - a : a - b",
                "a >= c ? a - c : c - a",
                "s <= t ? t - s : s - t",
                "s > u ? s - u : u - s",
                "a < b ? a - b : b - a",
                "s < t ? b - a : a - b",
                "{a < b ? b - a : a - b} + c",
                "(s < t ? t - s : s - t) + u",
                "s < 0 ? -s : s",
                "c[0] ? a : -a",
                "{s[7] ? -s : s} + c",
                "(c[1] ? -a : a) + b",
                "rom[c]",
                "ones(a)",
                "ripple",
                "shifted"));
        for (String operator : "+ - * < <= > >= == !=".split(" ")) {
            Stream.of("a%sb", "a%sc", "s%st", "u%ss", "s%sc", "s%s -3", "a%s100")
                    .forEach(form -> expressions.add(form.formatted(operator)));
        }
        int width = 17 * expressions.size();
        String design = """
                module dut(input [7:0] a, b, input [3:0] c, output [%d:0] y);
                  wire signed [7:0] s = a, t = b;
                  wire signed [3:0] u = c;
                  function [3:0] ones(input [7:0] x);
                    integer i;
                    begin ones = 0; for (i = 0; i < 8; i = i + 1) ones = ones + x[i]; end
                  endfunction
                  reg [6:0] rom [0:15];
                  integer k;
                  initial for (k = 0; k < 16; k = k + 1) rom[k] = k * k + 3;
                  wire [8:0] ripple = {a & b | (a | b) & ripple[7:0], c[0]};
                  reg [7:0] shifted;
                  always @* casez (c) 4'b1??0: shifted = a; 4'b01??: shifted = b << 1; 3: shifted = 7; default: shifted = a ^ b; endcase
                %sendmodule
                """.formatted(
                        width - 1,
                        IntStream.range(0, expressions.size())
                                .mapToObj(i -> "assign y[%d +: 12] = %s; assign y[%d +: 5] = %2$s;\n"
                                        .formatted(17 * i, expressions.get(i), 17 * i + 12))
                                .collect(Collectors.joining()));
        int[] vectors = IntStream.concat(
                        IntStream.of(0, 0xfffff, 0xf7f80, 0x8807f, 0x08080), new Random(1).ints(200, 0, 1 << 20))
                .toArray();
        List<BigInteger> simulated = simulate(design, width, vectors);
        Circuit circuit = read(design);
        for (int v = 0; v < vectors.length; v++) {
            BigInteger wrong = Designs.evaluate(circuit.function(), BigInteger.valueOf(vectors[v]))
                    .xor(simulated.get(v));
            assertThat(wrong)
                    .as("%s at %x", expressions.get(Math.max(0, wrong.getLowestSetBit()) / 17), vectors[v])
                    .isZero();
        }
    }

    @Test
    void gatesWrittenWithoutXorGetItFree() throws IOException {
        Circuit adder = read("""
                module add(input [15:0] a, b, output [16:0] y);
                  wire [16:0] c = {a & b | a & c[15:0] | b & c[15:0], 1'b0};
                  wire [15:0] p = a & ~b | ~a & b;
                  assign y = {c[16], p & ~c[15:0] | ~p & c[15:0]};
                endmodule
                """);
        assertThat(Designs.evaluate(adder.function(), BigInteger.valueOf(0xffff_0003L)))
                .isEqualTo(0x10002);
        assertThat(Designs.cost(adder, SIZE).bitAnds()).isEqualTo(16);
    }

    @Test
    void aWordMayFeedItsOwnHigherBits() throws IOException {
        Circuit circuit =
                read("module m(input [1:0] a, input s, output [5:0] y); assign y = {s ? y[3:0] : 4'd0, a}; endmodule");
        assertThat(Designs.truthTable(circuit, 8)).containsExactly(0, 1, 2, 3, 0, 21, 42, 63);
    }

    @Test
    void theTopAndItsParametersAreChosen() throws IOException {
        Files.writeString(directory.resolve("width.vh"), "`define WIDTH 8\n");
        String design = """
                `include "width.vh"
                module scale #(parameter K = 1, MODE = "less") (input signed [1:0] a, output signed [`WIDTH-1:0] y);
                  assign y = MODE == "product" ? a * K : a < K ? 1 : 0;
                endmodule
                module other(input a, output y); assign y = !a; endmodule
                """;
        Circuit circuit = read(design, "top", "scale", "parameter.K", "-3", "parameter.MODE", "\"product\"");
        assertThat(circuit.function().results()).containsExactly(Type.sint(8));
        assertThat(Designs.truthTable(circuit, 4)).containsExactly(0, 253, 6, 3);
        assertThat(Designs.truthTable(read(design, "top", "scale", "parameter.K", "1"), 4))
                .containsExactly(1, 0, 1, 1);
        assertThatThrownBy(() -> read(design)).hasMessageContaining("any of [other, scale] could be the top module");
        assertThatThrownBy(() -> read(design, "top", "absent"))
                .hasMessageEndingWith("design.v: there is no module absent");
        assertThatThrownBy(() -> read(design, "top", "scale", "parameter.Q", "1"))
                .hasMessageEndingWith("there is no parameter Q");
    }

    @Test
    void namesAreNeverCommands() throws IOException {
        Path file = Files.createDirectory(directory.resolve("a b; help")).resolve("-p \"x\"; write_json made *.v");
        String design = "module \\m;write_json;#\" (input a, output y); assign y = !a; endmodule";
        assertThat(Designs.truthTable(Designs.read(file, design), 2)).containsExactly(1, 0);
        assertThatThrownBy(() -> Designs.read(file, design, "top", "m; write_json made"))
                .hasMessageContaining("has no white space");
        assertThatThrownBy(() -> Designs.read(file, design, "parameter.W", "1); write_json made"))
                .hasMessageContaining("expected a plain name");
        assertThat(file.getParent()).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reg q; always @* if (a) q = b; assign y = q;         | design.v:2: has a latch
            reg q; always @(posedge a) q <= b; assign y = q;     | design.v:2: has a latch or a flip-flop
            assign y = ~(y & a);                                 | design.v:2: a combinational loop
            assign y = ~y;                                       | a combinational loop
            assign y = y + a;                                    | a combinational loop
            assign y = a + ;                                     | design.v:2: syntax error
            assign y = a & typo;                                 | design.v:2: typo is read, but nothing drives it
            assign y = a & b; assign y = a ^ b;                  | y has more than one driver
            assign y = a & b; assign y = 0;                      | y has more than one driver
            assign y = a ? b : 1'bz;                             | design.v:2: has a tri-state value
            missing m(a, y);                                     | there is no module missing
            """)
    void faultsAreNamedWithTheirLine(String body, String message) {
        assertThatThrownBy(() -> read("module m(input a, b, output y);\n" + body + "\nendmodule\n"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void systemVerilogIsToldByItsName() throws IOException {
        Path file = directory.resolve("design.sv");
        String design = "module m(input logic a, b, output logic y); always_comb %s; endmodule";
        assertThat(Designs.truthTable(Designs.read(file, design.formatted("y = a & b")), 4))
                .containsExactly(0, 0, 0, 1);
        assertThatThrownBy(() -> Designs.read(file, design.formatted("if (a) y = b")))
                .hasMessageEndingWith("design.sv: has a latch for y; assign it on every path");
    }

    @Test
    void aMissingYosysSaysHowToInstallIt() {
        assertThatThrownBy(() ->
                        read(MANHATTAN, "yosys", directory.resolve("absent").toString()))
                .hasMessageContaining("apt install yosys");
    }

    @Test
    void aDesignCannotCallTheCLibrary() {
        assertThatThrownBy(() -> Designs.read(directory.resolve("design.sv"), """
            module size(input [7:0] a, output [7:0] y);
              import "DPI-C" function integer abs(integer);
              localparam K = abs(-3);
              assign y = a + K;
            endmodule
            """))
                .hasMessageContaining("DPI");
    }

    private Circuit read(String design, String... settings) throws IOException {
        return Designs.read(directory.resolve("design.v"), design, settings);
    }

    private List<BigInteger> simulate(String design, int width, int[] vectors) throws Exception {
        Files.writeString(
                directory.resolve("bench.v"),
                design
                        + """
                module bench;
                  reg [19:0] in;
                  wire [%d:0] y;
                  dut dut(in[7:0], in[15:8], in[19:16], y);
                  initial begin #1; %s end
                endmodule
                """.formatted(
                                        width - 1,
                                        IntStream.of(vectors)
                                                .mapToObj("in = %d; #1 $display(\"%%h\", y);\n"::formatted)
                                                .collect(Collectors.joining())));
        output(Prerequisites.program("iverilog").toString(), "-o", "bench", "bench.v");
        return output(Prerequisites.program("vvp").toString(), "bench")
                .lines()
                .map(line -> new BigInteger(line, 16))
                .toList();
    }

    private String output(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(text).isZero();
        return text;
    }
}
