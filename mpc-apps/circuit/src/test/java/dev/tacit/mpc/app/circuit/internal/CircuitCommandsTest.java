package dev.tacit.mpc.app.circuit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.Stats;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Drives the app and the compile command through their options. */
class CircuitCommandsTest {
    @TempDir
    Path directory;

    private final List<String> notices = new ArrayList<>();
    private Path halfAdder;

    @BeforeEach
    void writeCircuit() throws IOException {
        halfAdder = Files.writeString(directory.resolve("half.aby"), "S 0 1\nX 0 1 2\nA 0 1 3\nO 2 3\n");
    }

    @Test
    void theSampleIsAesAndSaysSo() throws IOException {
        assertThat(run(new CircuitApp(), "--parties", 3).result())
                .isEqualTo(Map.of("out0", "0x69c4e0d86a7b0430d8cdb78070b4c55a"));
        assertThat(notices).singleElement().asString().contains("built-in sample");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "gmw", "YAO", "plain"})
    void everyProtocolTakesInputsFromOptionsAndFiles(String protocol) throws IOException {
        Path inputs = Files.writeString(directory.resolve("inputs.json"), "\ufeff{\"in1\": 1}");
        Report report = run(
                new CircuitApp(),
                "--file",
                halfAdder,
                "--widths",
                "1,1",
                "--protocol",
                protocol,
                "--input",
                "in0 = 0X01",
                "--inputs",
                inputs);
        assertThat(report.lines()).containsExactly("out0 = 0x2");
        assertThat(report.stats().isEmpty()).isEqualTo(protocol.equals("plain"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            --input=in0=987; input in0: the value does not fit uint2
            --input=in0=-1; input in0: the value does not fit uint2
            --input=in0=987.5; input in0: the value must be a whole number
            --input=987; --input takes NAME=VALUE
            --input=in1=987; the circuit has no input in1
            --input=in0=1 --input=in0=987; input in0 is given twice
            --parties=2; input in0 is missing
            --input=in0=1 --parties=0; 2 to 32 parties
            --input=in0=1 --parties=3 --protocol=yao; yao works for at most 2 parties
            --input=in0=1 --protocol=arithmetic; there is no protocol named arithmetic
            """)
    void badInputIsRefusedWithoutItsValue(String options, String message) {
        Object[] arguments = Stream.concat(Stream.of("--file", halfAdder), Stream.of(options.split(" ")))
                .toArray();
        assertThatThrownBy(() -> run(new CircuitApp(), arguments))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("987");
    }

    @Test
    void compilePredictsTheRunAndExports() throws IOException {
        Path bristol = directory.resolve("half.txt");
        Path drawing = directory.resolve("half.dot");
        Report report =
                run(new CompileCommand(), halfAdder, "--widths", "1,1", "--bristol", bristol, "--graphviz", drawing);
        assertThat(bristol).hasContent("2 4\n2 1 1\n1 2\n\n2 1 1 0 2 XOR\n2 1 1 0 3 AND\n");
        assertThat(drawing)
                .content()
                .contains("label=\"in1[0]\"", "w5 [shape=box, style=filled, label=AND]", "w3 -> w5", "w5 -> o1");
        JsonNode sharings = new ObjectMapper().valueToTree(report.result()).get("sharings");
        for (String sharing : List.of("gmw", "yao")) {
            Stats stats = run(
                            new CircuitApp(),
                            "--file",
                            bristol,
                            "--protocol",
                            sharing,
                            "--input=in0=1",
                            "--input=in1=0")
                    .stats()
                    .orElseThrow();
            assertThat(sharings.get(sharing).get("rounds").asLong()).isEqualTo(stats.rounds());
            assertThat(sharings.get(sharing).get("andGates").asLong()).isEqualTo(1);
        }
    }

    @Test
    void aSavedCircuitKeepsItsPortsAndParties() throws IOException {
        Path source = Files.writeString(directory.resolve("signed.txt"), """
                tacit-circuit 1
                input int2 - left side
                input uint1 - b
                output int2 - y
                gates
                2 5
                2 2 1
                1 2
                2 1 0 2 3 AND
                2 1 1 2 4 AND
                """);
        Path saved = directory.resolve("saved.txt");
        run(
                new CompileCommand(),
                source,
                "--assign",
                "left side=1,b=0",
                "--assign",
                "y=1",
                "--optimize",
                "Depth",
                "--save",
                saved);
        assertThat(run(new CompileCommand(), saved).lines())
                .startsWith(
                        "input  left side: int2 from party 1",
                        "input  b: uint1 from party 0",
                        "output y: int2 to party 1");
        for (String minusTwo : List.of("-2", "0x2")) {
            assertThat(run(new CircuitApp(), "--file", saved, "--input", "left side=" + minusTwo, "--input", "b=1")
                            .result())
                    .isEqualTo(Map.of("y", "0x2"));
        }
        assertThatThrownBy(() -> run(new CompileCommand(), saved, "--assign", "c=0"))
                .hasMessage("the circuit has no port c, only [left side, b, y]");
        Files.writeString(saved, Files.readString(source).replace("4 AND", "4 NOR"));
        assertThatThrownBy(() -> run(new CompileCommand(), saved)).hasMessageContaining("saved.txt:10: NOR");
        Files.writeString(saved, Files.readString(source).replace("circuit 1", "circuit 2"));
        assertThatThrownBy(() -> run(new CompileCommand(), saved)).hasMessageContaining("version 1");
    }

    @Test
    void anExportNeverReplacesTheCircuit() {
        assertThatThrownBy(() -> run(new CompileCommand(), halfAdder, "--bristol", halfAdder))
                .hasMessageContaining("is the circuit itself");
        assertThat(halfAdder).content().startsWith("S 0 1");
    }

    private Report run(Task task, Object... arguments) throws IOException {
        return CommandLine.populateCommand(
                        task, Stream.of(arguments).map(String::valueOf).toArray(String[]::new))
                .run(new Launch(Options.defaults(), Optional.empty(), notices::add));
    }
}
