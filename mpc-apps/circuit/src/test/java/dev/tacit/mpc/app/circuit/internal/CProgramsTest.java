package dev.tacit.mpc.app.circuit.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tacit.mpc.Options;
import dev.tacit.mpc.app.Launch;
import dev.tacit.mpc.app.Report;
import dev.tacit.mpc.app.Task;
import dev.tacit.mpc.testkit.Prerequisites;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** C files on the command line. */
class CProgramsTest {
    private static final String ROWS =
            "INPUT_A={\"row\": [{\"key\": -1, \"weight\": 0.1}, {\"key\": \"0xff\", \"weight\": 2e1}]}";

    @TempDir
    Path directory;

    private Path file;

    @BeforeEach
    void writeProgram() throws IOException {
        Prerequisites.program("cpp");
        file = Files.writeString(directory.resolve("a<b>&\"c\\.c"), """
                typedef struct { struct { signed char key; float weight; } row[ROWS]; } Table;
                int halvings(unsigned n) {
                  int count = 0;
                  while (n > 1) { n /= 2; count++; }
                  return count;
                }
                Table mpc_main(Table INPUT_A, unsigned INPUT_B) {
                  int OUTPUT_log = halvings(INPUT_B);
                  INPUT_A.row[0].weight += 0.2f;
                  return INPUT_A;
                }""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "arithmetic+gmw", "plain"})
    void valuesAreJson(String protocol) throws IOException {
        assertThat(run(new CircuitApp(), "--file=" + file, "--protocol", protocol, "--input", ROWS, "--input=INPUT_B=9")
                        .lines())
                .containsExactly(
                        "OUTPUT_log = 3",
                        "return = {\"row\":[{\"key\":-1,\"weight\":" + (0.1f + 0.2f)
                                + "},{\"key\":-1,\"weight\":20.0}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INPUT_B=9     | INPUT_B=987       | no result: --unroll 4 is too small for these inputs, at line 4
            -1            | 987               | input INPUT_A.row[0].key: the value does not fit int8
            2e1           | 987e99            | input INPUT_A.row[1].weight: the value does not fit a float of 32 bits
            "weight": 0.1 | "mass": 987       | input INPUT_A.row[0].weight is missing
            [{            | [987, {           | input INPUT_A.row takes 2 elements, not 3
            ]}            | 987               | input INPUT_A:1: is not valid JSON
            """)
    void aFaultIsNamedWithoutTheValue(String good, String bad, String message) {
        assertThatThrownBy(() -> run(
                        new CircuitApp(),
                        "--file=" + file,
                        "--input",
                        ROWS.replace(good, bad),
                        "--input",
                        "INPUT_B=9".replace(good, bad)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("987");
    }

    @Test
    void compileShowsAndDrawsTheLines() throws Exception {
        Path drawing = directory.resolve("lines.dot");
        JsonNode result = new ObjectMapper()
                .valueToTree(run(new CompileCommand(), file.toString(), "--profile=WAN", "--graphviz=" + drawing)
                        .result());
        assertThat(result.get("lines").findValuesAsText("function")).contains("halvings", "mpc_main");
        assertThat(result.get("lines").findValuesAsText("line")).contains("4", "9");
        assertThat(result.get("lines").findValues("andGates").stream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(result.at("/sharings/auto/andGates").asLong());
        Process dot = new ProcessBuilder(Prerequisites.program("dot").toString(), "-Tsvg", drawing.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(dot.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("a&lt;b&gt;&amp;&quot;c", "halvings", "&#45;&gt;");
        assertThat(dot.waitFor()).isZero();
    }

    private static Report run(Task task, String... arguments) throws IOException {
        new CommandLine(task)
                .parseArgs(Stream.concat(Stream.of("-DROWS=2", "--unroll=4"), Stream.of(arguments))
                        .toArray(String[]::new));
        return task.run(new Launch(Options.defaults(), Optional.empty(), notice -> {}));
    }
}
